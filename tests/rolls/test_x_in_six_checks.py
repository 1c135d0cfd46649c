import pytest
from django.core.exceptions import PermissionDenied

from characters.actions.items import add_item
from characters.actions.sheet import set_field
from rolls.actions.rolling import roll_saved
from rolls.attempts import Attempt
from rolls.sessions.actions import start_play_session
from tests.rolls.history.reading import json_entries
from tests.table import fresh, refused

SCORES = {
    "strength": 13,
    "dexterity": 16,
    "constitution": 3,
    "intelligence": 18,
    "wisdom": 8,
    "charisma": 5,
}


@pytest.fixture
def mira(x_in_six):
    return x_in_six.character(x_in_six.player, "Mira", ranks={"climb": 2}, **SCORES)


def test_climb_two_with_strength_plus_one_succeeds_on_a_three(x_in_six, mira, faces):
    faces(3, 4)
    assert [x_in_six.roll(mira, "climb").outcome for _ in range(2)] == ["success", "failure"]


def test_a_positive_situational_modifier_helps_and_a_negative_one_hinders(x_in_six, mira, faces):
    faces(4, 3)
    helped, hindered = (x_in_six.roll(mira, "climb", situational=by) for by in (+1, -1))
    assert (helped.result.total, helped.outcome) == (2, "success")
    assert (hindered.result.total, hindered.outcome) == (3, "failure")


def test_each_skill_uses_its_attribute_and_search_and_swim_use_none(x_in_six, mira):
    used = {row.skill.key: row.attribute and row.attribute.key for row in x_in_six.sheet(mira).rows}
    assert used == {
        "bushcraft": "wisdom",
        "climb": "strength",
        "first-aid": "intelligence",
        "language": "intelligence",
        "navigation": "intelligence",
        "search": None,
        "sleight-of-hand": "dexterity",
        "sneak-attack": None,
        "stealth": "dexterity",
        "streetwise": "intelligence",
        "swim": None,
        "tinker": "dexterity",
    }


def test_streetwise_preselects_the_better_attribute_and_allows_the_other(x_in_six, faces):
    charmer = x_in_six.character(x_in_six.player, "Fen", charisma=16, intelligence=8)
    faces(3, 3)
    assert x_in_six.roll(charmer, "streetwise").result.total == 1
    assert x_in_six.roll(charmer, "streetwise", attribute="intelligence").result.total == 4
    with refused("not rolled with Strength"):
        x_in_six.roll(charmer, "streetwise", attribute="strength")


def test_climb_takes_gear_load_weather_and_duress(x_in_six, mira, faces):
    faces(3)
    quick = ("Climbing gear", "Heavy load", "Foul weather", "Under duress")
    assert x_in_six.roll(mira, "climb", quick=quick).result.total == 3 - 1 - 1 + 3


def test_rank_six_rolls_two_dice(x_in_six, faces):
    expert = x_in_six.character(x_in_six.player, "Fen", ranks={"swim": 6})
    faces(6, 5, 6, 6)
    assert x_in_six.roll(expert, "swim", situational=-9).outcome == "success"
    assert x_in_six.roll(expert, "swim", situational=+9).outcome == "failure"


def test_a_certain_or_hopeless_check_still_rolls_and_the_sheet_shows_its_odds(
    x_in_six, mira, faces
):
    x_in_six.choose(mira, "rank", "climb", rank=5)
    odds = {row.skill.key: row.chance for row in x_in_six.sheet(mira).rows}
    assert (odds["climb"], odds["bushcraft"]) == ("6 in 6", "0 in 6")
    faces(6, 1)
    certain, hopeless = x_in_six.roll(mira, "climb"), x_in_six.roll(mira, "bushcraft")
    assert (certain.faces, certain.outcome) == ([6], "success")
    assert (hopeless.faces, hopeless.outcome) == ([1], "failure")


def test_no_sure_things_is_a_switch_on_the_ruleset_and_starts_off(x_in_six, mira, faces):
    ruleset = x_in_six.campaign.ruleset
    assert not ruleset.no_sure_things
    ruleset.no_sure_things = True
    ruleset.save()
    ruleset.refresh_from_db()
    faces(1, 1)
    assert x_in_six.roll(mira, "bushcraft", by=x_in_six.player).outcome == "success"


@pytest.mark.parametrize("outcome", ["success", "failure"])
def test_the_gm_settles_a_check_as_automatic_with_no_dice(x_in_six, mira, faces, outcome):
    roll = fresh(x_in_six.roll(mira, "climb", by=x_in_six.gm, automatic=outcome))
    assert (roll.outcome, roll.faces, roll.ruled) == (outcome, [], True)
    assert roll.entries.get().event == "roll.automatic"
    with refused(error=PermissionDenied):
        x_in_six.roll(mira, "climb", automatic=outcome)


def test_a_standing_modifier_applies_to_its_skill_or_to_all(x_in_six, mira, faces):
    add_item(x_in_six.player, mira.pk, "modifier", {"name": "Fins", "value": 2, "skill": "swim"})
    add_item(x_in_six.player, mira.pk, "modifier", {"name": "Curse", "value": -1})
    faces(3, 3)
    assert [x_in_six.roll(mira, skill).result.total for skill in ("swim", "search")] == [2, 4]


def test_a_formula_takes_the_situational_modifier_as_a_labelled_term(x_in_six, mira, faces):
    faces(3, 4)
    roll = x_in_six.roll(mira, formula="2D6 + 1 # Axe", situational=-2)
    assert (roll.title, roll.result.total, roll.result.terms) == ("Axe", 6, (("Situation", -2),))


def test_a_saved_formula_rolls_under_its_name(x_in_six, mira, faces):
    add_item(x_in_six.player, mira.pk, "formula", {"name": "Dagger", "formula": "d4+1"})
    faces(3)
    roll = roll_saved(x_in_six.player, mira.pk, mira.items.get().pk, Attempt())
    assert (roll.title, roll.result.total) == ("Dagger", 4)


def test_a_sheet_edited_for_one_roll_shows_both_edits_and_the_roll_keeps_its_rank(x_in_six, faces):
    start_play_session(x_in_six.gm)
    fen = x_in_six.character(x_in_six.player, "Fen", ranks={"tinker": 2})
    x_in_six.choose(fen, "rank", "tinker", rank=5)
    faces(5)
    roll = x_in_six.roll(fen, "tinker")
    x_in_six.choose(fen, "rank", "tinker", rank=2)
    set_field(x_in_six.player, fen.pk, "name", "Fenn")
    raised, _, lowered, _ = json_entries(x_in_six.gm)[-4:]
    assert raised["lines"] == [{"label": "Tinker rank", "before": "2", "after": "5"}]
    assert lowered["lines"] == [{"label": "Tinker rank", "before": "5", "after": "2"}]
    assert (fresh(roll).description.rank, fresh(roll).character_name) == (5, "Fen")
