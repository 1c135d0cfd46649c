from playwright.sync_api import expect

from tests.browser.group import (
    button,
    cards,
    dialog,
    editing,
    editor_beside,
    enter,
    field,
    key_in,
    latest,
    level_up,
    reading,
    row_of,
    tap,
    type_in,
)


def points(page):
    return page.locator("#points .reading")


def test_from_a_double_trade_to_level_15_with_one_skill_recovered(gather, phone):
    group = gather("trained")
    odo = group.start_character(phone(), "Cal", "Odo")
    trade = odo.locator("#trade")

    field(trade, "Open").check()
    tap(trade, "Trade")
    expect(trade.get_by_role("alert")).to_contain_text("two different skills")
    for skill in ("Track", "Forage", "Endure"):
        field(trade, skill).check()
    tap(odo, "Finish")
    expect(odo.locator("#finishing").get_by_role("alert")).to_contain_text("Press Trade first")
    tap(trade, "Trade")
    expect(button(trade, "Trade")).to_have_count(0)
    odo.reload()
    tap(odo, "Finish")
    expect(points(odo)).to_have_text("5 / 5")
    expect(button(odo, "Roll Open")).to_contain_text("+0, untrained. Traded")

    editor = editor_beside(odo)
    tap(editor, "Recover Lost: Open", exact=False)
    expect(button(odo, "Roll Open")).to_contain_text("+5, trained")
    categories = editor.locator("#category-options button")
    for level in range(2, 16):
        level_up(editor, level)
        field(editor, "Another feat's name").fill(f"Knack {level}")
        tap(editor, "Take this feat")
        if level % 5 == 0:
            expect(odo.get_by_text(f"Owed: a category for level {level}")).to_be_attached()
            categories.last.click()
        expect(categories).to_have_count(0)

    expect(points(odo)).to_have_text("8 / 8")
    expect(button(odo, "Roll Open")).to_contain_text("+19, trained")
    expect(button(odo, "Roll Track")).to_contain_text("+7, untrained. Traded")
    expect(odo.locator("#notices")).to_be_empty()
    expect(odo.locator("#story")).to_contain_text("Knack 15")

    gms = group.open_editor("Odo")
    enter(gms, "Level", "14")
    expect(dialog(gms)).to_contain_text("Knack 15")
    expect(points(odo)).to_have_text("8 / 8")
    tap(dialog(gms), "Take back")
    expect(points(odo)).to_have_text("7 / 7")
    for feats in (odo.locator("#story"), editor.locator("#feats")):
        expect(feats).not_to_contain_text("Knack 15")


def test_a_point_is_spent_after_seeing_the_roll_and_not_after_the_declaration(gather, phone):
    group = gather("trained")
    odo = group.seat(phone(), "Cal", "Odo")
    field(odo, "Difficulty").fill("20")
    expect(button(odo, "Roll Open")).to_contain_text("30%")
    group.server.load_dice(12, 3, 2)
    tap(odo, "Roll Open")
    tap(odo, "Spend a Skill Point (d8), 3 left")
    for page in (odo, group.gm):
        expect(latest(page)).to_contain_text("12 + 5 + 3 Skill Point = 20, needed 20")
        expect(latest(page)).to_contain_text("Success")
    expect(points(odo)).to_have_text("2 / 3")

    tap(odo, "Roll Climb")
    expect(button(odo, "Spend a Skill Point (d4), 2 left")).to_be_visible()
    tap(group.gm.get_by_role("region", name="Waiting on you"), "Failure")
    expect(latest(odo)).to_contain_text("Failure")
    expect(latest(odo).get_by_role("button")).to_have_count(0)

    tap(group.gm, "Rest")
    expect(points(odo)).to_have_text("3 / 3")


def test_each_side_of_an_opposed_check_decides_without_seeing_the_other(gather, phone):
    group = gather("trained")
    odo, maud = group.seat(phone(), "Cal", "Odo"), group.seat(phone(), "Bea", "Maud")
    with editing(odo):
        type_in(odo, "Strength", 14)
    tap(odo, "About Climb")
    dialog(odo).get_by_text("Opposed by someone").click()
    field(dialog(odo), "Maud").check()
    group.server.load_dice(11, 15, 3)
    tap(dialog(odo), "Roll")

    expect(cards(odo).locator(".total")).to_have_text(["13"])
    expect(cards(maud).locator(".total")).to_have_text(["15"])
    tap(maud, "Keep against Odo’s Climb")
    tap(odo, "Spend a Skill Point (d4), 3 left")
    for page in (odo, maud):
        expect(cards(page).locator(".total")).to_have_text(["16", "15"])
        expect(cards(page).locator(".verdict")).to_have_text(["✓ Won", "✗ Lost"])


def test_a_phone_offers_each_open_roll_until_it_is_decided(gather, phone):
    group = gather("trained")
    maud = group.seat(phone(), "Bea", "Maud")
    tap(maud, "Roll Climb")
    tap(group.gm, "Ask for Search")
    tap(dialog(group.gm), "Ask")
    tap(maud.locator("#prompts"), "Roll", exact=False)
    expect(cards(maud)).to_have_count(2)
    offered = cards(maud).filter(has=button(maud, "Keep"))
    for skills in (["Search", "Climb"], ["Climb"]):
        expect(offered.locator(".what")).to_have_text(skills)
        assert maud.locator("#dock").bounding_box()["height"] <= maud.viewport_size["height"] / 2
        tap(offered.first, "Keep")
    expect(offered).to_have_count(0)


def test_hit_points_take_damage_and_healing_and_the_gm_sees_who_is_down(gather, phone):
    group = gather("trained")
    odo = group.seat(phone(), "Cal", "Odo")
    with editing(odo):
        type_in(odo, "Maximum Hit points", 12)
    key_in(odo, "Damage", 15)
    expect(reading(odo, "Hit points")).to_have_text("0")
    expect(row_of(group.gm, "Odo")).to_contain_text("Down")
    key_in(odo, "Heal", 5)
    expect(row_of(group.gm, "Odo")).to_contain_text("5 / 12")
