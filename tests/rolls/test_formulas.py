"""Formulas at the table: what they read, what a card shows, and what is kept."""

import pytest

from characters.actions.items import add_item, remove_item, set_item_field
from characters.actions.sheet import set_field
from characters.files.arrival import import_character
from characters.files.documents import write_character
from rolls.actions import creation, rolling, rulings
from rolls.attempts import Attempt
from rolls.history.verify import verify
from skills.documents import read_ruleset, write_ruleset
from skills.files.shapes import from_json
from skills.rules.hints import Ambiguous
from tests.hosting.freeze import RELEASES
from tests.rolls.history.reading import csv_rows, get, json_entries, lines, roll_ids, story, words
from tests.table import client_for, refused


@pytest.fixture
def table(x_in_six):
    return x_in_six


@pytest.fixture
def maud(table):
    return table.character(table.player, "Maud", strength=16, dexterity=7, level=3)


def add(table, character, kind, name, **values):
    add_item(table.gm, character.pk, kind, {"name": name, **values})
    return character.items.get(name=name)


def roll_saved(character, item):
    return rolling.roll_saved(character.owner, character.pk, item.pk, Attempt())


def card(seat):
    return lines(seat, kind="roll")[0]


def test_a_card_labels_each_term_and_gives_the_target_and_verdict_and_its_page_the_odds(
    table, maud, faces
):
    faces(9)
    made = table.roll(maud, formula="d20+str+level vs 15 Bend bars", situational=1)
    assert card(table.teammate).startswith(
        "Maud Bend bars 9 + 2 STR + 3 Level + 1 Situation = 15, needed 15 9 ✓ Success"
    )
    assert (
        "1d20 + STR + Level ≥ 15 Rolled 9 STR 2 Level 3 Situation + 1 Total 15 "
        "Needed 15 or more Chance of success 60%"
    ) in story(table.teammate, made)


def test_a_modifier_raises_a_target_that_is_rolled_under(table, maud, faces):
    faces(10)
    made = table.roll(maud, formula="d20 <= dex", situational=2)
    assert card(table.player).startswith(
        "Maud 1d20 ≤ DEX score 10, needed 7 DEX score + 2 Situation = 9 or less 10 ✗ Failure"
    )
    assert "Needed 9 or less" in story(table.player, made)


def test_several_targets_have_a_verdict_each_and_the_roll_has_none(table, maud, faces):
    faces(4, 17)
    made = table.roll(maud, formula="2#d20 vs 11")
    assert made.outcome == ""
    assert "4, needed 11 ✗ Failure 17, needed 11 ✓ Success" in card(table.player)
    assert "Chance of success 50%; 50%" in story(table.player, made)


def test_a_roll_with_odds_too_costly_to_count_has_a_verdict_all_the_same(table, maud):
    made = table.roll(maud, formula="200d6 vs 200")
    assert made.outcome == "success"
    assert "chance" not in story(table.player, made).lower()
    assert get(table.player, "statistics").context["fortunes"] == []


def test_an_ambiguous_formula_rolls_nothing_and_offers_its_readings(table, maud):
    with refused("disagree", Ambiguous):
        table.roll(maud, formula="6x4d6")
    posted = {"character": maud.pk, "formula": "d20>9 # <b>"}
    answer = client_for(table.player).post(table.url("new-roll"), posted)
    assert 'value="d20 ≥ 10 # &lt;b&gt;"' in answer.text
    assert not table.campaign.rolls.exists()


def test_a_saved_formula_follows_the_sheet_and_its_old_rolls_do_not(table, maud, faces):
    item = add(table, maud, "formula", "Axe", formula="d8+@str")
    faces(5, 5)
    before = roll_saved(maud, item)
    set_field(table.gm, maud.pk, "strength", 3)
    assert (item.formula, roll_saved(maud, item).result.total) == ("1d8 + STR", 2)
    assert "5 + 2 STR = 7" in story(table.player, before)
    assert verify(table.campaign).faults == []


