"""The sheet in play: what it shows, and what follows the controls around it."""

import pytest
from playwright.sync_api import expect

from tests.browser.group import (
    add_gear,
    button,
    connected,
    dialog,
    enter,
    field,
    latest,
    settled,
    tap,
)
from tests.browser.lines import slow
from tests.browser.thumbs import Thumb, equipped, in_view

WIDE = {"width": 1280, "height": 800}
LONG = "Wolfeschlegelsteinhausenbergerdorff of the Long Eastern Fen"
CLIPPED = """[...document.querySelectorAll(":is(main, #tabs) :is(h1,h2,li,button,span,input,b)")]
    .filter((part) => part.checkVisibility() && part.clientWidth > 1)
    .filter((part) => !part.matches("input:not(.figure), .about, #experience"))
    .filter((part) => part.scrollWidth > part.clientWidth + 1)
    .map((part) => part.outerHTML.slice(0, 120))"""
COUNT_LOCKS = """
    window.locks = 0;
    navigator.wakeLock.request = async () => (window.locks++, { release: () => window.locks-- });
"""


@pytest.fixture
def sheet(group, maud):
    return equipped(group, maud)


def show(page, tab):
    page.get_by_role("tab", name=tab).click()


def test_a_wide_screen_has_the_whole_character_beside_the_feed(sheet):
    sheet.set_viewport_size(WIDE)
    tap(sheet, "Roll Climb")
    parts = sheet.locator("#sheet").locator("li, textarea, #health, .figure-of").all()
    assert len(parts) > 45
    assert [part.inner_text() for part in parts if not in_view(part)] == []
    for name in ("Dice", "Who sees it"):
        assert in_view(field(sheet, name))
    expect(latest(sheet)).to_be_in_viewport(ratio=1)


def test_find_covers_skills_rolls_and_items_on_every_tab(sheet):
    find, found = (
        field(sheet, "Find a skill, roll or item"),
        sheet.locator("section [data-name]:visible"),
    )
    for typed, names in [
        ("or", ["Short sword", "Short bow", "Foraging", "Short sword", "Short bow", "Torch"]),
        ("POIS", ["Poison"]),
        ("epee", ["Épée case"]),
        ("hand sl", ["Sleight of Hand"]),
        ("silv", ["Silver"]),
    ]:
        find.fill(typed)
        assert found.evaluate_all("(lines) => lines.map((line) => line.dataset.name)") == names
    find.fill("zither")
    expect(sheet.get_by_text("No skill, roll or item has that name.")).to_be_visible()
    show(sheet, "Skills")
    expect(find).to_have_value("")
    expect(button(sheet, "Roll Climb")).to_be_visible()


def test_the_odds_follow_the_modifier_until_a_roll_uses_it(sheet):
    sheet.set_viewport_size(WIDE)
    shown = {"Climb": "3 in 6", "Poison": "16+", "Short sword": "+1 to hit"}
    helped = {"Climb": "5 in 6", "Poison": "14+", "Short sword": "+3 to hit"}
    for _ in range(2):
        sheet.locator("#roll").get_by_role("button", name="easier").click()
    for name, figure in helped.items():
        expect(button(sheet, f"Roll {name}")).to_contain_text(figure)
    tap(sheet, "Roll Short sword")
    for name, figure in shown.items():
        expect(button(sheet, f"Roll {name}")).to_contain_text(figure)


def test_a_modifier_left_in_the_dock_does_not_block_a_sneak_attack(group, sheet):
    sheet.locator("#roll").get_by_role("button", name="easier").click()
    tap(sheet, "Roll Sneak Attack")
    field(sheet, "Or a name").fill("A sentry")
    group.server.load_dice(4)
    tap(dialog(sheet), "Roll")
    expect(latest(sheet).locator(".total")).to_have_text("12")
    expect(field(sheet, "Situational modifier")).to_have_value("+1")


def test_the_stealth_dialog_names_the_attribute_of_each_use(maud):
    tap(maud, "Roll Stealth")
    for use in ("Hide Dexterity +0", "Sneak up Dexterity +0", "Hide an object Intelligence +0"):
        expect(dialog(maud).get_by_role("radio", name=use, exact=True)).to_be_visible()


