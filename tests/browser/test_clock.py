"""The GM's clock, and the saved rolls that go with it."""

from playwright.sync_api import expect

from tests.browser.group import button, cards, dialog, field, latest, press, settled, tap
from tests.browser.test_every_page import inspect, inspect_dialog
from tests.browser.thumbs import Thumb

LONG = "Wwwwwwwwwwwwwwwwwwwwwwwwwwwwww"


def test_every_tap_is_a_turn_and_a_players_search_burns_the_torch_out(group, maud, phone):
    thumb, line = Thumb(group.screen_on(phone)), group.gm.locator("#turn")
    assert thumb.tap("Turn 0").tap("Start Torch 6 turns").taps() == 2
    expect(line).to_have_text("Turn 0 · Torch, 6 turns left")
    for _ in range(5):
        thumb.tap("+ Turn")
    assert thumb.taps() == 5
    expect(line).to_have_text("Turn 5 · Torch, 1 turn left")

    tap(maud, "Roll Search")
    field(dialog(maud), "Area").fill("The crypt")
    tap(dialog(maud), "Roll")
    expect(line).to_have_text("Turn 6 · Torch is out")
    expect(maud.locator("body")).not_to_contain_text("Turn 6")
    assert thumb.tap("Turn 6", exact=False).tap("Back a Turn").taps() == 2
    expect(line).to_have_text("Turn 5 · Torch, 1 turn left")

    press(line)
    tap(dialog(group.gm), "Remove Torch")
    expect(line).to_have_text("Turn 5")


def test_a_saved_roll_is_one_tap_and_secret(group, maud, phone):
    thumb = Thumb(gm := group.screen_on(phone))
    press(button(gm, "+ easier"))
    group.server.load_dice(3, 4)
    button(gm, "Roll Morale").scroll_into_view_if_needed()
    assert thumb.tap("Roll Morale").taps() == 1
    expect(latest(gm)).to_contain_text("Morale")
    expect(latest(gm)).to_contain_text("GM only")
    expect(latest(gm).locator(".total")).to_have_text("8")
    expect(field(gm, "Situational modifier")).to_have_value("0")

    tap(gm, "Edit your rolls")
    dialog(gm).get_by_role("textbox", name="Name").fill("Weather")
    dialog(gm).get_by_role("textbox", name="Formula").fill("2d6 > 7")
    dialog(gm).get_by_role("checkbox").check()
    tap(dialog(gm), "Add")
    press(dialog(gm).locator(".readings button").first)
    tap(settled(gm), "Roll Weather in the open")
    expect(cards(maud)).to_have_count(1)
    expect(latest(maud)).to_contain_text("Weather")


def test_the_title_is_the_play_sessions_and_renames_it(group, maud):
    gm, title = group.gm, group.gm.get_by_role("heading", level=1)
    expect(title).to_have_text("The Keep")
    tap(maud, "Roll Climb")
    tap(title, "Session 1")
    dialog(gm).get_by_role("textbox").fill(LONG)
    dialog(gm).get_by_role("textbox").press("Enter")
    expect(title).to_have_text(LONG)
    inspect(gm)


def test_the_clock_the_saved_rolls_and_set_up_are_usable(group):
    gm = group.gm
    tap(gm, "Turn 0")
    field(dialog(gm), "Another timer").fill(LONG)
    field(dialog(gm), "Turns").fill("1")
    tap(dialog(gm), "Start")
    tap(gm, "+ Turn")
    inspect_dialog(gm, f"Turn 1 · {LONG} is out")
    inspect_dialog(gm, "Edit your rolls")
    group.add_npc(LONG)
    with group.set_up() as page:
        inspect(page)
        page.get_by_role("link", name="Back to the screen").click()
        expect(button(page, "+ Turn")).to_be_visible()