def test_a_formula_cannot_be_saved_with_a_name_that_the_sheet_lacks(table, maud):
    with refused("Did you mean Level"):
        add(table, maud, "formula", "Axe", formula="d8 + levle")


def test_a_formula_that_outlives_its_counter_is_refused_but_can_be_moved_and_mended(table, maud):
    counter = add(table, maud, "counter", "Rage", value=2)
    item = add(table, maud, "formula", "Axe", formula="d8 + rage")
    copy = import_character(table.player, write_character(table.player, maud))
    assert roll_saved(copy, copy.items.get(name="Axe")).description.values == (("Rage", 2),)
    remove_item(table.player, maud.pk, counter.pk)
    with refused("no number called “Rage”"):
        roll_saved(maud, item)
    copy = import_character(table.player, write_character(table.player, maud))
    assert copy.items.get(name="Axe").formula == "1d8 + Rage"
    set_item_field(table.player, maud.pk, item.pk, "formula", "d8", "1d8 + Rage")
    assert roll_saved(maud, item).description.formula == "1d8"


def test_each_character_answers_a_request_with_their_own_values(table, maud, faces):
    odo, guard = table.character(table.teammate, "Odo"), table.npc("Guard", dexterity=12)
    faces(11, 8, 8)
    request = table.ask([maud, odo, guard], formula="d20<=dex")
    set_field(table.gm, odo.pk, "dexterity", 8)
    rolls = [request.answers.get(character=guard).roll]
    rolls += [table.answer(request, character) for character in (maud, odo)]
    assert request.title == "1d20 ≤ DEX score"
    assert [(r.result.target, r.outcome) for r in rolls] == [
        (12, "success"),
        (7, "failure"),
        (8, "success"),
    ]
    assert "2 of 3 succeeded" in words(get(table.gm, "table").text)


def test_someone_who_lacks_a_name_is_excused_from_a_request(table, maud):
    odo = table.character(table.teammate, "Odo")
    add(table, odo, "counter", "Luck", value=3)
    request = table.ask([maud, odo], formula="d66 + luck Omens")
    assert "no number called “Luck”" in request.answers.get(character=maud).excuse
    made = table.answer(request, odo)
    assert (made.title, made.description.sides) == ("Omens", (6, 6))


def test_a_sneak_attack_reads_the_sheet_and_takes_one_total(table, faces):
    wren = table.character(table.player, "Wren", strength=16, ranks={"sneak-attack": 3})
    faces(4)
    table.roll(wren, "sneak-attack", subject="A sentry", formula="d8 + STR")
    assert "4 + 2 STR = 6, then × 3 = 18" in card(table.player)
    with refused("Damage is one total"):
        table.roll(wren, "sneak-attack", subject="A sentry", formula="d20 vs 12; d8")


def test_players_see_an_npcs_totals_and_verdict_and_nothing_else(table, faces):
    guard = table.npc("Guard", strength=18, shown=True)
    faces(10, 4)
    table.roll(guard, formula="d20 + STR vs 12; d8[venom]", visibility="everyone")
    assert card(table.player).startswith("Guard Rolled 13; 4 ✓ Success ")
    assert "+ 3 STR" in card(table.gm)


def test_a_blind_verdict_waits_to_be_revealed_and_cannot_be_overruled(table, maud, faces):
    faces(20)
    made = table.roll(maud, formula="d20 vs 11", visibility="gm")
    assert roll_ids(table.player, outcome="success") == []
    with refused("already declared"):
        rulings.declare(table.gm, made.pk, "failure")
    rulings.reveal(table.gm, made.pk)
    assert roll_ids(table.player, outcome="success") == [made.pk]
    assert verify(table.campaign).faults == []


