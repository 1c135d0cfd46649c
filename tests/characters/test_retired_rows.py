"""Nobody can choose a retired row any more, and sheets that have it lose nothing."""

import pytest

from rolls.visibility import prompts
from tests.rolls.history.reading import get
from tests.table import client_for, refused


def retire(table, *keys):
    ruleset = table.campaign.ruleset
    ruleset.skills.filter(key__in=keys).update(retired=True)
    ruleset.refresh_from_db()


def page(table, character):
    """The sheet in play, and then its Edit page."""
    addresses = (table.url(name, character.pk) for name in ("sheet", "edit-sheet"))
    return "".join(client_for(table.player).get(address).text for address in addresses)


def test_a_skill_with_ranks_in_it_stays_and_rolls_and_takes_no_more(x_in_six, faces):
    maud = x_in_six.character(x_in_six.player, "Maud", ranks={"swim": 3})
    retire(x_in_six, "swim", "tinker")
    shown = page(x_in_six, maud)
    assert [shown.count(f'"{name}"') for name in ("Roll Swim", "Lower Swim")] == [1, 1]
    assert "Raise Swim" not in shown
    assert "Tinker" not in shown
    faces(3)
    assert x_in_six.roll(maud, "swim").outcome == "success"
    with refused():
        x_in_six.roll(maud, "tinker")
    with refused("no such skill"):
        x_in_six.choose(maud, "rank", "swim", by=x_in_six.gm, rank=4)


def test_a_trained_skill_stays_and_rolls_and_an_untrained_one_goes(trained, faces):
    isa = trained.character(trained.player, "Isa")
    retire(trained, "track", "climb")
    assert [f"Roll {name}" in page(trained, isa) for name in ("Track", "Climb")] == [True, False]
    faces(10)
    assert trained.roll(isa, "track").result.total == 10 + 5


def test_a_draft_is_not_promised_one(trained):
    draft = trained.character(trained.player, "Isa", draft=True, level=5)
    assert "Forage" in page(trained, draft)
    retire(trained, "forage")
    assert "Forage" not in page(trained, draft)


def test_recover_lost_does_not_offer_one(trained):
    draft = trained.character(trained.player, "Isa", draft=True)
    trained.choose(draft, "trade", "track", "forage")
    retire(trained, "forage")
    assert [skill.key for _, skill in trained.sheet(draft).feat_options if skill] == ["track"]
    with refused("no such skill"):
        trained.choose(draft, "feat", "recover-lost", skill="forage")


@pytest.mark.parametrize("rank", [1, 3])
def test_a_request_made_before_the_skill_was_retired_can_be_answered(x_in_six, faces, rank):
    maud = x_in_six.character(x_in_six.player, "Maud", ranks={"first-aid": rank})
    request = x_in_six.ask([maud], "first-aid")
    retire(x_in_six, "first-aid")
    [prompt] = prompts(x_in_six.player)
    assert get(x_in_six.player, "answer-panel", prompt.id).status_code == 200
    faces(1)
    assert x_in_six.answer(request, maud, subject="A beggar").outcome == "success"


def test_nobody_is_prompted_for_a_skill_that_the_rules_no_longer_hold(x_in_six):
    x_in_six.ask([x_in_six.character(x_in_six.player, "Maud")], "swim")
    ruleset = x_in_six.campaign.ruleset
    ruleset.skills.filter(key="swim").delete()
    ruleset.refresh_from_db()
    assert prompts(x_in_six.player) == []
