from playwright.sync_api import expect

from tests.browser.group import (
    button,
    connected,
    dialog,
    field,
    key_in,
    latest,
    open_menu,
    open_tab,
    reading,
    row_of,
    settled,
    tap,
)

EQUIP = """
from characters.models import Character
maud = Character.objects.get(name="Maud")
maud.items.create(kind="gear", name="Sword", value=1, hit="melee", against="ac", formula="1d8")
maud.items.create(kind="gear", name="Rope", value=1, position=2)
"""


def equip(group, maud):
    group.server.shell(EQUIP)
    maud.reload()
    open_tab(connected(maud), "Fight")


def test_an_attack_and_its_damage_take_a_tap_each(group, maud):
    group.add_npc("Ghoul", shown=True)
    equip(group, maud)
    group.server.load_dice(15, 6, 16)
    tap(maud, "Roll Sword")
    tap(latest(maud), "Choose a target")
    tap(dialog(maud), "Ghoul")
    expect(latest(maud)).to_contain_text("✓ Hit")
    expect(button(maud, "Apply 6 to Ghoul")).to_have_count(0)
    tap(latest(group.gm), "Apply 6 to Ghoul")
    expect(latest(maud)).to_contain_text("Ghoul takes 6 damage.")
    expect(row_of(group.gm, "Ghoul")).to_contain_text("2 / 8")

    tap(maud, "Roll Poison")
    expect(latest(maud)).to_contain_text("✓ Success")


def test_a_stat_says_where_it_comes_from_and_can_be_typed_over(maud):
    vitals = maud.locator("#vitals")
    tap(vitals, "AC 12")
    expect(dialog(maud)).to_contain_text("12 + DEX")
    field(maud, "Your own AC").fill("15")
    tap(dialog(maud), "Set")
    tap(vitals, "AC 15 typed")
    tap(dialog(maud), "Go back to 12")
    expect(button(vitals, "AC 12")).to_be_visible()


def test_the_list_of_slips_catches_up_with_a_change_that_was_on_its_way(maud):
    held = []
    maud.route("**/health/", lambda route: held.append(route))
    key_in(maud, "Damage")
    button(open_menu(maud), "Undo…").click()
    expect(dialog(maud)).to_contain_text("no recent change")
    held[0].continue_()
    expect(dialog(maud)).to_contain_text("You dealt 1 damage to Maud")
    tap(dialog(settled(maud)), "Undo")
    expect(reading(maud, "Grit")).to_have_text("4")
    expect(maud.locator("#news")).to_contain_text("Undone. Grit: 4.")