def test_a_terms_label_cannot_tell_players_of_a_hidden_npc(table, maud):
    table.npc("Max")
    item = add(table, maud, "formula", "Axe", formula="max(1, d6)")
    formula = "d6[Max's curse] # Omens"
    for telling in (
        lambda: table.roll(maud, by=table.gm, formula=formula),
        lambda: table.roll(maud, "sneak-attack", by=table.gm, subject="A rat", formula=formula),
        lambda: table.ask([maud], formula=formula),
        lambda: add(table, maud, "formula", "Curse", formula=formula),
        lambda: set_item_field(table.gm, maud.pk, item.pk, "formula", formula),
    ):
        with refused("Max is hidden"):
            telling()


def test_the_history_filters_finds_exports_and_counts_a_formula_with_a_target(table, maud, faces):
    faces(3, 14, 77, 1, 19, 55)
    miss, hit = (table.roll(maud, formula="d4; d20 + STR vs 17; d%") for _ in range(2))
    seat = table.teammate
    assert [roll_ids(seat, outcome=each) for each in ("failure", "success")] == [
        [miss.pk],
        [hit.pk],
    ]
    assert roll_ids(seat, text="str>=17 77") == [miss.pk]
    row = csv_rows(seat)[0]
    assert [row[name] for name in ("total", "totals", "difficulty", "outcome")] == [
        *("16", "3 16 77", "17", "failure")
    ]
    assert json_entries(seat, kind="roll")[0]["values"] == [{"label": "STR", "value": 2}]
    page = get(seat, "statistics")
    [fortune] = page.context["fortunes"]
    assert (fortune.checks, fortune.successes, fortune.on_average) == (2, 1, 0.6)
    assert "Formulas with a target 2 1 1" in words(page.text)
    assert verify(table.campaign).faults == []


# What the first release could leave in each place, and the dice that it meant.
LEFT_BY_THE_FIRST_RELEASE = pytest.mark.parametrize(
    ("text", "sides", "total"),
    [("d66", (66,), 2), ("1d66", (66,), 2), ("2x1d6", (6,), 4), ("d3x3", (3,), 6)],
)


@LEFT_BY_THE_FIRST_RELEASE
def test_an_old_saved_formula_request_or_file_keeps_its_meaning(
    table, maud, faces, text, sides, total
):
    item, request = (
        add(table, maud, "formula", "Old", formula="d4"),
        table.ask([maud], formula="d4"),
    )
    maud.items.filter(pk=item.pk).update(formula=text)
    request.attempt["formula"] = f"/r {text} # Old"
    request.save()
    file = from_json((RELEASES / "0.1.0" / "character-x-in-6.json").read_bytes())
    file["items"] = [{"kind": "formula", "name": "Old", "formula": text}]
    arrived = import_character(table.gm, file, player=str(table.player.pk))
    faces(2, 2, 2)
    for made in (
        roll_saved(maud, item),
        table.answer(request, maud),
        roll_saved(arrived, arrived.items.get()),
    ):
        assert (made.title, made.description.sides, made.result.total) == ("Old", sides, total)


@LEFT_BY_THE_FIRST_RELEASE
def test_an_old_score_formula_keeps_its_meaning(table, faces, text, sides, total):
    file = from_json((RELEASES / "0.1.0" / "ruleset-x-in-6.json").read_bytes())
    file["modifiers"] = [{"lowest": 1, "highest": 66, "modifier": 0}]
    table.campaign.ruleset = read_ruleset(file | {"score_formula": text})
    table.campaign.save()
    faces(*[2] * 6)
    made = creation.roll_attributes(table.player, table.character(table.player, "A", draft=True).pk)
    assert (made.description.sides, made.result.terms[0].value) == (sides * 6, total)


@pytest.mark.parametrize(
    ("text", "reason"), [("6#3d6", "one total"), ("3d6 + STR", "no sheet"), ("10", "no dice")]
)
def test_a_score_formula_is_dice_for_one_total(table, text, reason):
    with refused(reason):
        read_ruleset(write_ruleset(table.campaign.ruleset) | {"score_formula": text})
