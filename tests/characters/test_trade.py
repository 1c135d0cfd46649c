import pytest

from characters.actions.creation import finish
from characters.actions.sheet import set_field
from tests.table import refused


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
