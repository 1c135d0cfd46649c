"""A refusal says why, where its reader is, and loses nothing that was typed."""

from playwright.sync_api import expect

from tests.browser.group import (
    button,
    cards,
    dialog,
    enter,
    field,
    key_in,
    open_beside,
    open_editor,
    reading,
    settled,
    tap,
    type_in,
)
from tests.browser.lines import slow


def test_a_refused_number_gives_way_to_what_the_sheet_holds(maud):
    sheet = open_beside(maud, maud.url)
    type_in(open_editor(maud), "Flesh", 12)
    expect(maud.get_by_role("alert")).to_contain_text("Flesh 12")
    expect(field(maud, "Flesh")).to_have_value("4")
    key_in(sheet, "Damage", 6)
    expect(field(maud, "Flesh")).to_have_value("2")
    type_in(maud, "Grit", 1)
    expect(maud.get_by_role("alert")).to_have_count(0)


def test_refused_text_stays_marked_and_explained_until_it_is_put_right(maud):
    field(open_editor(maud), "New formula's name").fill("Axe")
    enter(maud, "New formula", "d6")
    type_in(maud, "Axe: formula", "d6 +")
    tap(maud, "Silver: one more")
    expect(field(maud, "Axe: formula")).to_have_value("d6 +")
    expect(field(maud, "Axe: formula")).to_have_attribute("aria-invalid", "true")
    expect(maud.get_by_role("alert")).to_have_count(1)
    type_in(maud, "Axe: formula", "d6 + 1")
    expect(maud.locator(".refusal, [aria-invalid]")).to_have_count(0)


def test_a_refusal_brings_back_what_was_typed_or_else_names_it(maud):
    enter(open_editor(maud), "New formula's name", "Axe")
    enter(maud, "New formula", "d6 +")
    expect(maud.get_by_role("alert")).to_be_visible()
    expect(field(maud, "New formula's name")).to_have_value("Axe")
    with slow(maud):
        field(maud, "New formula").press("Enter")
        field(maud, "New formula's name").fill("Bow")
    expect(maud.get_by_role("alert")).to_contain_text("Not done: Add formula Axe d6 +")
    expect(field(maud, "New formula's name")).to_have_value("Bow")


def test_a_dialog_closes_at_once_and_comes_back_if_it_is_refused(maud):
    tap(maud, "Roll First Aid")
    with slow(maud):
        button(dialog(maud), "Roll").click()
        expect(dialog(maud)).to_be_hidden()
    expect(dialog(maud).get_by_role("alert")).to_contain_text("needs its patient named")


def test_a_refusal_moves_nothing_so_the_next_tap_lands(maud):
    field(open_editor(maud), "Flesh").evaluate("field => field.scrollIntoView()")
    below = button(maud, "Level up to 2")
    expect(below).to_be_in_viewport()
    before = below.bounding_box()
    type_in(maud, "Flesh", 12)
    expect(maud.get_by_role("alert")).to_be_visible()
    assert below.bounding_box() == before
    field(maud, "Flesh").fill("3")
    below.click()
    expect(dialog(settled(maud))).to_be_visible()
    expect(field(maud, "Flesh")).to_have_value("3")


def test_an_amount_that_is_refused_is_explained_though_the_keypad_has_closed(maud):
    skill = button(maud, "Roll Navigation")
    before = skill.bounding_box()
    key_in(maud, "Damage", "lots")
    expect(maud.get_by_role("alert")).to_contain_text("Damage lots")
    expect(maud.get_by_role("alert")).to_be_in_viewport()
    assert skill.bounding_box() == before
    tap(maud, "Roll Navigation")
    expect(cards(maud)).to_have_count(1)
    expect(reading(maud, "Grit")).to_have_text("4")


def test_a_late_refusal_comes_to_the_reader_and_does_not_scroll_the_page(maud):
    with slow(open_editor(maud)):
        field(maud, "New formula's name").fill("Axe")
        enter(maud, "New formula", "d6 +")
        maud.evaluate("scrollTo(0, 0)")
    expect(maud.locator("#dock").get_by_role("alert")).to_contain_text("Add formula Axe")
    assert maud.evaluate("scrollY") == 0
