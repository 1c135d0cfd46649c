"""Asking for a roll and applying damage, tap by tap."""

from playwright.sync_api import expect

from tests.browser.asking import ask_for
from tests.browser.group import (
    TABLE,
    button,
    cards,
    connected,
    dialog,
    field,
    latest,
    press,
    reading,
    roll_formula,
    tap,
)
from tests.browser.test_every_page import inspect
from tests.browser.thumbs import SMALL_PHONE, Thumb

MUSTER = """
from characters.actions.creation import create_character, finish
from characters.actions.sheet import set_field
from characters.models import Character
maud = Character.objects.get(name="Maud")
gm = maud.campaign.seats.get(is_gm=True)
sword = dict(kind="gear", name="Sword", value=1, hit="melee", against="ac", formula="1d8")
maud.items.create(**sword)
for number in range(1, %d + 1):
    goblin = create_character(gm, f"Goblin {number}", npc=True)
    finish(gm, goblin.pk)
    set_field(gm, goblin.pk, "shown", True)
    goblin.items.create(**sword)
"""


def muster(group, goblins, *pages):
    group.server.shell(MUSTER % goblins)
    for page in (group.gm, *pages):
        page.reload()
        connected(page)


def touch_screen(group, device, size):
    page = device(storage_state=group.gm.context.storage_state(), viewport=size, has_touch=True)
    page.goto(TABLE)
    return connected(page)


def test_a_save_with_a_reason_takes_two_taps_and_fills_one_card(group, maud, phone, device):
    odo = group.seat(phone(), "Cal", "Odo")
    gm = touch_screen(group, device, {"width": 1280, "height": 800})
    thumb, table = Thumb(gm), gm.locator("#grid").bounding_box()
    assert gm.locator("#grid .scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
    thumb.tap("Ask for Poison")
    expect(dialog(gm).get_by_label("Reason")).to_be_focused()
    gm.keyboard.type("Green gas")
    assert thumb.tap("Ask").taps() == 2

    expect(cards(gm)).to_contain_text(["Poison save Green gas"])
    waive = button(gm, "Waive Odo").bounding_box()
    group.server.load_dice(20, 1)
    tap(maud, "Roll as asked: Poison")
    expect(latest(gm).locator(".tally")).to_have_text("1 of 1 saved")
    assert button(gm, "Waive Odo").bounding_box() == waive
    inspect(gm)
    tap(odo, "Roll as asked: Poison")
    for page in (gm, maud):
        expect(cards(page).locator(".caption")).to_have_text(["Poison save 1 of 2 saved"])
    assert gm.locator("#grid").bounding_box() == table


def test_a_waiting_request_leaves_a_phone_most_of_its_screen(group, maud, device):
    gm = touch_screen(group, device, SMALL_PHONE)
    ask_for(gm, "First Aid")
    tap(dialog(gm), "Ask")
    expect(latest(gm)).to_contain_text("Waiting for 1")
    assert gm.locator("#dock").bounding_box()["height"] < SMALL_PHONE["height"] / 3

    press(button(gm, "Feed"))
    tap(gm, "Roll for them: Maud")
    field(dialog(gm), "Maud").check()
    group.server.load_dice(1)
    tap(dialog(gm), "Roll")
    expect(latest(gm)).to_contain_text("First Aid: Maud 1 of 1 succeeded")
    expect(maud.locator(".prompt")).to_have_count(0)


def test_thirty_goblins_are_one_choice_in_the_dialog(group):
    muster(group, 30)
    gm = group.gm
    tap(gm, "Ask for Magic")
    expect(dialog(gm).get_by_role("checkbox")).to_have_count(2)
    inspect(gm)
    field(dialog(gm), "Every Goblin").check()
    dialog(gm).get_by_label("Maud").uncheck()
    group.server.load_dice(*[20] * 10, *[1] * 20)
    tap(dialog(gm), "Ask")
    expect(latest(gm).locator(".tally")).to_have_text("10 of 30 saved")


def test_damage_or_half_of_it_takes_one_tap_even_on_a_phone(group, maud, device):
    muster(group, 2, maud)
    gm = touch_screen(group, device, SMALL_PHONE)
    thumb = Thumb(gm)
    press(maud.get_by_role("tab", name="Fight"))
    maud.locator("#aim").select_option("at Goblin 2")
    for name, taken in (("Half", 2), ("Apply 5 to Goblin 2", 5)):
        group.server.load_dice(20, 5)
        tap(maud, "Roll Sword")
        expect(button(gm, name)).to_be_visible()
        assert thumb.tap(name).taps() == 1
        expect(latest(maud)).to_contain_text(f"Goblin 2 takes {taken} damage.")


def test_a_fireball_takes_one_tap_for_each_that_it_burns(group):
    muster(group, 3)
    gm = group.gm
    group.server.load_dice(3, 4)
    roll_formula(gm, "2d6 # Fireball")
    tap(latest(gm), "Rule on this roll")
    tap(dialog(gm), "Goblin 1")
    tap(dialog(gm), "Half to Goblin 3")
    expect(button(dialog(gm), "Half to Goblin 1")).to_be_disabled()
    expect(latest(gm).locator(".effect")).to_have_text(
        ["Goblin 1 takes 7 damage.", "Goblin 3 takes 3 damage."]
    )


def test_thirty_attacks_make_a_short_card_that_one_tap_applies(group, maud):
    muster(group, 30, maud)
    gm = group.gm
    group.server.load_dice(20, 2, 20, 3, *[1, 1] * 28)
    tap(gm, "Every Goblin attacks")
    tap(dialog(gm), "Attack", exact=False)
    expect(latest(gm).locator(".tally")).to_have_text("2 of 30 hit")
    assert latest(gm).bounding_box()["height"] < 220
    inspect(gm)

    expect(button(maud, "Apply 2 to Maud")).to_be_visible()
    assert Thumb(maud).tap("Apply 2 to Maud").taps() == 1
    expect(reading(maud, "Grit")).to_have_text("2")
    tap(gm, "Apply all")
    expect(reading(maud, "Grit")).to_have_text("0")
    expect(reading(maud, "Flesh")).to_have_text("3")
