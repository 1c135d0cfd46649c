"""Finding one thing on the long page of rules."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.group import TABLE, field

RULES = f"{TABLE}rules/"


@pytest.fixture
def reader(group):
    group.gm.set_viewport_size({"width": 360, "height": 640})
    group.gm.goto(RULES)
    return group.gm


def contents(page):
    return page.get_by_role("navigation", name="On this page")


def assert_just_under_the_contents(page, anchor):
    expect(page.locator(anchor)).to_be_in_viewport()
    bar = contents(page).bounding_box()
    assert 0 <= page.locator(anchor).bounding_box()["y"] - bar["y"] - bar["height"] < 44


def test_a_skill_is_two_taps_from_anywhere(reader):
    reader.goto(f"{RULES}#credits")
    expect(contents(reader)).to_be_in_viewport(ratio=1)
    contents(reader).get_by_text("Contents").click()
    assert not Axe().run(reader).violations_count
    climb = contents(reader).get_by_role("link", name="Climb")
    expect(climb).to_be_in_viewport(ratio=1)
    climb.click()
    expect(climb).to_be_hidden()
    assert_just_under_the_contents(reader, "#skill-climb")


def test_find_goes_to_an_item_and_opens_a_class_table(reader):
    find = field(reader, "Find in the rules")
    find.fill("CHAIN")
    assert not Axe().run(reader).violations_count
    contents(reader).get_by_role("link", name="Chain Items").click()
    expect(find).to_have_value("")
    assert_just_under_the_contents(reader, "#item-chain")

    find.fill("fighter")
    find.press("Enter")
    expect(reader.get_by_role("region", name="Fighter by level")).to_be_in_viewport()

    find.fill("xyzzy")
    expect(contents(reader).get_by_role("status")).to_contain_text("Nothing here has that name")
    find.press("Escape")
    expect(contents(reader).get_by_role("status")).to_be_hidden()


def test_a_wide_screen_keeps_the_contents_beside_the_text(reader):
    reader.set_viewport_size({"width": 1280, "height": 800})
    contents(reader).get_by_role("link", name="Items").click()
    heading = reader.get_by_role("heading", name="Items")
    expect(heading).to_be_in_viewport()
    expect(contents(reader).get_by_role("link", name="Odds")).to_be_in_viewport()
    side = contents(reader).bounding_box()
    assert side["x"] + side["width"] <= heading.bounding_box()["x"]