def test_the_keypads_preview_follows_a_change_that_someone_else_makes(group, sheet):
    copy = group.open_sheet(group.gm, "Maud")
    sheet.locator("#health").click()
    field(sheet, "Amount").fill("5")
    expect(dialog(sheet)).to_contain_text("Damage leaves 4 Grit, 6 Flesh")
    copy.locator("#health").click()
    enter(copy, "Amount", "12")
    expect(dialog(sheet)).to_contain_text("Damage leaves 0 Grit, 0 Flesh")
    expect(dialog(sheet)).to_contain_text("Healing makes 2 Grit, 6 Flesh")
    tap(sheet, "Heal")
    expect(copy.locator("#health")).to_contain_text("Grit 2 / 9")


def test_on_a_slow_line_each_amount_goes_to_the_number_that_was_tapped(sheet):
    show(sheet, "Gear")
    with slow(sheet):
        for name, amount, choice in (
            ("Silver", "12", "Spend"),
            ("Torch", "", "Use"),
            ("0 XP", "5", "Gain"),
        ):
            sheet.locator("[data-keypad]", has_text=name).click()
            field(sheet, "Amount").fill(amount)
            expect(button(sheet, choice)).not_to_contain_class("unready")
            button(sheet, choice).click()
    for name in ("Silver 200", "Torch × 5", "5 XP"):
        expect(button(sheet, name)).to_be_visible()


def test_a_refused_amount_says_why_and_changes_nothing(sheet):
    show(sheet, "Gear")
    button(sheet, "Torch × 6").click()
    enter(sheet, "Amount", "7")
    expect(sheet.get_by_role("alert")).to_contain_text("Torch would go from 6 to -1")
    expect(sheet.get_by_role("alert")).to_be_in_viewport()
    expect(button(sheet, "Torch × 6")).to_be_visible()


def test_a_typed_formula_comes_back_in_one_tap_and_goes_with_its_person(group, maud):
    show(maud, "Dice")
    for formula in ("3d6x10", "d20 +", "d4 # Rats"):
        enter(maud, "Dice", formula)
        settled(maud)
    maud.reload()
    expect(maud.locator("#again button")).to_have_text(["d4 # Rats", "3d6x10"])
    group.server.load_dice(1, 2, 3)
    tap(connected(maud), "Roll again: 3d6x10")
    expect(latest(maud).locator(".total")).to_have_text("60")
    expect(maud.locator("#again button")).to_have_text(["d4 # Rats", "3d6x10"])

    maud.goto("/sign-out/")
    maud.get_by_role("button", name="Sign out").click()
    maud.wait_for_url("**/sign-in/")
    assert "Rats" not in maud.evaluate("JSON.stringify(localStorage)")


def test_a_colour_is_changed_on_edit_and_every_screen_follows(group, maud):
    copy = group.open_sheet(group.gm, "Maud")
    button(maud, "Menu").click()
    maud.get_by_role("link", name="Edit the sheet").click()
    tap(connected(maud), "Violet")
    maud.get_by_role("link", name="Done").click()
    for page in (maud, copy):
        expect(page.locator("#vitals .token")).to_have_css("background-color", "rgb(106, 71, 145)")


def test_long_names_and_counts_are_whole_even_with_large_text(group, sheet):
    group.server.shell(f"""
from characters.actions.items import add_item
from characters.actions.sheet import set_field
from characters.models import Character
maud = Character.objects.get(name="Maud")
set_field(maud.owner, maud.pk, "name", "{LONG}")
add_item(maud.owner, maud.pk, "gear", {{"name": "{LONG}", "value": 1250000}})
add_item(maud.owner, maud.pk, "counter", {{"name": "Pearls", "value": 1250000, "pinned": True}})
""")
    sheet.set_viewport_size({"width": 320, "height": 640})
    for address, tabs in ((sheet.url, ["Skills", "Fight", "Dice", "Story", "Gear"]), (None, [""])):
        sheet.goto(address or sheet.locator("#menu a").first.get_attribute("href"))
        for size in ("100%", "200%"):
            sheet.evaluate("(size) => (document.documentElement.style.fontSize = size)", size)
            for tab in tabs:
                if tab:
                    show(sheet, tab)
                assert sheet.evaluate("document.documentElement.scrollWidth") <= 320, (tab, size)
                assert sheet.evaluate(CLIPPED) == [], (tab, size)
        if address:
            expect(button(sheet, "Pearls 1,250,000")).to_be_visible()
            expect(button(sheet, f"{LONG} × 1,250,000")).to_be_visible()
        connected(sheet)


