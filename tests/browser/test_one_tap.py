"""One tap is one action, whatever the line does."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.group import (
    add_gear,
    button,
    cards,
    connected,
    dialog,
    editing,
    editor_beside,
    enter,
    field,
    go_to,
    key_in,
    latest,
    open_beside,
    open_editor,
    open_menu,
    open_tab,
    press,
    reading,
    roll_formula,
    settled,
    tap,
    type_in,
)
from tests.browser.lines import answers_lost, first_answer_lost, slow, unreachable

LOST = re.compile("ERR_FAILED")


@pytest.fixture(autouse=True)
def lost_requests_are_expected(console_errors):
    yield
    console_errors[:] = [error for error in console_errors if not LOST.search(error)]


@pytest.fixture
def copy(group, maud):
    """The GM's view of Maud's sheet, which shows what the server holds."""
    return group.open_sheet(group.gm, "Maud")


def gear(page):
    return page.locator("[data-keypad=gear]")


def test_a_tap_that_waits_its_turn_sends_what_the_page_held_when_it_was_made(group, maud):
    with slow(maud):
        button(maud, "Roll Climb").click()
        field(maud, "Who sees it").select_option("gm")
        maud.locator("#roll").get_by_role("button", name="easier").click()
        button(maud, "Roll Tinker").click()
        field(maud, "Who sees it").select_option("everyone")
        button(maud, "Roll Swim").click()
        expect(maud.locator("#outbox")).to_have_text(
            "Sending: Roll Climb, Roll Tinker +1, Roll Swim"
        )

    expect(cards(group.gm)).to_have_text(
        [
            re.compile(r"Swim(?!.*(Situation|GM))", re.S),
            re.compile(r"Tinker.*1 Situation.*GM only", re.S),
            re.compile(r"Climb(?!.*(Situation|GM))", re.S),
        ]
    )


def test_gestures_made_on_a_slow_line_all_count_in_order(group, maud, copy):
    editor = editor_beside(maud)
    type_in(editor, "Maximum Grit", 20)
    with slow(maud):
        for amount in (5, 7):
            key_in(maud, "Damage", amount)
        for formula in ("d4", "d6", "d8"):
            enter(open_tab(maud, "Dice"), "Dice", formula)
        for name in ("Rope", "Chalk"):
            add_gear(maud, name)
    with slow(editor):
        for _ in range(2):
            button(editor, "Raise Climb").click()

    for page in (maud, copy):
        expect(reading(page, "Grit")).to_have_text("8")
        expect(cards(page).locator(".what")).to_have_text(["1d8", "1d6", "1d4"])
        expect(gear(page)).to_have_count(2)
        expect(button(open_tab(page, "Skills"), "Roll Climb")).to_contain_text("Rank 3")


def test_a_gesture_whose_answer_is_lost_is_sent_again_unasked_and_happens_once(group, maud, copy):
    with editing(maud):
        enter(maud, "New counter", "Arrows")
        with first_answer_lost(settled(maud)):
            button(maud, "Arrows: one more").click()
            enter(maud, "Arrows: now", "+10")
        expect(maud.get_by_role("alert")).to_have_count(0)
    group.server.load_dice(5, 1)
    with first_answer_lost(maud):
        key_in(maud, "Damage")
        add_gear(maud, "Rope")
        key_in(maud, "Gain", 100, of="Arrows")
        press(button(open_tab(maud, "Story"), "Level up to 2"))
        press(button(dialog(maud), "Roll and level up"))
        press(button(open_tab(maud, "Skills"), "Roll Climb"))

    for page in (maud, copy):
        expect(cards(page)).to_have_count(2)
        expect(reading(page, "Grit")).to_have_text(str(4 - 1 + 5))
        expect(gear(page)).to_have_count(1)
        expect(reading(page, "Arrows")).to_have_text("111")
        expect(button(open_tab(page, "Story"), "Level up to 3")).to_be_visible()
    expect(maud.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("is_finished", [True, False])
def test_typing_outlives_its_page_and_is_saved_when_the_server_returns(maud, copy, is_finished):
    # A tab that is discarded gets no warning that it is going.
    maud.add_init_script(
        """for (const name of ["pagehide", "visibilitychange"])
           addEventListener(name, (event) => event.stopImmediatePropagation(), true)"""
    )
    with unreachable(open_editor(maud).context):
        field(maud, "New gear").fill("Lant")
        field(maud, "Notes").fill("The door is trapped")
        if is_finished:
            field(maud, "Notes").blur()
            expect(maud.locator("#outbox")).to_contain_text("No answer yet")
        maud.reload()
        expect(field(maud, "Notes")).to_have_value("The door is trapped")
        expect(field(maud, "New gear")).to_have_value("Lant")
        expect(maud.locator("#outbox")).to_contain_text("No answer yet. Sending: Notes")
        expect(field(copy, "Notes")).to_have_value("")
    expect(field(copy, "Notes")).to_have_value("The door is trapped")
    expect(field(settled(maud), "Notes")).not_to_contain_class("unsaved")


def test_signing_out_clears_what_was_never_saved(maud):
    with unreachable(open_editor(maud)):
        field(maud, "Notes").fill("For my eyes only")
        field(maud, "New gear").fill("Poison")
        maud.goto("/sign-out/")
    expect(maud.get_by_text("changes that are not saved yet")).to_be_visible()
    assert "For my eyes only" in maud.evaluate("JSON.stringify(localStorage)")
    button(maud, "Sign out anyway").click()
    maud.wait_for_url("**/sign-in/")
    assert not re.search("eyes|Poison", maud.evaluate("JSON.stringify(localStorage)"))


def test_the_next_item_can_be_typed_while_the_last_is_being_added(maud):
    with slow(open_editor(maud)):
        enter(maud, "New gear", "Rope")
        maud.keyboard.type("Lant")
    expect(maud.get_by_label(re.compile(": how many$"))).to_have_count(1)
    maud.keyboard.type("ern")
    expect(field(maud, "New gear")).to_have_value("Lantern")


def test_ones_own_edits_are_never_taken_for_someone_elses(group, maud):
    copy, sheet = group.open_editor("Maud"), open_beside(maud, maud.url)
    field(open_editor(maud), "New formula's name").fill("Axe")
    enter(maud, "New formula", "d6")
    for typed in ("d6+1", "d8+1"):
        enter(maud, "Axe: formula", typed)
        settled(maud)
    enter(maud, "Name", "Maud ")
    expect(field(settled(maud), "Name")).to_have_value("Maud")
    # The sheet and its editor are two tabs of one browser, and share what waits to be sent.
    with slow(maud), slow(sheet):
        for typed in ("d10+1", "d12+1"):
            enter(maud, "Axe: formula", typed)
        for typed in ("Maude ", "Maud the Bold"):
            enter(maud, "Name", typed)
        for typed in ("-1", "1"):
            enter(maud, "Grit", typed)
        key_in(sheet, "Damage")
        enter(maud, "Flesh", "2")
        key_in(sheet, "Heal")
        enter(maud, "Flesh", "1")

    expect(maud.get_by_role("alert")).to_have_count(0)
    for page in (maud, copy):
        expect(field(page, "Axe: formula")).to_have_value("1d12 + 1")
        expect(field(page, "Name")).to_have_value("Maud the Bold")
        expect(field(page, "Grit")).to_have_value("0")
        expect(field(page, "Flesh")).to_have_value("1")


@pytest.mark.parametrize(("choice", "rolls"), [("Send", 1), ("Discard", 0)])
def test_a_roll_that_has_not_got_through_stops_and_asks(group, maud, copy, choice, rolls):
    maud.clock.install()
    with unreachable(maud):
        button(maud, "Roll Climb").click()
        key_in(maud, "Damage")
        maud.clock.fast_forward(16_000)
        expect(maud.get_by_role("alert")).to_contain_text("Roll Climb has had no answer")
    expect(reading(copy, "Grit")).to_have_text("3")
    expect(cards(copy)).to_have_count(0)

    maud.reload()
    expect(maud.get_by_role("alert")).to_contain_text("Roll Climb did not get through")
    button(maud, f"{choice}: Roll Climb").click()
    roll_formula(settled(maud), "d100")
    expect(latest(copy)).to_contain_text("d100")
    expect(cards(copy)).to_have_count(1 + rolls)


def test_a_stopped_roll_that_did_get_through_asks_nothing_once_the_line_is_back(group, maud):
    maud.clock.install()
    with answers_lost(maud):
        button(maud, "Roll Climb").click()
        expect(cards(group.gm)).to_have_count(1)
        maud.clock.fast_forward(16_000)
        expect(button(maud, "Send: Roll Climb")).to_be_visible()
    expect(cards(settled(maud))).to_have_count(1)


def test_a_phone_whose_clock_is_set_back_still_rolls(maud):
    maud.clock.install()
    maud.clock.set_system_time("2020-01-01")
    button(maud, "Roll Climb").click()
    expect(cards(settled(maud))).to_have_count(1)


def test_what_waits_goes_on_from_another_page_and_never_redraws_another_sheet(group, maud, copy):
    tap(open_menu(maud), "Your characters…")
    button(dialog(maud), "Make a random one").click()
    other = maud.locator("#own a", has_text="Maud")
    expect(other).to_be_visible()
    hireling = maud.url
    other.click()
    expect(maud.get_by_role("heading", level=1)).to_have_text("Maud")
    with unreachable(maud.context):
        key_in(connected(maud), "Damage")
        maud.goto(hireling)
        expect(maud.locator("#outbox")).to_contain_text("Damage")
    expect(reading(copy, "Grit")).to_have_text("3")
    expect(settled(maud).get_by_role("heading", level=1)).not_to_have_text("Maud")


def test_a_page_goes_on_working_after_its_token_is_replaced(maud):
    maud.evaluate("document.getElementById('outbox').dataset.csrf = 'x'.repeat(64)")
    button(maud, "Roll Climb").click()
    expect(cards(settled(maud))).to_have_count(1)
    expect(maud.get_by_role("alert")).to_have_count(0)


def test_the_history_explains_a_failure_too(group, maud):
    settled(key_in(maud, "Damage"))
    gm = group.gm
    gm.get_by_role("link", name="History", exact=True).click()
    gm.get_by_text("Undo", exact=True).first.click()
    # Chromium warns when a page is left while its socket is still opening.
    with unreachable(connected(gm)):
        enter(gm.get_by_role("article").first, "Reason", "A slip")
        expect(gm.locator("#outbox")).to_contain_text("No answer yet. Sending: Undo this change")
    expect(gm.get_by_text("Undone: A slip")).to_be_visible()
    expect(reading(maud, "Grit")).to_have_text("4")
    connected(gm)


def test_a_counter_shows_its_total_after_each_change(maud):
    enter(open_editor(maud), "New counter", "Pearls")
    for typed, total in [("4,350", "4350"), ("+320", "4670"), ("+320", "4990"), ("-5.025", "=-35")]:
        type_in(maud, "Pearls: now", typed)
        expect(field(maud, "Pearls: now")).to_have_value(total)
    field(maud, "Pearls: now").click()
    maud.keyboard.type("7\n")
    expect(field(settled(maud), "Pearls: now")).to_have_value("7")


def test_people_explains_a_failure_too(group, maud, phone):
    stranger, gm = phone(), group.gm
    stranger.goto(f"{group.invitation}again/")
    stranger.get_by_role("button", name="Bea").click()
    gm.get_by_role("link", name="People").click()
    with unreachable(gm):
        button(gm, "Approve Bea").click()
        expect(gm.locator("#outbox")).to_contain_text("No answer yet. Sending: Approve Bea")
    expect(button(stranger, "Roll Climb")).to_be_visible()
    expect(button(gm, "Approve Bea")).to_have_count(0)


def test_text_in_a_conflict_can_be_amended_before_it_is_kept(maud, copy):
    field(open_tab(maud, "Story"), "Notes").fill("Mine")
    type_in(copy, "Notes", "Theirs")
    field(maud, "Notes").blur()
    expect(button(maud, "Keep mine")).to_be_visible()
    field(maud, "Notes").fill("Mine and theirs")
    button(maud, "Keep mine").click()
    expect(field(copy, "Notes")).to_have_value("Mine and theirs")


def test_another_tab_sends_what_a_closed_one_left(maud):
    closing = maud.context.new_page()
    closing.goto(maud.url)
    closing.route("**/health/", lambda route: route.abort())
    key_in(connected(closing), "Damage")
    expect(closing.locator("#outbox")).to_contain_text("No answer yet")
    closing.close()
    expect(reading(maud, "Grit")).to_have_text("3")


def test_a_change_refused_on_another_page_is_not_tried_again_from_the_sheet(maud):
    with unreachable(open_editor(maud).context):
        enter(maud, "Flesh", "-9")
        go_to(maud, "Rules")
        expect(maud.locator("#outbox")).to_contain_text("Flesh -9")
    expect(maud.get_by_role("alert")).to_contain_text("Not done: Flesh -9")
    assert maud.evaluate("kept('draft').all()") == []


def test_a_dialogs_form_can_be_sent_the_moment_that_it_opens(maud):
    maud.evaluate(
        """new MutationObserver(() => {
            const field = document.querySelector("#panel[open] [data-list]");
            if (field) Object.assign(field, { value: "Rope" }).form.requestSubmit();
        }).observe(document.getElementById("panel"), { attributeFilter: ["open"] })"""
    )
    button(open_tab(maud, "Gear"), "Add to the gear").click()
    expect(gear(maud)).to_have_count(1)
