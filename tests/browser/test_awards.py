"""Awarding XP and coins from the GM's screen."""

from playwright.sync_api import expect

from tests.browser.group import dialog, field
from tests.browser.test_every_page import inspect
from tests.browser.thumbs import Thumb


def test_a_split_is_three_taps_and_says_first_who_gets_the_odd_one(group, maud, phone):
    odo, gm = group.seat(phone(), "Cal", "Odo"), group.screen_on(phone)
    thumb = Thumb(gm)
    thumb.tap("Award")
    expect(field(gm, "XP")).to_be_focused()
    gm.keyboard.type("4,001")
    field(gm, "Silver").fill("50")
    thumb.tap("Split", "radio")
    shares = dialog(gm).get_by_role("status")
    expect(shares).to_have_text("2,000 XP each, and 1 more for Maud.25 Silver each.")
    inspect(gm)
    assert thumb.tap("Give the award").taps() == 3
    expect(dialog(gm)).to_be_hidden()
    expect(maud.locator("#experience")).to_contain_text("2,001")
    expect(odo.locator("#experience")).to_contain_text("2,000")
    expect(maud.get_by_role("log")).to_contain_text("4,001 XP and 50 Silver, split between")
    expect(maud.get_by_text("Enough XP for level 2")).to_be_visible()
