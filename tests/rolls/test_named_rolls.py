"""A ruleset's rolls go everywhere that a skill does."""

import pytest

from characters.actions.items import add_item
from characters.actions.sheet import set_field
from rolls.actions.corrections import undo, void
from rolls.history.verify import verify
from rolls.visibility import seen_by
from tests.rolls.history.reading import csv_rows, get, lines, roll_ids, story, words
from tests.table import refused


@pytest.fixture
def wise(x_in_six):
    """A level 1 Specialist, who saves against poison on 16, with +1 for Wisdom."""
    return x_in_six.character(x_in_six.player, "Mira", wisdom=13)


@pytest.mark.parametrize(
    ("face", "situational", "outcome"),
    [(15, 0, "success"), (14, 0, "failure"), (14, 1, "success")],
)
def test_a_save_meets_the_class_tables_number(x_in_six, wise, faces, face, situational, outcome):
    faces(face)
    assert x_in_six.roll(wise, "poison", situational=situational).outcome == outcome


@pytest.mark.parametrize(("face", "by", "outcome"), [(20, -20, "success"), (1, 20, "failure")])
def test_a_natural_face_decides_a_save_and_its_odds(x_in_six, wise, faces, face, by, outcome):
    faces(face)
    roll = x_in_six.roll(wise, "poison", situational=by)
    assert roll.outcome == outcome
    told = story(x_in_six.player, roll)
    assert f"Natural {face}" in told
    assert f"Chance of success {5 if by < 0 else 95}%" in told


@pytest.mark.parametrize(
    ("face", "by", "outcome"), [(13, 0, "success"), (15, 2, "success"), (14, 0, "failure")]
)
def test_an_attributes_check_is_at_or_under_its_score(x_in_six, wise, faces, face, by, outcome):
    faces(face)
    assert x_in_six.roll(wise, "wisdom_check", situational=by).outcome == outcome


def test_the_sheet_shows_what_the_die_must_show(x_in_six, wise):
    add_item(x_in_six.player, wise.pk, "modifier", {"name": "Queasy", "value": -2})
    rows = [row for _, group in x_in_six.sheet(wise).roll_groups for row in group]
    figures = {row.skill.name: row.figure for row in rows}
    wanted = {"Poison": "17+", "Melee": "−1", "Wisdom check": "≤11", "Initiative": "d6−2"}
    assert {name: figures[name] for name in wanted} == wanted


def test_a_roll_is_asked_for_filtered_exported_counted_and_verified(x_in_six, wise, faces):
    gm, guard = x_in_six.gm, x_in_six.npc("Guard")
    assert "15+: ask Mira for Poison" in get(gm, "screen").text
    faces(2, 15, 3)
    request = x_in_six.ask([wise, guard], "poison")
    assert "Poison" in words(get(x_in_six.player, "table").text.partition('id="prompts"')[2][:2000])
    saved = x_in_six.answer(request, wise)
    void(gm, x_in_six.roll(wise, "breath").pk, "No dragon")

    assert roll_ids(x_in_six.teammate, skill="poison") == [saved.pk]
    assert roll_ids(gm, skill="poison", outcome="success") == [saved.pk]
    [row] = csv_rows(x_in_six.teammate, skill="poison")
    assert [row[name] for name in ("skill", "total", "difficulty")] == ["Poison", "16", "16"]
    assert "Poison" in words(get(gm, "statistics").text)
    assert verify(x_in_six.campaign).faults == []


def test_an_npcs_save_gives_no_number_away(x_in_six, faces):
    faces(12)
    roll = x_in_six.roll(x_in_six.npc("Guard", shown=True), "poison", visibility="everyone")
    seen = seen_by(x_in_six.player, roll)
    assert (seen.outcome, seen.total, seen.check) == ("success", None, None)


def test_a_roll_keeps_the_numbers_that_it_read(x_in_six, wise, faces):
    faces(15)
    roll = x_in_six.roll(wise, "poison")
    before = story(x_in_six.player, roll)
    set_field(x_in_six.gm, wise.pk, "stat-poison_save", 2)
    assert story(x_in_six.player, roll) == before


def test_a_roll_with_no_target_of_its_own_takes_a_difficulty(trained, scout, faces):
    faces(14)
    roll = trained.roll(scout, "strength_check", by=trained.gm, difficulty=15, secret=True)
    assert (roll.outcome, seen_by(trained.player, roll).outcome) == ("failure", "")
    assert "15" not in words(lines(trained.player)[0].partition("UTC")[0][:-6])


def test_a_roll_cannot_be_opposed(x_in_six, wise, guard):
    with refused("cannot also be opposed"):
        x_in_six.roll(wise, "poison", opposed=True, target=guard.pk)


def test_a_typed_stat_overrides_the_rules_visibly_until_it_is_cleared(x_in_six, wise):
    bea = x_in_six.player
    set_field(bea, wise.pk, "stat-ac", "17")
    stats = x_in_six.sheet(wise).stats
    assert (stats["ac"].value, stats["ranged_ac"].value) == (17, 17)
    assert "AC 17 typed" in words(get(bea, "sheet", wise.pk).text)
    told = words(get(bea, "stat-panel", wise.pk, "ac").text)
    assert "12 + DEX with DEX 0 12 Typed in place of 12" in told
    assert "AC by the rules → 17" in lines(bea)[0]
    set_field(bea, wise.pk, "stat-ac", "")
    assert x_in_six.sheet(wise).stats["ac"].value == 12
    undo(x_in_six.gm, x_in_six.last_change().number, "A slip")
    assert x_in_six.sheet(wise).stats["ac"].value == 17


def test_a_stat_that_cannot_be_worked_out_says_why_and_the_sheet_still_opens(x_in_six, wise):
    x_in_six.campaign.ruleset.stats.filter(key="attack").update(formula="10 / STR")
    assert get(x_in_six.player, "sheet", wise.pk).status_code == 200
    assert "zero" in words(get(x_in_six.player, "stat-panel", wise.pk, "attack").text)


def test_a_standing_modifier_can_apply_to_one_roll(x_in_six, wise):
    assert '<option value="poison">' in get(x_in_six.player, "edit-sheet", wise.pk).text
    add_item(x_in_six.player, wise.pk, "modifier", {"name": "Tonic", "value": 2, "skill": "poison"})
    saves = dict(x_in_six.sheet(wise).roll_groups)["Saves"]
    assert [row.figure for row in saves[:2]] == ["13+", "13+"]
