from playwright.sync_api import expect

from tests.browser.group import (
    TABLE,
    button,
    cards,
    connected,
    editing,
    enter,
    field,
    open_tab,
    roll_formula,
    settled,
    tap,
    type_in,
)
from tests.browser.test_every_page import inspect

NOTE = "A note for the history"
HISTORY = f"{TABLE}history/"


def feed_lines(page):
    return page.get_by_role("log").locator(".feed-line")


def test_a_note_passes_on_a_phone_is_read_out_once_and_can_be_withdrawn(group, maud):
    gm = group.gm
    enter(gm, NOTE, "The door is warm")
    expect(field(gm, NOTE)).to_have_value("")
    expect(maud.locator("#ticker")).to_contain_text("The door is warm")
    for page in (settled(gm), maud):
        expect(page.locator("#announcer p")).to_have_text(["The door is warm. Ada"])
    maud.reload()
    button(connected(maud), "Feed").click()
    expect(feed_lines(maud)).to_be_visible()
    inspect(gm)

    tap(gm, "Withdraw the note")
    expect(feed_lines(maud)).to_have_count(0)
    expect(maud.locator("#ticker")).to_be_empty()


def test_a_players_note_follows_who_sees_it(group, maud):
    field(maud, "Who sees it").select_option("private")
    enter(open_tab(maud, "Story"), NOTE, "I keep the key")
    expect(feed_lines(group.gm)).to_contain_text("I keep the key Bea · the writer and the GM")


def test_the_history_takes_a_note_and_a_link_opens_its_fold(group, maud):
    with editing(maud):
        type_in(maud, "Strength", 14)
    maud.goto(HISTORY)
    field(maud, NOTE).fill("Maud lifts weights")
    field(maud, "Who sees the note").select_option("gm")
    button(maud, "Add the note").click()
    expect(maud.get_by_role("article").first).to_contain_text("GM only")

    gm = group.gm
    gm.goto(HISTORY)
    edit = gm.locator(".fold article", has_text="10 → 14")
    expect(edit).to_be_hidden()
    gm.goto(f"{HISTORY}?#{edit.get_attribute('id')}")
    expect(edit).to_be_in_viewport()
    expect(gm.locator(":target")).to_contain_text("Strength")
    inspect(gm)


def test_the_gms_own_roll_is_not_pinned_on_a_wide_screen(group, maud):
    roll_formula(group.gm, "d6")
    roll_formula(maud, "d8")
    expect(cards(group.gm)).to_have_count(2)
    expect(cards(group.gm).first).to_contain_text("Maud")
    expect(cards(group.gm).last).to_have_css("position", "relative")
