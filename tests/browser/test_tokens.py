import httpx
from playwright.sync_api import expect

from tests.browser.group import button
from tests.browser.test_every_page import inspect

NAME = "W" * 40


def make_token(page):
    page.get_by_text("Make a token").click()
    page.get_by_label("What it is for").fill(NAME)
    button(page, "Make token").click()


def test_a_token_is_made_shown_once_and_revoked(group, maud):
    maud.goto("/account/")
    make_token(maud)
    shown = maud.get_by_label("New token")
    bearer = {"Authorization": f"Bearer {shown.input_value()}"}

    def status():
        address = f"{group.server.url}/api/v1/campaigns"
        return httpx.get(address, headers=bearer, trust_env=False).status_code

    assert status() == 200
    inspect(maud)
    # This browser fetches the page again for Back. Others keep it as it was after this event.
    maud.evaluate("dispatchEvent(new Event('pagehide'))")
    expect(shown).to_have_count(0)
    maud.goto("/")
    for come_back in (maud.go_back, maud.reload):
        come_back()
        expect(maud.get_by_text("used in the last hour")).to_be_visible()
        expect(shown).to_have_count(0)

    make_token(maud)
    expect(maud.get_by_text("You already have a token")).to_be_visible()
    maud.locator("summary", has_text=NAME).click()
    inspect(maud)
    button(maud, "Revoke this token").click()
    expect(maud.get_by_text("is revoked")).to_be_visible()
    assert status() == 401


def test_a_name_can_be_saved_from_the_page_that_refused_a_token(maud):
    maud.goto("/account/")
    maud.get_by_text("Make a token").click()
    maud.get_by_label("What it is for").fill(" ")
    button(maud, "Make token").click()
    expect(maud.get_by_text("This field is required")).to_be_visible()
    maud.wait_for_load_state()
    button(maud, "Save name").click()
    expect(maud.get_by_text("Your name is saved")).to_be_visible()
