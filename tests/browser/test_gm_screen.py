import re

from playwright.sync_api import expect

from tests.browser.asking import ask_for
from tests.browser.group import (
    button,
    cards,
    connected,
    dialog,
    field,
    go_to,
    latest,
    open_menu,
    press,
    tap,
)


def results(gm):
    return gm.locator(".request").first


def test_asking_everyone_takes_two_taps_and_answering_one(gather, phone):
    group = gather("trained")
    gm = group.gm
    odo, maud = group.seat(phone(), "Cal", "Odo"), group.seat(phone(), "Bea", "Maud")
    expect(gm.locator("#presence")).to_have_text("Cal here Bea here")

    tap(gm, "Ask for Spot")
    tap(dialog(gm), "Ask")
    expect(odo).to_have_title("(1) Odo · Boxcars")
    odo.reload()
    group.server.load_dice(10, 4, 2, 1)
    tap(connected(odo), "Roll as asked: Spot")

    expect(latest(maud)).to_contain_text("10 + 5 + 4 Free point = 19")
    expect(odo).to_have_title("Odo · Boxcars")
    expect(results(gm)).to_contain_text("Waiting for 1")
    maud.close()
    expect(gm.locator("#presence")).to_have_text("Cal here Bea away")
    tap(gm, "Roll for them: Maud")
    expect(results(gm).locator(".name, .total")).to_have_text(["Odo", "19", "Maud", "8"])


def test_a_secret_verdict_is_the_gms_until_it_is_shared(gather, phone):
    group = gather("trained")
    odo = group.seat(phone(), "Cal", "Odo")
    tap(group.gm, "+5: ask Odo for Listen")
    field(dialog(group.gm), "Difficulty to meet").fill("17")
    dialog(group.gm).get_by_label("secret").check()
    tap(dialog(group.gm), "Ask")
    group.server.load_dice(4, 4)
    tap(odo, "Roll as asked: Listen")

    expect(results(group.gm)).to_contain_text("0 of 1 succeeded")
    expect(latest(odo).locator(".said")).to_have_text("Odo Listen 4 + 5 + 4 Free point = 13")
    tap(group.gm, "Share the verdict")
    expect(latest(odo)).to_contain_text("Failure")


def test_a_request_can_be_waived_or_cancelled(group, maud, phone):
    gm, odo = group.gm, group.seat(phone(), "Cal", "Odo")
    group.add_npc("Guard")
    ask_for(gm, "dice")
    dialog(gm).get_by_label("Guard").check()
    group.server.load_dice(3, 5)
    tap(dialog(gm), "Ask")
    tap(odo, "Roll as asked: Initiative")
    tap(gm, "Waive Maud")

    answers = results(gm).locator(".name, .total, small")
    expect(answers).to_have_text(["Maud", "Waived", "Odo", "5", "Guard", "3"])
    expect(maud.locator(".prompt")).to_have_count(0)
    expect(cards(maud)).to_have_count(1)

    tap(gm, "Ask for Climb")
    tap(dialog(gm), "Ask")
    expect(button(maud, "Roll as asked: Climb")).to_be_visible()
    tap(gm, "Cancel Climb")
    expect(maud.locator(".prompt")).to_have_count(0)


def test_an_npc_is_hidden_and_rolls_in_secret_until_the_gm_says_otherwise(group, maud):
    gm = group.gm
    group.add_npc("Guard")
    group.server.load_dice(1, 6)
    tap(gm.locator("#roster"), re.compile("^Guard( Hidden)?$"))
    tap(dialog(gm), "Roll Climb: 1 in 6")
    expect(latest(gm)).to_contain_text("GM only")

    with group.set_up() as set_up:
        tap(set_up, "Show Guard to players")
    expect(maud.locator("#party")).to_contain_text("Guard NPC")
    expect(cards(maud)).to_have_count(0)
    tap(gm.locator("#roster"), re.compile("^Guard( Hidden)?$"))
    tap(dialog(gm), "Roll Bushcraft: 1 in 6")
    expect(latest(maud).locator(".said, .result")).to_have_text(["Guard Bushcraft", "✗ Failure"])
    expect(latest(maud).locator(".thrown")).to_have_text("")

    with group.set_up() as set_up:
        tap(set_up, "Copy Guard")
    expect(gm.locator("#roster")).to_contain_text("Guard 2")


def test_a_skill_that_is_not_pinned_is_a_search_away(gather, phone):
    group = gather("trained")
    gm = group.gm
    group.seat(phone(), "Cal", "Odo")
    expect(button(gm, "Ask for Swim")).to_have_count(0)
    gm.keyboard.type("/swi")
    expect(gm.locator("#found tbody tr")).to_have_count(1)
    tap(gm.locator("#found"), "Ask for Swim")
    tap(dialog(gm), "Pin to the screen")
    expect(button(gm.locator("#grid"), "Ask for Swim")).to_be_visible()


def test_real_dice_are_marked_and_a_voided_roll_returns_its_point(gather, phone):
    group = gather("trained")
    gm, odo = group.gm, group.seat(phone(), "Cal", "Odo")
    expect(field(odo, "Faces of real dice")).to_have_count(0)
    with group.set_up() as set_up:
        set_up.get_by_label("Players may type the faces").check()
    field(odo, "Faces of real dice").fill("11")
    tap(odo, "Roll Open")
    field(odo, "Faces of real dice").fill("6")
    tap(odo, "Spend a Skill Point (d8), 3 left")
    expect(latest(gm)).to_contain_text("= 22")
    expect(latest(gm)).to_contain_text("entered from real dice")

    tap(latest(gm), "Rule on this roll")
    field(dialog(gm), "Reason").fill("Cocked die")
    tap(dialog(gm), "Void")
    expect(latest(odo)).to_contain_text("Void: Cocked die")
    expect(odo.locator("#points .reading")).to_have_text("3 / 3")


def test_a_character_can_be_lent_and_handed_over(group, maud, phone):
    odo = group.seat(phone(), "Cal", "Odo")
    copy = group.open_editor("Odo")
    tap(copy, "Lend or hand over…")
    field(dialog(copy), "Bea").check()
    tap(dialog(copy), "Lend")
    expect(maud.locator("#own").get_by_role("link", name="Odo")).to_be_visible()
    tap(open_menu(maud), "Your characters…")
    press(dialog(maud).get_by_role("link", name="Odo lent to you"))
    expect(maud.get_by_role("heading", level=1)).to_have_text("Odo")

    tap(copy, "On loan…")
    field(dialog(copy), "Bea").check()
    tap(dialog(copy), "Hand over")
    expect(odo.get_by_role("heading", name="Welcome to The Keep")).to_be_visible()


def test_a_request_reaches_a_player_who_is_reading_the_history(group, maud):
    go_to(maud, "History")
    expect(maud.get_by_role("heading", name="History", exact=True)).to_be_visible()
    connected(maud)
    tap(group.gm, "Ask for Climb")
    tap(dialog(group.gm), "Ask")

    expect(maud).to_have_title(re.compile(r"^\(1\) History"))
    maud.get_by_role("link", name="The GM asks Maud for Climb").click()
    expect(button(maud, "Roll as asked: Climb")).to_be_visible()