def test_the_screen_stays_awake_for_those_who_ask(maud):
    maud.add_init_script(COUNT_LOCKS)
    maud.reload()
    assert maud.evaluate("locks") == 0
    button(maud, "Menu").click()
    field(maud, "Keep the screen awake").check()
    connected(maud).reload()
    assert maud.evaluate("locks") == 1
    button(maud, "Menu").click()
    field(maud, "Keep the screen awake").uncheck()
    assert connected(maud).evaluate("locks") == 0


def test_a_whole_turn_by_keyboard(group, sheet):
    gm, keys = group.gm, sheet.keyboard

    def type_and_enter(shortcut, text, times=1):
        keys.press(shortcut)
        keys.type(text)
        for _ in range(times):
            keys.press("Enter")
        settled(sheet)

    group.server.load_dice(18, 5)
    type_and_enter("/", "short sw", times=2)
    expect(latest(sheet)).to_contain_text("Short sword")
    expect(button(sheet, "Roll Short sword")).to_be_focused()

    tap(gm, "Ask for Poison")
    tap(dialog(gm), "Ask")
    expect(sheet.locator(".prompt")).to_be_visible()
    group.server.load_dice(3)
    type_and_enter("r", "")
    expect(latest(sheet)).to_contain_text("Failure")

    type_and_enter("h", "4")
    expect(sheet.locator("#health")).to_contain_text("Grit 5 / 9")
    group.server.load_dice(2, 6)
    type_and_enter("d", "2d6")
    expect(latest(sheet).locator(".total")).to_have_text("8")

    while not sheet.evaluate("document.activeElement.role === 'tab'"):
        keys.press("Tab")
    keys.press("ArrowLeft")
    expect(sheet.get_by_role("tab", name="Story", selected=True)).to_be_focused()
    expect(field(sheet, "Notes")).to_be_visible()


def test_with_the_keyboard_up_a_tap_on_what_was_found_rolls_it(sheet):
    sheet.set_viewport_size({"width": 360, "height": 330})
    field(sheet, "Find a skill, roll or item").fill("sw")
    Thumb(sheet).tap("Roll Short sword").taps()
    expect(latest(sheet)).to_contain_text("Short sword")


def test_on_its_side_a_phone_shows_the_whole_keypad(maud):
    maud.set_viewport_size({"width": 640, "height": 360})
    assert Thumb(maud).tap("Damage or heal", exact=False).key_in(3).tap("Damage").taps() == 2
    expect(maud.locator("#health")).to_contain_text("Grit 1 / 4")


def test_hits_wait_one_at_a_time_until_they_are_applied_or_dismissed(group, sheet, desktop):
    odo = group.seat(desktop(), "Cal", "Odo")
    add_gear(odo, "Dagger")
    field(odo, "Target for weapons").select_option(label="at Maud")
    for damage in (2, 3):
        group.server.load_dice(19, damage)
        odo.wait_for_timeout(400)
        tap(odo, "Roll Dagger")

    expect(sheet).to_have_title("(2) Maud · Boxcars")
    expect(sheet.get_by_role("button", name="Apply")).to_have_text(["Apply 3 to Maud"])
    sheet.set_viewport_size({"width": 640, "height": 360})
    tap(sheet, "Roll Climb")
    assert in_view(button(sheet, "Apply 3 to Maud"))
    button(sheet, "Dismiss").click()
    expect(button(sheet, "Apply 2 to Maud")).to_be_focused()
    connected(sheet).reload()
    expect(sheet).to_have_title("(1) Maud · Boxcars")
    tap(sheet, "Apply 2 to Maud")
    expect(sheet.locator("#health")).to_contain_text("Grit 7 / 9")
    expect(sheet.get_by_role("button", name="Apply")).to_have_count(0)


def test_a_prompt_says_when_the_docks_choices_will_not_apply(group, maud):
    tap(group.gm, "Ask for Climb")
    tap(dialog(group.gm), "Ask")
    warning = maud.get_by_text("The GM sets its modifier and who sees it")
    expect(maud.locator(".prompt")).to_be_visible()
    expect(warning).to_be_hidden()
    field(maud, "Who sees it").select_option("private")
    expect(warning).to_be_visible()
    field(maud, "Who sees it").select_option("everyone")
    expect(warning).to_be_hidden()
    maud.locator("#roll").get_by_role("button", name="easier").click()
    expect(warning).to_be_visible()
