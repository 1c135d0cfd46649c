"""The shipped stats and free ranks as sheets work them out, against figures from the rules."""

import pytest

from characters.actions.items import add_list, count_item, edit_item
from characters.files.arrival import import_character
from characters.files.documents import write_character
from characters.systems import sheet_of
from tests.table import Table

SAVES = [f"{save}_save" for save in ("paralysis", "poison", "breath", "device", "magic")]


@pytest.fixture(params=["x-in-6", "classic"])
def table(request, db):
    return Table.of(request.param)


def made(table, of_class="fighter", gear="", **fields):
    character = table.character(table.player, "Maud", draft=True, **fields)
    table.choose(character, "class", of_class)
    if gear:
        add_list(table.player, character.pk, "gear", gear)
    return character


def stats(table, character, *keys):
    sheet = table.sheet(character)
    return tuple(sheet.stats[key].value for key in keys)


def at_levels(table, character, read):
    character = table.campaign.characters.get(pk=character.pk)
    readings = []
    for character.level in range(1, 21):
        readings.append(read(sheet_of(character)))
    return readings


def oddments(count, first=0):
    return ", ".join(f"Thing {chr(ord('a') + n)}{chr(ord('a') + n)}" for n in range(first, count))


def test_attack_is_1_and_a_fighters_is_level_plus_1_up_to_10(table):
    for key in table.campaign.ruleset.classes.values_list("key", flat=True):
        attacks = at_levels(table, made(table, key), lambda sheet: sheet.stats["attack"].value)
        assert attacks == ([2, 3, 4, 5, 6, 7, 8, 9, *[10] * 12] if key == "fighter" else [1] * 20)


def test_saves_with_no_class_go_from_a_fighters_first_to_a_fighters_best(table):
    def saves(sheet):
        return [sheet.stats[key].value for key in SAVES]

    npc, fighter = (at_levels(table, one, saves) for one in (table.npc("Ogre"), made(table)))
    assert npc[0] == fighter[0] == [14, 12, 15, 13, 16]
    assert npc[2:4] == [[14, 12, 15, 13, 16], [12, 10, 13, 11, 14]]
    assert npc[6] == [10, 8, 11, 9, 12]
    assert npc[-1] == fighter[-1] == [6, 4, 5, 5, 8]


@pytest.mark.parametrize(
    ("gear", "ac", "ranged_ac", "load", "lines"),
    [
        ("", 14, 14, 0, 0),
        ("Leather", 16, 16, 0, 0),
        ("Chain", 18, 18, 1, 0),
        ("Plate", 20, 20, 2, 0),
        ("Shield", 15, 16, 0, 1),
        ("Chain, Shield, Polearm, Chalk", 19, 20, 2, 2),
    ],
)
def test_armour_adds_to_12_plus_dexterity_and_to_load(table, gear, ac, ranged_ac, load, lines):
    maud = made(table, gear=gear, dexterity=16)
    assert stats(table, maud, "ac", "ranged_ac", "load", "lines") == (ac, ranged_ac, load, lines)


def test_armour_that_is_only_carried_weighs_and_does_not_protect(table):
    maud = made(table, gear="Plate")
    edit_item(table.player, maud.pk, maud.items.get(name="Plate").pk, {"worn": ""})
    assert stats(table, maud, "ac", "load", "move") == (12, 2, 90)


def test_load_rises_at_6_11_16_and_21_lines_and_move_falls_past_the_first_point(table):
    maud, carried = made(table), 0
    steps = {5: (0, 120), 6: (1, 120), 10: (1, 120), 11: (2, 90), 15: (2, 90), 16: (3, 60)}
    for lines, expected in (steps | {20: (3, 60), 21: (4, 30), 26: (4, 30)}).items():
        add_list(table.player, maud.pk, "gear", oddments(lines, first=carried))
        assert stats(table, maud, "load", "move") == expected
        carried = lines
    add_list(table.player, maud.pk, "gear", "Plate")
    assert stats(table, maud, "load", "move") == (6, 0)


def test_a_hundred_coins_are_a_line(table):
    maud = made(table, gear=oddments(4))
    purse = table.sheet(maud).counters["silver"].pk
    count_item(table.player, maud.pk, purse, 199)
    assert stats(table, maud, "lines", "load") == (5, 0)
    count_item(table.player, maud.pk, purse, 1)
    assert stats(table, maud, "lines", "load") == (6, 1)


@pytest.mark.parametrize(("lines", "load"), [(2, 0), (10, 0), (11, 1)])
def test_a_dwarfs_first_five_lines_are_not_counted(db, lines, load):
    table = Table.of("classic")
    assert stats(table, made(table, "dwarf", oddments(lines)), "load") == (load,)


@pytest.mark.parametrize("key", ["x-in-6", "trained", "classic"])
def test_every_shipped_item_can_be_added_and_goes_through_a_file(db, key):
    table = Table.of(key)
    maud, known = table.character(table.player, "Maud"), table.campaign.ruleset.items.all()
    for kind, is_ability in (("gear", False), ("ability", True)):
        if names := [item.name for item in known if item.is_ability == is_ability]:
            add_list(table.player, maud.pk, kind, "\n".join(names))
    file = write_character(table.gm, table.sheet(maud).character)
    assert {item.name for item in known} <= {item["name"] for item in file["items"]}
    again = import_character(table.gm, file, player=str(table.teammate.pk))
    assert write_character(table.gm, again)["items"] == file["items"]


@pytest.mark.parametrize(
    ("of_class", "free"),
    [
        ("dwarf", {"architecture": [3, 3, 3, 4, 4, 4, 5, 5, 5, *[6] * 11]}),
        ("elf", {"search": [2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, *[6] * 8]}),
        ("halfling", {"bushcraft": [3, 3, 3, 4, 4, 4, 5, 5, 5, *[6] * 11], "stealth": [5] * 20}),
        ("fighter", {}),
    ],
)
def test_free_ranks_rise_at_level_4_and_every_third_level_up_to_6(db, of_class, free):
    table = Table.of("classic")
    maud = made(table, of_class)
    for key in table.sheet(maud).catalogue.skills:
        ranks = at_levels(table, maud, lambda sheet, key=key: sheet.build.rank(key))
        assert ranks == free.get(key, [1] * 20), key
