from playwright.sync_api import expect

from tests.browser.asking import ask_for
from tests.browser.group import (
    button,
    cards,
    dialog,
    editing,
    field,
    latest,
    open_roll,
    roll_formula,
    tap,
    type_in,
)


def test_a_reading_is_rolled_with_one_tap_and_the_modifier_that_was_set(group, maud):
    with editing(maud):
        type_in(maud, "Strength", 16)
    maud.locator("#roll [data-step='1']").click()

    roll_formula(maud, "d20+2 vs 15 str")
    expect(button(maud, "d20+2 vs 15 # str Only a label")).to_be_in_viewport()
    expect(cards(maud)).to_have_count(0)
    group.server.load_dice(10)
    tap(maud, "d20+2 + str vs 15 Add it to the roll")

    expect(maud.get_by_role("alert")).to_have_count(0)
    for page in (maud, group.gm):
        expect(latest(page)).to_contain_text("10 + 2 + 2 STR + 1 Situation = 15, needed 15")
        expect(latest(page)).to_contain_text("Success")
    expect(open_roll(maud)).to_contain_text("55%")


def test_a_reading_of_the_gms_request_is_sent_by_the_button_that_was_chosen(group, maud):
    ask_for(group.gm, "dice")
    field(dialog(group.gm), "Formula").fill("d20 < dex")
    tap(dialog(group.gm), "Roll for them")
    group.server.load_dice(10)

    tap(dialog(group.gm), "A total of DEX score or less", exact=False)

    expect(dialog(group.gm)).to_be_hidden()
    expect(latest(maud)).to_contain_text("1d20 ≤ DEX score 10, needed 10 or less")
