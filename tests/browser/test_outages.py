"""Pages that stay open while a server or its database goes away."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.group import (
    button,
    cards,
    connected,
    enter,
    roll_formula,
)

# What Chromium and htmx say of a connection that failed.
OUTAGE = re.compile(r"WebSocket|ERR_CONNECTION|ERR_EMPTY|503|htmx:(sendError|afterRequest)")


@pytest.fixture
def open_sheet(game, desktop, console_errors):
    def open_as(role, url=None):
        person, page = game.person(role, url), desktop()
        session = {"name": "sessionid", "value": person.cookies["sessionid"]}
        page.context.add_cookies([{**session, "url": game.server.url}])
        page.goto(person.table)
        page.evaluate("window.neverReloaded = true")
        return connected(page)

    yield open_as
    console_errors[:] = [error for error in console_errors if not OUTAGE.search(error)]


def assert_shows_every_roll(page, game):
    saved = [f"roll-{roll}" for roll in reversed(game.saved_rolls())]
    expect(cards(page)).to_have_count(len(saved))
    assert [card.get_attribute("id") for card in cards(page).all()] == saved
    expect(page.locator("#offline")).to_be_hidden()
    assert page.evaluate("window.neverReloaded")


def test_a_page_outlives_a_killed_server(game, open_sheet):
    page = open_sheet("player")
    roll_formula(page, "1d6")
    game.server.kill()
    expect(page.locator("#offline")).to_be_visible()
    game.server.start()
    game.person("teammate").roll()
    roll_formula(page, "1d8")
    assert len(game.saved_rolls()) == 3
    assert_shows_every_roll(page, game)


def test_one_page_too_many_says_why_and_comes_alive_when_another_closes(game, open_sheet):
    game.server.stop()
    game.server.environment["BOXCARS_PAGES_PER_PERSON"] = "1"
    game.server.start()
    first = open_sheet("player")
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.locator("#offline")).to_contain_text("Close one to use this")
    first.close()
    expect(connected(second).locator("#offline")).to_be_hidden()


@pytest.mark.postgres
def test_pages_miss_nothing_when_their_process_stops_and_play_goes_on(game, open_sheet):
    other = game.another_server()
    cut_off, unharmed = open_sheet("player"), open_sheet("teammate", other.url)
    game.server.kill()
    expect(cut_off.locator("#offline")).to_be_visible()
    for formula in ("1d4", "1d6", "1d8"):
        roll_formula(unharmed, formula)
    game.server.start()
    assert len(game.saved_rolls()) == 3
    assert_shows_every_roll(cut_off, game)


@pytest.mark.postgres
def test_pages_on_two_processes_miss_nothing_when_postgres_restarts(game, open_sheet):
    roller, watcher = open_sheet("player"), open_sheet("gm", game.another_server().url)
    roll_formula(roller, "1d4")
    game.cluster.crash()
    roller.clock.install()
    enter(roller, "Dice", "1d6")
    expect(roller.get_by_text("The database is not answering")).to_be_visible()
    roller.clock.fast_forward(16_000)
    button(roller, "Discard: Roll the formula 1d6").click()
    game.cluster.start()
    roll_formula(roller, "1d8")
    assert len(game.saved_rolls()) == 2
    for page in (roller, watcher):
        assert_shows_every_roll(page, game)
