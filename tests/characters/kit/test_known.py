"""The shipped X-in-6 items and counters, as docs/rules.md gives them."""

from pathlib import Path

from characters.actions.creation import duplicate_npc
from characters.actions.items import add_item, add_list, count_item, remove_item, set_item_field
from characters.files.arrival import import_character
from skills.files.shapes import from_json
from tests.table import client_for, fresh, refused

OLD_FILE = Path(__file__).parents[2] / "hosting/releases/0.1.0/character-x-in-6.json"


def counters(table, character):
    return [(item.name, item.value) for item in table.sheet(character).items["counter"]]


def test_a_known_weapon_brings_its_numbers(table, maud, line):
    add_list(table.player, maud.pk, "gear", "2 daggers")
    dagger = line(maud, "Dagger")
    assert (dagger.value, dagger.hit, dagger.against, dagger.does) == (2, "melee", "ac", "damage")
    page = client_for(table.player).get(table.url("edit-sheet", maud.pk)).text
    assert "vs AC · 1d4 damage" in page


def test_armour_arrives_worn_unless_its_like_is(table, maud):
    add_list(table.player, maud.pk, "gear", "Chain, Leather")
    add_list(table.player, maud.pk, "gear", "Plate, Shield")
    assert [item.worn for item in table.sheet(maud).items["gear"]] == [True, False, False, True]


def test_a_known_ability_goes_to_its_own_list(table, maud):
    table.campaign.ruleset.items.create(key="mend", name="Mend", is_ability=True, uses=2)
    table.campaign.ruleset.refresh_from_db()
    add_list(table.player, maud.pk, "gear", "mend")
    add_list(table.player, maud.pk, "ability", "Shield")
    abilities = table.sheet(maud).items["ability"]
    assert [(a.name, a.maximum, a.worn_adds) for a in abilities] == [
        ("Mend", 2, {}),
        ("Shield", None, {}),
    ]


def test_known_names_are_offered_for_the_end_of_a_list(table, maud):
    typed = {"kind": "gear", "text": "Bell, 2 dag"}
    page = client_for(table.player).get(table.url("add-list", maud.pk), typed).text
    assert 'data-complete="Bell, 2 Dagger"' in page


def test_a_line_from_before_can_take_the_rules_numbers(table, maud):
    item = maud.items.create(kind="gear", name="Old dagger +1", value=3, position=1)
    client, address = client_for(table.player), table.url("edit-item", maud.pk, item.pk)
    assert "Use those" in client.get(address).text
    client.post(address, {"known": "1"})
    assert (fresh(item).hit, fresh(item).value) == ("melee", 3)
    assert "Use those" not in client.get(address).text


def test_an_amount_of_a_counter_in_a_list_goes_to_the_counter(table, maud, gear):
    add_list(table.player, maud.pk, "gear", "1,200 xp, 35 silver, 1 silver bell, 5 Silver")
    assert counters(table, maud) == [("XP", 1200), ("Silver", 40)]
    assert gear(maud) == [("silver bell", 1)]


def test_the_rules_counters_stay_and_are_never_doubled(table, maud, line):
    add_item(table.player, maud.pk, "counter", {"name": "Luck"})
    page = client_for(table.player).get(table.url("edit-sheet", maud.pk)).text
    assert [f"More for {name}" in page for name in ("XP", "Luck")] == [False, True]
    with refused("stays on every sheet"):
        remove_item(table.player, maud.pk, line(maud, "XP").pk)
    for name in ("xp", "LUCK"):
        with refused("already has"):
            add_item(table.player, maud.pk, "counter", {"name": name})
    with refused("already has Silver"):
        set_item_field(table.player, maud.pk, line(maud, "Luck").pk, "name", "Silver")


def test_a_counter_made_by_hand_is_adopted(table, maud):
    own = maud.items.create(kind="counter", name="silver", value=80, position=1)
    count_item(table.player, maud.pk, own.pk, 5)
    assert counters(table, maud) == [("XP", 0), ("silver", 85)]


def test_a_counter_in_a_first_release_file_is_adopted(table):
    file = from_json(OLD_FILE.read_bytes())
    file["items"].append({"kind": "counter", "name": "XP", "value": 3100})
    arrival = import_character(table.gm, file)
    assert counters(table, arrival) == [("XP", 3100), ("Silver", 0), ("Torches", 6)]


def test_a_copy_of_an_npc_has_its_own_counters_and_all_its_uses(table, line):
    witch = table.npc("Witch")
    add_list(table.gm, witch.pk, "gear", "9 silver")
    add_list(table.gm, witch.pk, "ability", "Hex x2")
    count_item(table.gm, witch.pk, line(witch, "Hex").pk, -2)
    copy = duplicate_npc(table.gm, witch.pk)
    count_item(table.gm, copy.pk, line(copy, "XP").pk, 1)
    assert counters(table, witch) == [("XP", 0), ("Silver", 9)]
    assert counters(table, copy) == [("XP", 1), ("Silver", 9)]
    assert line(copy, "Hex").reading == "2/2"
