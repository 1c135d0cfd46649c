import pytest

from characters.actions.creation import finish
from characters.actions.sheet import set_field
from tests.rolls.history.reading import words
from tests.table import client_for, fresh, refused


@pytest.fixture
def draft(trained):
    return trained.character(trained.player, "Isa", draft=True)


@pytest.fixture
def trader(trained, draft):
    trained.choose(draft, "trade", "navigate", "awake")
    return finish(trained.player, draft.pk)


def status(table, character, skill):
    return next(row.status for row in table.sheet(character).rows if row.skill.key == skill)


def test_two_trained_skills_from_any_categories_give_one_point(trained, trader):
    assert (trained.points(trader), status(trained, trader, "navigate")) == (4, "untrained")


def test_a_traded_passive_skill_gives_nothing(trained, trader):
    assert status(trained, trader, "awake") == "unusable"


def test_at_most_twice_for_two_points(trained, draft):
    trained.choose(draft, "trade", "spot", "listen", "track", "forage")
    assert trained.points(draft) == 5
    with refused("at most twice"):
        trained.choose(draft, "trade", "open", "endure")


def test_only_at_creation_even_for_the_gm(trained, trader):
    with refused("only open at creation"):
        trained.choose(trader, "trade", "open", "endure", by=trained.gm)


def test_a_trade_can_be_undone_until_the_character_is_finished(trained, draft):
    trained.choose(draft, "trade", "spot", "listen")
    token = trained.sheet(draft).build.chosen("trade")[0].token
    trained.choose(draft, "drop", token)
    assert (trained.points(draft), status(trained, draft, "spot")) == (3, "trained")
    trained.choose(draft, "trade", "spot", "listen")
    finish(trained.player, draft.pk)
    with refused("for good"):
        trained.choose(draft, "drop", token, by=trained.gm)


def test_a_draft_that_no_longer_holds_what_it_traded_cannot_be_finished(trained, draft):
    trained.choose(draft, "trade", "spot", "listen")
    trained.choose(draft, "sign", "bear")
    with refused("no category held has it"):
        finish(trained.player, draft.pk)


def test_neither_another_category_nor_a_grant_brings_a_traded_skill_back(trained, trader):
    set_field(trained.player, trader.pk, "level", 5)
    trained.choose(trader, "category", "learning")
    assert status(trained, trader, "navigate") == "untrained"
    with refused("only a feat"):
        trained.choose(trader, "grant_skill", "navigate", by=trained.gm)


def test_recover_lost_returns_one_skill_keeps_the_point_and_can_be_taken_again(trained, trader):
    set_field(trained.player, trader.pk, "level", 3)
    trained.choose(trader, "feat", "recover-lost", skill="navigate")
    assert [status(trained, trader, key) for key in ("navigate", "awake")] == [
        "trained",
        "unusable",
    ]
    with refused("still lost"):
        trained.choose(trader, "feat", "recover-lost", skill="navigate")
    trained.choose(trader, "feat", "recover-lost", skill="awake")
    assert (status(trained, trader, "awake"), trained.points(trader)) == ("trained", 4)


def draft_page(table, draft):
    return words(client_for(table.player).get(draft.get_absolute_url()).text)


def test_the_trade_says_what_a_point_does_and_what_each_skill_is_for(trained, draft):
    page = draft_page(trained, draft)
    assert "A Skill Point adds a d8 to a trained roll, or a d4 to an untrained one" in page
    assert "Awake passive You sleep lightly and can keep a long watch." in page


def test_finish_does_not_drop_skills_that_are_ticked_for_a_trade(trained, draft):
    ticked = {"kind": "trade", "key": ["spot", "listen"]}
    answer = client_for(trained.player).post(trained.url("finish", draft.pk), ticked)
    assert (answer.status_code, fresh(draft).finished) == (422, False)
    assert "Spot and Listen" in answer.text


def test_a_lowered_draft_does_not_count_the_points_of_later_feats(trained, draft):
    set_field(trained.player, draft.pk, "level", 2)
    for _ in range(2):
        trained.choose(draft, "feat", "increased-skill-points")
    set_field(trained.player, draft.pk, "level", 1)
    assert "You have 5 Skill Points" in draft_page(trained, draft)
    assert trained.points(finish(trained.player, draft.pk)) == 3 + 2


def test_recover_lost_is_not_spent_on_a_skill_that_would_stay_untrained(trained, trader):
    trained.choose(trader, "sign", "bear", by=trained.gm)
    sheet = trained.sheet(trader)
    assert "awake" not in sheet.build.taught
    assert "awake" not in [skill.key for _, skill in sheet.feat_options if skill]
    assert "awake" not in [move.skill for move in sheet.build.next_moves()]
    with refused("Awake would stay untrained"):
        trained.choose(trader, "feat", "recover-lost", skill="awake")


def test_a_finished_sheet_sends_its_player_to_the_gm_for_what_only_the_gm_can_do(trained, trader):
    set_field(trained.player, trader.pk, "level", 10)
    trained.choose(trader, "category", "might")
    trained.choose(trader, "category", "arms")
    trained.choose(trader, "feat", "recover-lost", skill="awake")
    trained.choose(trader, "sign", "bear", by=trained.gm)
    trained.choose(trader, "social_class", "noble", by=trained.gm)
    problems = trained.sheet(trader).build.problems()
    for fault in ("is Advanced", "held twice", "was traded", "feat recovers"):
        assert any(fault in problem for problem in problems)
    assert all("the GM" in problem for problem in problems)
    assert not any("Undo" in problem or "Drop" in problem for problem in problems)
