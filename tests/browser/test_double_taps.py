"""A second tap on one spot counts only where it can have been meant."""

import pytest
from playwright.sync_api import expect

from tests.browser.group import (
    button,
    cards,
    close_editor,
    dialog,
    field,
    open_editor,
    open_keypad,
    open_menu,
    open_tab,
    reading,
    settled,
    tap,
)


def tap_twice(page, control, milliseconds):
    """On one spot, whatever is there by the second time."""
    control.scroll_into_view_if_needed()
    expect(control).not_to_contain_class("unready")
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    page.wait_for_timeout(milliseconds)
    page.mouse.click(*spot)
    settled(page)


def test_each_quick_tap_on_a_digit_counts(maud):
    keypad = open_keypad(maud, "XP")
    for _ in range(4):
        button(keypad, "1").click()
        maud.wait_for_timeout(100)
    tap(keypad, "Gain")
    expect(maud.locator("#experience")).to_contain_text("1,111")


def test_each_quick_tap_on_a_stepper_counts(maud):
    open_editor(maud)
    for _ in range(4):
        button(maud, "Silver: one more").click()
        maud.wait_for_timeout(100)
    expect(field(settled(maud), "Silver: now")).to_have_value("4")


@pytest.mark.parametrize("where", ["Screen", "People"])
def test_a_second_tap_on_approve_does_not_answer_the_next_request(group, maud, phone, where):
    strangers = [phone(), phone()]
    group.seat(phone(), "Cal", "Odo")
    for page, name in zip(strangers, ("Bea", "Cal"), strict=True):
        page.goto(f"{group.invitation}again/")
        page.get_by_role("button", name=name).click()
    group.gm.get_by_role("link", name=where).click()
    expect(button(group.gm, "Approve Cal")).to_be_visible()

    tap_twice(group.gm, button(group.gm, "Approve Bea"), 450)

    expect(button(strangers[0], "Roll Climb")).to_be_visible()
    expect(button(group.gm, "Approve Cal")).to_be_visible()


def test_a_second_tap_spends_no_second_point_and_gains_no_second_level(gather, phone):
    group = gather("trained")
    maud = group.seat(phone(), "Bea", "Maud")
    tap(maud, "Roll Climb")
    tap(group.gm, "Ask for Search")
    tap(dialog(group.gm), "Ask")
    tap(maud.locator("#prompts"), "Roll", exact=False)
    expect(cards(maud)).to_have_count(2)

    tap_twice(maud, maud.get_by_role("button", name="Spend a Skill Point").first, 450)
    tap(open_tab(maud, "Story"), "Level up to 2")
    tap_twice(maud, button(dialog(maud), "Level up"), 450)

    expect(maud.locator("#points")).to_contain_text("2 / 3")
    expect(button(maud, "Level up to 3")).to_be_visible()


def test_a_double_tap_on_damage_deals_a_typed_amount_once(maud):
    field(open_keypad(maud), "Amount").fill("2")
    tap_twice(maud, button(maud, "Damage"), 100)
    expect(reading(maud, "Grit")).to_have_text("2")
    # The keypad has closed by the second tap, which presses nothing that it covered.
    expect(maud.get_by_role("tab", selected=True)).to_have_text("Skills")
    expect(field(maud, "Situational modifier")).to_have_value("0")
    expect(cards(maud)).to_have_count(0)


def test_a_double_tap_on_the_menu_does_not_follow_its_first_link(maud):
    tap_twice(maud, button(maud, "Menu"), 150)
    maud.wait_for_timeout(500)
    expect(maud.get_by_role("link", name="Edit the sheet")).to_be_visible()


def test_the_tap_that_closes_the_menu_does_not_roll_what_it_lands_on(maud):
    skill = button(maud, "Roll Bushcraft").bounding_box()
    menu = open_menu(maud)
    maud.touchscreen.tap(skill["x"] + 10, skill["y"] + 10)
    expect(menu).to_be_hidden()
    maud.wait_for_timeout(500)
    tap(maud, "Roll Climb")
    expect(cards(maud).locator(".what")).to_have_text(["Climb"])


def test_a_double_tap_on_a_refusal_does_not_press_what_it_covered(maud):
    tap(open_editor(maud), "Lower Climb")
    covered = button(maud, "Raise First Aid")
    expect(maud.locator(".passing")).to_be_visible()
    tap_twice(maud, covered, 150)
    expect(maud.locator(".passing")).to_have_count(0)
    expect(button(close_editor(maud), "Roll First Aid")).to_contain_text("Rank 1")
