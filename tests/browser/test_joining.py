import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import LAN_NAME
from tests.browser.group import (
    go_to,
)

TABLE = re.compile(r"/c/the-keep/")


@pytest.fixture
def gm(idle_server, desktop):
    """The host, on a new campaign's People page, over plain HTTP as on a LAN."""
    idle_server.start()
    idle_server.stop()
    idle_server.environment["BOXCARS_URL"] = f"http://{LAN_NAME}:{idle_server.port}"
    idle_server.start()
    page = desktop()
    page.goto(idle_server.host_link)
    page.get_by_label("Your name").fill("Ada")
    expect(page.get_by_label("Username")).to_have_value("ada")
    page.get_by_role("button", name="Create my account").click()
    page.get_by_label("Campaign name").fill("The Keep")
    page.get_by_role("button", name="Create campaign").click()
    page.get_by_role("link", name="People", exact=True).click()
    return page


def open_invitation(gm, page):
    page.goto(gm.get_by_role("textbox", name="Invitation link").input_value())
    return page


def join(gm, page, name):
    open_invitation(gm, page).get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join").dblclick()
    expect(page).to_have_url(TABLE)
    expect(gm.get_by_role("listitem").filter(has_text=name)).to_have_count(1)
    return page


def assert_usable(page):
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


def test_the_invitation_can_be_copied_over_plain_http(gm):
    assert not gm.evaluate("isSecureContext")
    link = gm.get_by_role("textbox", name="Invitation link").input_value()
    gm.get_by_role("button", name="Copy").click()
    expect(gm.get_by_role("status")).to_have_text("Copied.")
    assert_usable(gm)

    gm.get_by_role("link", name="All campaigns").click()
    assert_usable(gm)
    gm.get_by_text("Start a campaign").click()
    gm.get_by_label("Campaign name").press("ControlOrMeta+v")
    expect(gm.get_by_label("Campaign name")).to_have_value(link)


def test_a_player_who_lost_their_cookie_is_let_back_in_with_one_tap(gm, phone):
    join(gm, phone(), "Maud").close()
    again = open_invitation(gm, phone())
    assert_usable(again)
    again.get_by_role("link", name="I'm already at this table").click()
    again.get_by_role("button", name="Maud").click()
    code = again.locator(".claim-code").inner_text()
    assert_usable(again)

    expect(gm.get_by_text(f"Their number is {code}")).to_be_visible()
    gm.get_by_role("button", name="Approve Maud").click()
    expect(again).to_have_url(TABLE)
    expect(gm.get_by_role("button", name="Approve Maud")).to_have_count(0)


def test_a_device_is_added_to_a_seat_and_the_lost_one_is_cut_off(gm, phone):
    lost = join(gm, phone(), "Maud")
    new = open_invitation(gm, phone())
    new.get_by_role("link", name="I'm already at this table").click()
    new.get_by_role("button", name="Maud").click()
    gm.get_by_role("button", name="Approve Maud").click()
    for page in (new, lost):
        expect(page.get_by_role("heading", name="Welcome to The Keep")).to_be_visible()

    devices = gm.get_by_role("list", name="Devices of Maud").get_by_role("listitem")
    expect(devices).to_have_count(2)
    assert_usable(gm)
    devices.filter(has_text="joined with").get_by_text("Cut off…").click()
    gm.get_by_role("button", name="Cut off this device").dblclick()
    expect(lost.get_by_role("heading", name="This device was cut off")).to_be_visible()
    assert_usable(lost)

    go_to(new, "People")
    new.get_by_role("link", name="Leave the table…").click()
    assert_usable(new)
    new.get_by_role("button", name="Leave the table").click()
    expect(new.get_by_role("status")).to_have_text("You have left The Keep.")
    expect(gm.get_by_role("listitem").filter(has_text="Maud")).to_contain_text("Has left")


def test_a_player_opens_their_seat_on_a_second_device(gm, phone, desktop):
    first = join(gm, phone(), "Maud")
    first.get_by_role("link", name="All campaigns").click()
    first.get_by_role("link", name="Account").click()
    assert_usable(first)
    first.get_by_role("button", name="Open on another device").click()

    first.get_by_role("link", name="Back to your campaigns").click()
    first.go_back()

    second = desktop()
    second.goto(first.get_by_role("textbox", name="Sign-in link").input_value())
    second.get_by_role("button", name="Sign in").dblclick()
    expect(second.get_by_text("Playing as Maud")).to_be_visible()


def test_a_removed_player_loses_the_page_they_had_open(gm, phone):
    maud = join(gm, phone(), "Maud")
    go_to(maud, "People")
    gm.get_by_text("Change seat of Maud").click()
    gm.get_by_role("button", name="Remove Maud").click()
    expect(maud.get_by_role("heading", name="The GM removed you from this table")).to_be_visible()


def test_the_admin_site_works_under_the_content_policy(gm):
    gm.get_by_role("link", name="your account").click()
    gm.get_by_role("link", name="admin site").click()
    gm.get_by_role("link", name="Users").click()
    gm.get_by_role("link", name="ada", exact=True).click()
    expect(gm.get_by_role("button", name="Choose all user permissions")).to_be_visible()
