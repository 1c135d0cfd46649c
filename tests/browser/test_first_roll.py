import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAN_NAME
from tests.browser.group import (
    TABLE,
    Group,
    button,
    cards,
    connected,
    editing,
    editor_beside,
    field,
    latest,
    open_roll,
    roll_formula,
    tap,
    type_in,
)


@pytest.mark.parametrize(
    ("system", "skill", "face", "sum_shown", "parts"),
    [
        ("x-in-6", "Climb", 2, "2 − 1 Str = 1, needed 1 or less", "Strength − 1"),
        ("trained", "Open", 9, "9 + 6 = 15", "Trained + 5 Strength + 1"),
    ],
)
def test_from_the_first_start_to_a_roll_that_all_three_see(
    idle_server, desktop, phone, system, skill, face, sum_shown, parts
):
    # Over plain HTTP from a name that is not localhost, as phones on a LAN have it.
    idle_server.start()
    idle_server.stop()
    idle_server.environment["BOXCARS_URL"] = f"http://{LAN_NAME}:{idle_server.port}"
    idle_server.start()
    group = Group.gather(idle_server, system, desktop())
    maud, odo = group.seat(phone(), "Bea", "Maud"), group.seat(phone(), "Cal", "Odo")
    assert not maud.evaluate("isSecureContext")
    with editing(maud):
        type_in(maud, "Strength", 13)

    idle_server.load_dice(face)
    tap(maud, f"Roll {skill}")

    # Someone else's roll passes under a phone's dock, and its card is in the feed.
    expect(odo.locator("#ticker")).to_contain_text(f"Maud {skill}")
    expect(odo.locator("#ticker")).to_be_in_viewport()
    button(odo, "Feed").click()
    for page in (maud, odo, group.gm):
        expect(cards(page)).to_have_count(1)
        expect(latest(page)).to_be_in_viewport()
        expect(latest(page)).to_contain_text(f"Maud {skill}")
        expect(latest(page)).to_contain_text(sum_shown)
    group.gm.get_by_role("link", name="History", exact=True).click()
    expect(group.gm.get_by_role("article").first).to_contain_text(sum_shown)
    expect(open_roll(odo)).to_contain_text(parts)


def test_derived_numbers_follow_an_edit_on_every_open_copy(gather, phone):
    group = gather("x-in-6")
    maud = group.seat(phone(), "Bea", "Maud", raising=["Climb"])
    copy = group.open_sheet(group.gm, "Maud")
    editor = editor_beside(maud)

    type_in(editor, "Strength", 16)

    expect(editor.locator(".scores")).to_contain_text("STR +2")
    for page in (maud, copy):
        expect(page.locator("#attributes")).to_contain_text("STR +2 16")
        expect(button(page, "Roll Climb")).to_contain_text("4 in 6")
    expect(button(group.gm, "4 in 6: ask Maud for Climb")).to_be_visible()


def test_the_odds_follow_the_stepper_which_resets_after_the_roll(group, maud):
    easier = maud.locator("#roll").get_by_role("button", name="easier")
    easier.click()
    easier.click()
    expect(button(maud, "Roll Swim")).to_contain_text("3 in 6")

    group.server.load_dice(3)
    tap(maud, "Roll Swim")

    expect(latest(maud)).to_contain_text("3 − 2 Situation = 1, needed 1 or less")
    expect(field(maud, "Situational modifier")).to_have_value("0")
    expect(button(maud, "Roll Swim")).to_contain_text("1 in 6")


def test_a_formula_is_shown_as_understood_or_refused_in_place(group):
    group.server.load_dice(1, 4, 5, 6)
    roll_formula(group.gm, "/r 4D6kh3 +1 # <b>Might</b>")
    expect(latest(group.gm)).to_contain_text("<b>Might</b> 4 + 5 + 6 (dropped 1) + 1 = 16")

    roll_formula(group.gm, "1d6 1d8")
    expect(group.gm.get_by_role("alert")).to_contain_text("1d6 + 1d8")
    expect(field(group.gm, "Dice")).to_have_value("1d6 1d8")
    expect(cards(group.gm)).to_have_count(1)
    expect(open_roll(group.gm)).to_contain_text("4d6kh3 + 1")


def test_someone_who_plays_alone_lands_on_their_sheet(gather):
    gm = gather("trained").gm
    tap(gm, "Play alone")
    button(gm, "Make a random one").click()
    expect(button(gm, "Roll Spot")).to_be_visible()

    gm.goto(TABLE)
    tap(connected(gm), "Roll Spot")
    tap(latest(gm), "Spend a Skill Point", exact=False)
    expect(latest(gm)).to_contain_text("Skill Point =")


def test_a_turn_can_be_played_by_keyboard_alone(gather, desktop):
    group = gather("trained")
    odo = group.seat(desktop(), "Cal", "Odo")
    group.server.load_dice(9, 4, 2)

    odo.keyboard.press("/")
    odo.keyboard.type("ope")
    odo.keyboard.press("Enter")
    expect(button(odo, "Roll Open")).to_be_focused()
    odo.keyboard.press("Enter")
    expect(latest(odo)).to_contain_text("= 14")
    expect(button(odo, "Roll Open")).to_be_focused()

    odo.keyboard.press("r")
    expect(odo.get_by_role("button", name="Spend a Skill Point")).to_be_focused()
    odo.keyboard.press("Enter")
    expect(latest(odo)).to_contain_text("= 18")
    expect(latest(odo)).to_be_focused()

    odo.keyboard.press("d")
    odo.keyboard.type("d6\n")
    expect(latest(odo)).to_contain_text("Odo 1d6 2")
    expect(odo.locator("#announcer p")).to_have_count(3)
