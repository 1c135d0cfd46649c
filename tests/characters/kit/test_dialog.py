import pytest

from characters.actions.items import add_list, count_item, edit_item, move_item
from rolls.actions.corrections import undo_slip
from tests.table import client_for, refused


@pytest.fixture
def edit(table, maud, line):
    add_list(table.player, maud.pk, "gear", "Bell, Soap, Twine")
    add_list(table.player, maud.pk, "ability", "Hex x3")

    def edit(name, *, by=table.player, **typed):
        edit_item(by, maud.pk, line(maud, name).pk, typed)
        return line(maud, name)

    return edit


def test_numbers_are_typed_by_name_and_shown_on_the_line(table, maud, edit):
    bell = edit("Bell", adds="stealth -2", worn_adds="+1 to Climb", formula="d4", hit="d20+str")
    assert (bell.adds, bell.worn_adds) == ({"stealth": -2}, {"climb": 1})
    page = client_for(table.player).get(table.url("edit-sheet", maud.pk)).text
    assert "1d20 + STR · 1d4 damage · Climb +1 when worn · Stealth −2" in page


@pytest.mark.parametrize(
    ("name", "typed", "reason"),
    [
        ("Bell", {"adds": "Clim +1"}, "Adds while carried: .*Did you mean Climb"),
        ("Bell", {"worn_adds": "Climb"}, "Adds while worn: .*needs a name and then a whole"),
        ("Bell", {"hit": "STR + 3"}, "Roll to hit: That has no dice"),
        ("Bell", {"hit": "d20 >= 15"}, "one total with no target"),
        ("Bell", {"formula": "d6; d8", "does": "damage"}, "Damage is one total"),
        ("Bell", {"does": "healing"}, "needs dice or a number"),
        ("Bell", {"against": "moon"}, "Against: Select a valid choice"),
        ("Hex", {"maximum": "", "refills": "on"}, "nothing to refill"),
        ("Hex", {"maximum": "-1"}, "Uses: Use a whole number"),
    ],
)
def test_what_makes_no_sense_is_refused(edit, name, typed, reason):
    with refused(reason):
        edit(name, **typed)


@pytest.mark.parametrize(
    "typed", [{"ammunition": "Lurker's darts"}, {"formula": "d6[Lurker]"}, {"hit": "d20[Lurker]"}]
)
def test_the_gm_cannot_type_a_hidden_name_there(table, edit, typed):
    table.npc("Lurker")
    with refused("Lurker is hidden"):
        edit("Bell", by=table.gm, **typed)


def test_uses_left_follow_the_limit(table, maud, edit):
    hex_ = edit("Hex", maximum="4")
    assert hex_.reading == "4/4"
    count_item(table.player, maud.pk, hex_.pk, -2)
    assert [edit("Hex", maximum=most).reading for most in ("5", "1")] == ["2/5", "1/1"]


def test_an_open_dialog_does_not_undo_what_was_changed_elsewhere(table, maud, edit, line):
    client = client_for(table.player)
    address = table.url("edit-item", maud.pk, edit("Bell", tiny="on", adds="Swim +1").pk)
    shown = client.get(address).context["was"]
    assert (shown["was-tiny"], shown["was-adds"]) == ("on", "Swim +1")
    edit("Bell", by=table.gm, adds="Swim +2")
    client.post(address, shown | {"name": "Bell", "adds": "Swim +1", "formula": "d6"})
    bell = line(maud, "Bell")
    assert (bell.adds, bell.formula, bell.tiny) == ({"swim": 2}, "1d6", False)


def test_lines_are_reordered_and_an_earlier_move_can_be_undone(table, maud, edit, gear, line):
    def move(name, after=""):
        move_item(table.player, maud.pk, line(maud, name).pk, after and line(maud, after).pk)
        return [name for name, _ in gear(maud)]

    assert move("Twine") == ["Twine", "Bell", "Soap"]
    first = table.last_entry()
    assert move("Bell", "Soap") == ["Twine", "Soap", "Bell"]
    undo_slip(table.player, maud.pk, first.at)
    assert [name for name, _ in gear(maud)] == ["Soap", "Bell", "Twine"]
    with refused("cannot go there"):
        move("Bell", "Hex")


@pytest.mark.parametrize(("typed", "hit"), [("+4", "1d20 + 4"), ("−1", "1d20 − 1")])
def test_a_bonus_alone_is_to_a_d20(edit, typed, hit):
    assert edit("Bell", hit=typed).hit == hit
