"""Faults that players know from other tools, each tried in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.asking import ask_for
from tests.browser.group import (
    button,
    cards,
    connected,
    dialog,
    field,
    go_to,
    latest,
    open_tab,
    reading,
    roll_formula,
    sheet_url,
    tap,
    type_in,
)

LONGER_THAN_A_DOUBLE_TAP = 600


def test_a_double_tap_makes_one_roll_and_a_later_tap_a_second(group, maud):
    group.server.load_dice(1, 5, 6)
    button(maud, "Roll Climb").dblclick(delay=30)
    maud.wait_for_timeout(LONGER_THAN_A_DOUBLE_TAP)
    tap(maud, "Roll Climb")

    expect(latest(group.gm)).to_contain_text("5, needed 1 or less")
    for page in (maud, group.gm):
        expect(cards(page).locator(".total")).to_have_text(["5", "1"])


def test_who_sees_it_outlasts_the_page_and_is_the_ask_dialogs_choice_too(group, maud):
    gm = group.gm
    for page in (maud, gm):
        field(page, "Who sees it").select_option("gm")
        go_to(page, "History")
        page.go_back()
        expect(field(connected(page), "Who sees it")).to_have_value("gm")
    tap(maud, "Roll Climb")
    ask_for(gm, "Swim")
    tap(dialog(gm), "Roll for them")

    expect(cards(gm).locator(".notes")).to_contain_text(["GM only", "GM only"])
    expect(cards(maud)).to_have_text([re.compile("Climb.*Rolled blind", re.S)])


def test_typing_survives_what_others_do(group, maud):
    notes = field(open_tab(maud, "Story"), "Notes")
    notes.click()
    maud.keyboard.type("The door is trapped")
    for _ in " is trapped":
        maud.keyboard.press("ArrowLeft")

    type_in(group.open_editor("Maud"), "Grit", 1)
    roll_formula(group.gm, "d20")
    expect(reading(maud, "Grit")).to_have_text("1")
    expect(cards(maud)).to_have_count(1)

    expect(notes).to_be_focused()
    maud.keyboard.type("way")
    expect(notes).to_have_value("The doorway is trapped")


def test_a_note_is_saved_when_the_page_is_left_in_mid_sentence(group, maud):
    copy = group.open_sheet(group.gm, "Maud")
    field(open_tab(maud, "Story"), "Notes").click()
    maud.keyboard.type("Half a thou")
    maud.goto("/")
    expect(field(copy, "Notes")).to_have_value("Half a thou")


def test_a_note_too_long_to_outlive_its_page_is_saved_when_the_page_is_hidden(group, maud):
    copy, note = group.open_sheet(group.gm, "Maud"), "я" * 15_000
    field(open_tab(maud, "Story"), "Notes").fill(note)
    maud.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    maud.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(field(copy, "Notes")).to_have_value(note)


def test_a_stale_tab_saves_its_one_field_and_no_other(group, maud):
    stale = maud.context.new_page()
    stale.route_web_socket("**/live/*", lambda socket: None)
    stale.goto(f"{sheet_url(maud)}edit/")
    copy = group.open_editor("Maud")
    type_in(copy, "Flesh", 3)
    expect(field(stale, "Flesh")).to_have_value("4")

    type_in(stale, "Name", "Maud the Bold")

    for page in (stale, copy):
        expect(field(page, "Name")).to_have_value("Maud the Bold")
        expect(field(page, "Flesh")).to_have_value("3")


@pytest.mark.parametrize(("choice", "kept"), [("Keep mine", "Mine"), ("Use theirs", "A\nB")])
def test_two_edits_of_one_field_show_a_conflict_with_both_texts(group, maud, choice, kept):
    copy = group.open_sheet(group.gm, "Maud")
    field(open_tab(maud, "Story"), "Notes").fill("Mine")
    type_in(copy, "Notes", "A\nB")
    field(maud, "Notes").blur()

    expect(maud.get_by_role("alert")).to_contain_text("AB")
    expect(field(maud, "Notes")).to_have_value("Mine")
    button(maud, choice).click()
    for page in (maud, copy):
        expect(field(page, "Notes")).to_have_value(kept)
    expect(maud.get_by_role("alert")).to_have_count(0)


def test_a_device_that_was_offline_catches_up_and_loses_no_typing(group, maud, console_errors):
    copy = group.open_sheet(group.gm, "Maud")
    maud.context.set_offline(True)
    expect(maud.get_by_text("Offline")).to_be_visible()
    field(open_tab(maud, "Story"), "Notes").fill("Written in the tunnel")
    field(maud, "Notes").blur()
    expect(maud.get_by_text("No answer yet")).to_be_visible()
    group.server.load_dice(1, 2, 3)
    for sides in (6, 8, 10):
        roll_formula(group.gm, f"d{sides}")
    expect(cards(maud)).to_have_count(0)

    maud.context.set_offline(False)

    expect(cards(connected(maud)).locator(".total")).to_have_text(["3", "2", "1"])
    expect(maud.get_by_role("alert")).to_have_count(0)
    expect(field(copy, "Notes")).to_have_value("Written in the tunnel")
    console_errors.clear()


def test_a_line_that_dies_in_silence_is_noticed_and_replaced(group, maud):
    sleeper = maud.context.new_page()
    sleeper.clock.install()
    dead = []

    def first_one_dies(socket):
        if dead:
            socket.connect_to_server()
        else:
            dead.append(socket.send(" "))

    sleeper.route_web_socket("**/live/*", first_one_dies)
    sleeper.goto(maud.url)
    connected(sleeper)
    roll_formula(group.gm, "d20")
    expect(cards(maud)).to_have_count(1)
    expect(cards(sleeper)).to_have_count(0)

    sleeper.clock.run_for(40_000)
    expect(cards(sleeper)).to_have_count(1)


def test_times_are_shown_in_the_readers_zone(group, maud, phone):
    roll_formula(group.gm, "d20")
    nepal = phone(
        timezone_id="Asia/Kathmandu", locale="en-GB", storage_state=maud.context.storage_state()
    )
    nepal.goto(maud.url)
    time = latest(connected(nepal)).locator("time")
    hours, minutes = map(int, time.get_attribute("datetime")[11:16].split(":"))
    there = (hours * 60 + minutes + 5 * 60 + 45) % (24 * 60)
    expect(time).to_contain_text(f"{there // 60:02}:{there % 60:02}")
