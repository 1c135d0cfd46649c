import pytest

from characters.actions.health import damage, heal
from characters.actions.items import add_item, count_item
from characters.actions.sheet import set_field
from rolls.actions import corrections, levels
from rolls.actions.table import allow_real_dice, rest
from rolls.sessions.actions import start_play_session
from tests.rolls.sessions.reading import page, told


@pytest.fixture
def table(x_in_six, maud):
    start_play_session(x_in_six.gm)
    return x_in_six


def looks(table):
    assert "Worth a look" not in page(table.player)
    return told(table.gm, "looks")


def test_a_number_raised_just_before_a_roll_that_used_it_is_told_once(table, maud):
    for score in (14, 18):
        set_field(table.player, maud.pk, "strength", score)
    table.roll(maud, formula="d20 + DEX # Dodge")
    for _ in range(2):
        table.roll(maud, formula="d20 + STR # Shove")
    assert looks(table) == ["Bea raised Strength from 10 to 18 just before Maud used it for Shove."]


def test_a_modifier_that_is_added_rolled_with_and_undone_is_told_twice(table, maud):
    add_item(table.player, maud.pk, "modifier", {"name": "Luck", "value": 2, "skill": "swim"})
    added = table.last_change()
    table.roll(maud, "swim")
    corrections.undo_slip(table.player, maud.pk, added.at)
    assert looks(table) == [
        "Bea raised Luck from 0 to 2 just before Maud used it for Swim.",
        "Bea undid a change to Maud after rolling with it in place.",
    ]


def test_points_held_back_until_they_are_needed_are_told(table, maud):
    levels.change_level(table.player, maud.pk, 2, 1)
    table.choose(maud, "rank", "tinker", rank=2)
    table.roll(maud, "tinker")
    assert looks(table) == []
    start_play_session(table.gm)
    table.choose(maud, "rank", "swim", rank=2)
    table.roll(maud, "swim")
    assert looks(table) == ["Bea improved Swim just before Maud used it for Swim."]


def test_ordinary_play_is_not_worth_a_look(table, maud, wait):
    set_field(table.player, maud.pk, "wisdom", 18)
    wait(minutes=11)
    set_field(table.gm, maud.pk, "strength", 18)
    set_field(table.player, maud.pk, "dexterity", 8)
    set_field(table.player, maud.pk, "charisma", 18)
    corrections.undo_slip(table.player, maud.pk, table.last_change().at)
    set_field(table.player, maud.pk, "name", "Maude")
    renamed = table.last_change()
    table.roll(maud, formula="d20 + STR + DEX + WIS + CHA")
    corrections.undo_slip(table.player, maud.pk, renamed.at)
    damage(table.player, maud.pk, 5)
    heal(table.gm, maud.pk, 1)
    rest(table.gm)
    levels.change_level(table.player, maud.pk, 2, 1)
    count_item(table.player, maud.pk, table.sheet(maud).counters["silver"].pk, 20)
    draft = table.character(table.player, "Wren", draft=True)
    set_field(table.player, draft.pk, "max-flesh", 12)
    assert looks(table) == []


def test_health_and_xp_raised_by_hand_and_real_dice_are_summed(table, maud):
    damage(table.gm, maud.pk, 8)
    allow_real_dice(table.gm, allowed=True)
    for _ in range(2):
        heal(table.player, maud.pk, 3)
        count_item(table.player, maud.pk, table.sheet(maud).counters["xp"].pk, 500)
        table.roll(maud, "swim", faces=(1,))
    assert looks(table) == [
        "Bea raised Maud’s health by 6, by hand.",
        "Bea raised Maud’s XP by 1,000, by hand.",
        "Bea entered 2 rolls from real dice.",
    ]
