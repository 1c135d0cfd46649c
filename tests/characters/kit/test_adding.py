import pytest

from characters.actions.items import add_list, count_item, remove_item, set_item_field
from characters.kit.known import named
from characters.models import Item
from rolls.actions.corrections import undo_slip
from rolls.actions.table import rest
from skills.rules.catalogue import Row
from tests.table import client_for, everything_played, refused


def test_a_list_is_one_entry_and_one_undo(table, maud, gear):
    entries = table.campaign.entries.count()
    add_list(table.player, maud.pk, "gear", "Bell, Soap x3, Twine, 50 ft")
    assert gear(maud) == [("Bell", 1), ("Soap", 3), ("Twine, 50 ft", 1)]
    assert table.campaign.entries.count() == entries + 1
    undo_slip(table.player, maud.pk, table.last_entry().at)
    assert gear(maud) == []


def test_more_of_the_same_joins_its_line(table, maud, gear):
    add_list(table.player, maud.pk, "gear", "Soap x3, Bell, soap")
    add_list(table.player, maud.pk, "gear", "2 SOAP")
    assert gear(maud) == [("Soap", 6), ("Bell", 1)]


def test_the_preview_changes_nothing_and_offers_to_keep_one_item(table, maud, gear):
    client, address = client_for(table.player), table.url("add-list", maud.pk)
    typed, before = {"kind": "gear", "text": "Hat, red x2"}, everything_played()
    page = client.get(address, typed).text
    assert (page.count("<li>"), "Add as one item" in page) == (2, True)
    assert everything_played() == before
    client.post(address, typed | {"whole": "1"})
    assert gear(maud) == [("Hat, red", 2)]


def test_an_ability_has_the_uses_that_are_typed_and_a_rest_refills_them(table, maud, line):
    add_list(table.player, maud.pk, "ability", "Hex x2, Night sight")
    count_item(table.player, maud.pk, line(maud, "Hex").pk, -1)
    assert (line(maud, "Hex").reading, line(maud, "Night sight").maximum) == ("1/2", None)
    rest(table.gm)
    assert line(maud, "Hex").reading == "2/2"


def test_a_list_with_one_fault_adds_nothing(table, maud):
    table.npc("Guard 2")
    for text, reason in [
        ("Bell, Guard 2's key", "Guard 2 is hidden"),
        (" , ", "Type a name"),
        (f"Bell, {'a' * 81}", "over 80"),
        ("Bell x999999999, Bell", "would go over"),
    ]:
        with refused(reason):
            add_list(table.gm, maud.pk, "gear", text)


def test_a_full_sheet_takes_no_new_line(table, maud, line):
    rows = (Item(character=maud, kind="gear", name=f"Key {n}", position=n) for n in range(1, 501))
    Item.objects.bulk_create(rows)
    remove_item(table.player, maud.pk, line(maud, "Key 1").pk)
    with refused("at most 500"):
        add_list(table.player, maud.pk, "gear", "Bell, Soap")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("TORCHES", "Torch"), ("knives", "Knife"), ("staves", "Staff"), ("rubies", "Ruby")),
        *(("arrow", "Arrows"), ("shortswords", "Short sword"), ("Axes", "Axe"), ("Ax", None)),
    ],
)
def test_a_known_name_is_found_in_any_case_and_number(typed, meant):
    names = ("Torch", "Knife", "Staff", "Ruby", "Arrows", "Short sword", "Axe")
    found = named([Row(key=name.lower(), name=name) for name in names], typed)
    assert (found and found.name) == meant


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("Mace, 40 sp", [("Mace", 1), ("40 sp", 1)]),
        ("20 arrows, 40 sp", [("Arrows", 20), ("40 sp", 1)]),
        ("Ruby, 40 sp", [("Ruby, 40 sp", 1)]),
        ("Arrows 20, Key 3", [("Arrows", 20), ("Key 3", 1)]),
    ],
)
def test_a_number_beside_a_known_item_does_not_hide_it(table, maud, gear, typed, lines):
    add_list(table.player, maud.pk, "gear", typed)
    assert gear(maud) == lines


def test_putting_on_one_suit_takes_off_another_and_leaves_the_shield(table, maud, line):
    add_list(table.player, maud.pk, "gear", "Chain, Shield, Plate")
    set_item_field(table.player, maud.pk, line(maud, "Plate").pk, "worn", "on")
    assert table.sheet(maud).stats["ac"].value == 12 + 6 + 1
