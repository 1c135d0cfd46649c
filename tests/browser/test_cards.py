"""The dock: my own result, what passes under it, and what waits for my decision."""

import pytest
from playwright.sync_api import expect

from tests.browser.group import button, cards, connected, settled, tap
from tests.browser.lines import slow, unreachable

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
WIDE = {"viewport": {"width": 1280, "height": 800}}


@pytest.fixture
def sit(game, device):
    """Opens the table as Maud's player (+9 at Open and Spot), as Osric's (+5), or as the GM."""

    def open_table(role, **options):
        person, page = game.person(role), device(**(PHONE | options))
        session = {"name": "sessionid", "value": person.cookies["sessionid"], "url": person.table}
        page.context.add_cookies([session])
        page.goto(person.table)
        return connected(page)

    return open_table


def in_view(page):
    return cards(page).filter(visible=True)


def dock_height(page):
    return page.locator(".tray").bounding_box()["height"]


def roll_skill(game, role, skill, *faces, **fields):
    person = game.person(role)
    game.server.load_dice(*faces)
    answer = person.post("rolls/", character=person.character, skill=skill, **fields)
    assert answer.status_code == 200, answer.text


def test_my_result_outlasts_45_other_rolls_and_a_reload(game, sit):
    maud, wide, osric = sit("player"), sit("player", **WIDE), game.person("teammate")
    empty = dock_height(maud)
    roll_skill(game, "player", "open", 12, difficulty=15)
    for number in range(45):
        osric.roll(f"1d6 # Try {number}")

    for _ in range(2):
        expect(maud.locator("#ticker")).to_contain_text("Try 44")
        expect(in_view(maud)).to_have_count(1)
        expect(in_view(maud)).to_contain_text("12 + 9 = 21, needed 15")
        expect(in_view(maud)).to_contain_text("✓ Success")
        assert dock_height(maud) == empty <= 88
        expect(cards(wide).first).to_contain_text("Try 44")
        expect(cards(wide).filter(has_text="Maud")).to_be_in_viewport(ratio=0.99)
        for page in (maud, wide):
            page.reload()

    button(maud, "Feed").click()
    expect(in_view(maud)).to_have_count(21)


def test_an_old_result_gives_up_its_place(game, sit):
    maud = sit("player")
    maud.clock.install()
    maud.reload()
    game.person("player").roll("1d6")
    expect(in_view(maud)).to_have_count(1)
    maud.clock.fast_forward("14:00")
    expect(in_view(maud)).to_have_count(1)
    # A page that has heard nothing for so long reconnects, and the result must not come back.
    maud.clock.fast_forward("02:00")
    expect(in_view(maud)).to_have_count(0)
    expect(maud.get_by_text("Your roll lands here")).to_be_visible()


def test_an_old_roll_of_anothers_stops_passing(game, sit):
    maud = sit("player")
    maud.clock.install()
    maud.reload()
    game.person("teammate").roll("1d6")
    expect(maud.locator("#ticker")).to_contain_text("Osric")
    maud.clock.fast_forward("16:00")
    expect(maud.locator("#ticker")).to_be_empty()


def test_both_sides_of_a_contest_see_who_won(game, sit):
    maud, osric, gm = sit("player"), sit("teammate"), sit("gm")
    observer = game.person("teammate").character
    roll_skill(game, "player", "open", 18, 2, opposed="on", target=observer)
    tap(maud, "Keep")
    expect(in_view(maud).get_by_text("Still open")).to_be_visible()
    tap(osric, "Keep against Maud’s Open")
    expect(gm.locator("#ticker > *")).to_have_text(["", "Maud Open against Osric", "27", "✓ Won"])
    game.person("gm").roll("1d6")

    for page, own, other in ((maud, "✓ Won", "Osric"), (osric, "✗ Lost", "Maud")):
        expect(in_view(page)).to_have_count(1)
        expect(in_view(page).locator(".verdict").filter(visible=True)).to_have_text([own])
        expect(in_view(page).get_by_text(f"against {other}")).to_be_visible()
        assert dock_height(page) <= 88
        button(page, "Feed").click()
        expect(in_view(page).get_by_text("Maud wins")).to_be_visible()
        expect(in_view(page).get_by_text("✓ Won")).to_be_visible()
        expect(page.locator("#announcer p", has_text="Maud wins")).to_have_count(1)


