"""A fight from the GM's screen, with its taps counted."""

import pytest
from playwright.sync_api import expect

from tests.browser.group import (
    button,
    connected,
    dialog,
    enter,
    field,
    latest,
    open_tab,
    press,
    reading,
    settled,
    tap,
)
from tests.browser.test_every_page import LONG, inspect
from tests.browser.test_outages import OUTAGE
from tests.browser.thumbs import SMALL_PHONE, Thumb, equipped, in_view

GOBLINS = {"Name": "Goblin", "How many": "5", "Health": "d6", "AC": "13", "Attacks": "Spear +1 d6"}
SIZES = {"desktop": (1280, 800), "tablet": (768, 1024), "phone": (360, 640)}


def add_monsters(gm, how="Add shown", **others):
    tap(gm, "Add monsters")
    for label, value in (GOBLINS | others).items():
        field(dialog(gm), label).fill(value)
    tap(dialog(gm), how)


def start_fight(gm):
    tap(gm, "Start a fight")
    tap(dialog(gm), "Roll initiative")
    expect(button(gm, "Next")).to_be_visible()


def rows(gm):
    return gm.get_by_role("list", name="On stage").get_by_role("listitem")


def health(gm, name):
    return gm.get_by_role("button", name=f"Damage or heal {name}:").locator(".reading b")


def touch_screen(group, device, size):
    width, height = SIZES[size]
    options = {"viewport": {"width": width, "height": height}, "has_touch": True}
    return group.screen_on(lambda **state: device(**options, **state))


@pytest.mark.parametrize("size", SIZES)
def test_each_job_takes_the_taps_that_it_should(group, maud, device, size):
    gm, server = touch_screen(group, device, size), group.server
    thumb = Thumb(gm)
    server.load_dice(6, 5, 4, 3, 2)
    add_monsters(gm)
    expect(rows(gm).locator(".reading b")).to_have_text(["8", "6", "5", "4", "3", "2"])

    server.load_dice(1, 1, 1, 1, 1)
    assert thumb.tap("Add monsters").tap("5 × Goblin", exact=False).taps() == 2
    expect(rows(gm).last).to_contain_text("Goblin 10")

    server.load_dice(2, 5)
    assert thumb.tap("Start a fight").tap("Roll initiative").taps() == 2
    expect(rows(gm).last.locator(".who")).to_have_text("Maud")

    assert thumb.tap("Damage or heal Goblin 1:", exact=False).key_in(4).tap("Damage").taps() == 2
    expect(health(gm, "Goblin 1")).to_have_text("2")
    assert thumb.tap("Damage or heal Goblin 1:", exact=False).key_in(1).tap("Heal").taps() == 2
    expect(health(gm, "Goblin 1")).to_have_text("3")

    server.load_dice(15, 3)
    assert thumb.tap("Goblin 1: Spear at Maud").taps() == 1
    expect(latest(maud)).to_contain_text("Hit")
    assert thumb.tap("Apply 3 to Maud").taps() == 1
    expect(reading(maud, "Grit")).to_have_text("1")

    server.load_dice(*[2, 1] * 10)
    assert thumb.tap("Every Goblin attacks").tap("Attack").taps() == 2
    expect(latest(maud).locator(".roll")).to_have_count(10)


def test_the_order_lasts_through_a_restart_and_tells_a_player_of_their_turn(
    group, maud, console_errors
):
    gm, server = group.gm, group.server
    server.load_dice(4, 4, 9, 3, 5, 4)
    add_monsters(gm, **{"How many": "2"})
    add_monsters(gm, "Add hidden", Name="Wight", Health="d10", **{"How many": "1"})
    start_fight(gm)
    order = maud.locator("#order")
    expect(order).to_contain_text("2 × Goblin then Maud")
    tap(gm, "Next")
    expect(gm.locator(".roster [aria-current] .name")).to_have_text(["Wight"])
    expect(order).not_to_contain_text("Wight")
    server.stop()
    server.start()
    gm.reload()
    connected(gm).keyboard.press("n")
    expect(order).to_contain_text("Your turn", timeout=20_000)
    expect(maud).to_have_title("(1) Maud · Boxcars")
    maud.set_viewport_size(SMALL_PHONE)
    assert in_view(order.locator("summary"))
    tap(gm, "Next")
    expect(order).to_contain_text("Round 2")
    tap(gm, "End the fight")
    tap(dialog(gm), "End it")
    expect(order).to_be_empty()
    console_errors[:] = [error for error in console_errors if not OUTAGE.search(error)]


def test_a_player_is_not_offered_the_fallen_as_targets(group, maud):
    gm = group.gm
    group.server.load_dice(4, 4, 6, 1)
    add_monsters(gm, **{"How many": "2"})
    start_fight(gm)
    targets = field(open_tab(equipped(group, maud), "Fight"), "Target for weapons")
    targets.select_option(label="at Goblin 1")
    press(gm.get_by_role("button", name="Damage or heal Goblin 1:"))
    field(gm, "Amount").fill("4")
    tap(gm, "Damage")
    expect(targets.locator("option")).to_have_text(["No target", "at Goblin 2"])


def test_two_screens_pass_one_turn_once(group, maud, desktop):
    gm, other = group.gm, group.screen_on(desktop)
    group.server.load_dice(4, 6, 1)
    add_monsters(gm, **{"How many": "1"})
    start_fight(gm)
    expect(button(other, "Next")).to_be_visible()
    held = []
    other.route("**/fight/turn/", held.append)
    button(other, "Next").click()
    tap(gm, "Next")
    held[0].continue_()
    expect(other.get_by_text("The turn has already moved on.")).to_be_visible()
    expect(gm.locator(".turns")).to_contain_text("Round 1")


def test_a_note_that_names_a_hidden_kind_is_refused_in_view(group):
    gm = group.gm
    add_monsters(gm, "Add hidden", Health="4")
    enter(gm, "A note for the history", "The goblins come")
    expect(gm.get_by_role("alert").filter(has_text="hidden from them")).to_be_in_viewport(ratio=1)


def test_a_wound_from_the_screen_can_be_undone_there(group, maud):
    gm = group.gm
    gauge = gm.get_by_role("button", name="Damage or heal Maud:")
    press(gauge)
    field(gm, "Amount").fill("5")
    tap(gm, "Damage")
    expect(health(gm, "Maud")).to_have_text("3")
    press(gauge)
    tap(gm.locator("#keypad"), "Undo…")
    dialog(gm).get_by_role("button", name="Undo").first.click()
    expect(health(settled(gm), "Maud")).to_have_text("8")


def test_the_fight_and_its_dialogs_are_accessible_with_long_names(group, maud):
    gm = group.gm
    group.server.load_dice(4, 4, 6, 1)
    add_monsters(
        gm,
        Name=LONG,
        Attacks=f"{LONG} +1 d6, Bite d4",
        **{"How many": "2", "Anything else": "Morale 7"},
    )
    start_fight(gm)
    inspect(gm)
    maud.locator("#order summary").click()
    inspect(maud)
    for opener in (
        button(gm, "Add monsters"),
        button(gm, f"Every {LONG} attacks"),
        button(gm, f"Choose the attack of {LONG} 1"),
        rows(gm).last.locator(".who"),
        button(gm, "End the fight"),
    ):
        press(opener)
        expect(dialog(gm)).to_be_visible()
        inspect(gm)
        gm.keyboard.press("Escape")