def test_after_a_group_roll_each_player_sees_their_own(game, sit):
    maud, osric = sit("player"), sit("teammate")
    party = [game.person(role).character for role in ("player", "teammate", "gm")]
    game.server.load_dice(20, 1, 11, 2, 3, 1)
    asked = game.person("gm").post("requests/", who=party, skill="spot", difficulty=15)
    assert asked.status_code == 204, asked.text
    for page in (maud, osric):
        tap(page, "Roll as asked: Spot", exact=False)

    expect(maud.locator("#ticker")).to_contain_text("Osric")
    for page, verdict in ((maud, "✓ Success"), (osric, "✗ Failure")):
        expect(cards(page)).to_have_count(1)
        expect(cards(page).locator(".verdict").filter(visible=True)).to_have_text([verdict])
        expect(page.locator("#announcer p")).to_have_count(2)
        button(page, "Feed").click()
        expect(page.get_by_role("log").get_by_text("1 of 2 succeeded")).to_be_visible()

    # The hidden NPC rolled first, so once it is revealed the card goes by that roll's id.
    game.person("gm").post(f"rolls/{game.saved_rolls()[0]}/reveal/")
    expect(cards(maud)).to_contain_text("2 of 3 succeeded")
    expect(cards(maud)).to_have_count(1)


def test_a_skill_point_takes_one_tap_on_a_card_that_stays(game, sit):
    maud = sit("player")
    roll_skill(game, "player", "open", 3, difficulty=15)
    game.person("player").roll("1d6")
    for _ in range(25):
        game.person("teammate").roll("1d6")
    maud.reload()
    expect(in_view(connected(maud))).to_have_count(2)

    game.server.load_dice(4)
    tap(maud, "Spend a Skill Point", exact=False)
    game.person("teammate").roll("1d6 # Later")

    expect(maud.locator("#ticker")).to_contain_text("Later")
    expect(in_view(maud)).to_contain_text("3 + 9 + 4 Skill Point = 16, needed 15")
    expect(in_view(maud).get_by_role("img", name="d8: 4")).to_be_visible()
    expect(in_view(maud)).to_contain_text("✓ Success")


@pytest.mark.parametrize(("motion", "animations"), [("no-preference", 1), ("reduce", 0)])
def test_on_a_slow_line_a_blank_die_tumbles_until_the_result_comes(game, sit, motion, animations):
    maud = sit("player", reduced_motion=motion)
    maud.get_by_role("tab", name="Dice").click()
    next_roll, height = maud.locator("#next-roll"), dock_height(maud)
    for sides, face in ((20, 17), (12, 9)):
        game.server.load_dice(face)
        with slow(maud):
            button(maud, f"Roll d{sides}").click()
            expect(next_roll.get_by_text(f"d{sides}", exact=True)).to_be_visible()
            expect(maud.locator(".tray").get_by_role("img")).to_have_count(0)
            die = next_roll.locator(".die")
            assert die.evaluate("die => die.getAnimations().length") == animations
            assert dock_height(maud) == height
        expect(in_view(maud).get_by_role("img", name=f"d{sides}: {face}")).to_be_visible()
        expect(next_roll).to_be_hidden()
        assert dock_height(maud) == height
    expect(maud.locator("#announcer p")).to_have_count(2)


def test_the_die_stops_for_a_refusal_or_a_roll_that_is_given_up(sit, console_errors):
    maud = sit("player")
    maud.clock.install()
    maud.get_by_role("tab", name="Dice").click()
    rolling = maud.get_by_text("Rolling…")
    with slow(maud):
        maud.get_by_role("textbox", name="Dice").fill("2 dragons")
        button(maud, "Roll the formula").click()
        expect(rolling).to_be_visible()
    expect(settled(maud).locator(".refusal")).to_be_visible()
    expect(rolling).to_be_hidden()

    with unreachable(maud):
        button(maud, "Roll d4").click()
        expect(rolling).to_be_visible()
        maud.clock.fast_forward(16_000)
        expect(rolling).to_be_hidden()
        maud.close()
    console_errors[:] = [error for error in console_errors if "ERR_FAILED" not in error]
