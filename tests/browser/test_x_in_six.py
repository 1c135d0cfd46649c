from playwright.sync_api import expect

from tests.browser.group import (
    button,
    cards,
    dialog,
    editing,
    editor_beside,
    field,
    key_in,
    latest,
    level_up,
    open_menu,
    open_tab,
    reading,
    row_of,
    tap,
    type_in,
)


def test_stealth_surprise_sneak_attack_and_first_aid_across_three_screens(gather, phone):
    group = gather("x-in-6")
    gm, dice = group.gm, group.server.load_dice
    maud = group.seat(phone(), "Bea", "Maud", raising=["Stealth", "Stealth", "Sneak Attack"])
    odo = group.seat(phone(), "Cal", "Odo", raising=["First Aid", "First Aid"])
    with editing(odo):
        type_in(odo, "Maximum Flesh", 9)
    with editing(maud):
        field(maud, "New formula's name").fill("Dagger")
        field(maud, "New formula").fill("d4+1")
        tap(maud, "Add formula")

    tap(maud, "Roll Stealth")
    dialog(maud).get_by_label("Sneak up").check()
    dice(2, 4)
    tap(dialog(maud), "Roll")
    expect(latest(odo)).to_contain_text("Waiting for the GM")
    expect(gm).to_have_title("(1) The Keep · Boxcars")
    tap(gm.get_by_role("region", name="Waiting on you"), "Name the observer")
    field(dialog(gm), "Odo").check()
    tap(dialog(gm), "Roll for the observer")
    for page in (maud, odo, gm):
        expect(cards(page).filter(has_text="Odo is Surprised.")).to_have_count(1)

    tap(maud, "Attack from surprise")
    dice(2)
    tap(dialog(maud), "Roll")
    for page in (maud, odo, gm):
        expect(latest(page)).to_contain_text("Odo loses 6 Flesh.")
    expect(reading(odo, "Flesh")).to_have_text("3")
    expect(reading(odo, "Grit")).to_have_text("4")
    expect(button(maud, "Attack from surprise")).to_have_count(0)

    tap(odo, "Roll First Aid")
    field(dialog(odo), "Odo").check()
    dice(2)
    tap(dialog(odo), "Roll")
    expect(reading(odo, "Flesh")).to_have_text("5")
    expect(maud.locator("#party")).to_contain_text("Flesh 5/9")
    expect(row_of(gm, "Odo").locator("[data-of=Flesh]")).to_have_attribute("data-amount", "5")

    tap(maud, "Roll First Aid")
    field(dialog(maud), "Odo").check()
    tap(dialog(maud), "Roll")
    expect(dialog(maud).get_by_role("alert")).to_contain_text("already had First Aid")
    tap(open_menu(gm), "New encounter")
    dice(3)
    maud.wait_for_timeout(500)
    tap(dialog(maud), "Roll")
    expect(reading(odo, "Flesh")).to_have_text("3")


def test_a_failed_language_is_locked_until_the_next_level(gather, phone):
    group = gather("x-in-6")
    maud = group.seat(phone(), "Bea", "Maud", raising=["Language", "Language"])

    def read(name, face=None):
        tap(maud, "Roll Language")
        field(dialog(maud), "Language").fill(name)
        dialog(maud).get_by_label("Obscure").check()
        if face:
            group.server.load_dice(face)
        tap(dialog(maud), "Roll")

    read("Old Elvish", 2)
    expect(latest(maud)).to_contain_text("2 + 3 Obscure = 5, needed 3 or less")
    expect(maud.locator("#marks")).to_contain_text("Old Elvish, until level 2")
    read("old  ÉLVISH")
    expect(dialog(maud).get_by_role("alert")).to_contain_text("can try again at level 2")
    button(dialog(maud), "Close").click()

    level_up(maud, 2)
    expect(maud.locator("#marks")).to_have_count(0)
    expect(maud.locator("#notices")).to_have_text("Owed: 4 skill points to spend. Choose")
    editor = editor_beside(maud)
    tap(editor, "Raise Language")
    open_tab(maud, "Skills")
    read("Old Elvish", 1)
    expect(maud.locator("#story")).to_contain_text("Language Old Elvish")
    expect(editor.locator("#known-language")).to_contain_text("Old Elvish")


def test_blind_first_aid_shows_nothing_until_the_gm_reveals_it(group, maud, phone):
    odo = group.seat(phone(), "Cal", "Odo")
    field(maud, "Who sees it").select_option("GM only")
    tap(maud, "Roll First Aid")
    field(dialog(maud), "Odo").check()
    group.server.load_dice(4)
    tap(dialog(maud), "Roll")

    expect(latest(maud)).to_contain_text("Rolled blind")
    expect(latest(group.gm)).to_contain_text("Failure")
    expect(reading(odo, "Flesh")).to_have_text("4")
    expect(cards(odo)).to_have_count(0)

    tap(latest(group.gm), "Reveal")
    expect(reading(odo, "Flesh")).to_have_text("1")
    for page in (maud, odo):
        expect(latest(page)).to_contain_text("Odo loses 3 Flesh.")


def test_kit_counters_standing_modifiers_and_saved_formulas(group, maud):
    editor = editor_beside(maud)
    tap(editor, "Raise Climb")
    tap(editor, "Raise Climb")

    field(editor, "New counter").fill("Arrows")
    field(editor, "New counter's maximum, if any").fill("20")
    tap(editor, "Add counter")
    tap(editor, "Pin Arrows")
    expect(reading(maud.locator("#vitals"), "Arrows")).to_have_text("20")
    key_in(maud, "Spend", 3, of="Arrows")
    expect(row_of(group.gm, "Maud")).to_contain_text("17/20")

    field(editor, "New standing modifier").fill("Heavy load")
    field(editor, "Applies to").select_option("Climb")
    tap(editor, "Add standing modifier")
    expect(button(maud, "Roll Climb")).to_contain_text("2 in 6")
    expect(field(editor, "New standing modifier")).to_have_value("")

    field(editor, "New formula's name").fill("Bow")
    field(editor, "New formula").fill("d6+1")
    tap(editor, "Add formula")
    group.server.load_dice(4, 3)
    tap(open_tab(maud, "Fight"), "Roll Bow")
    expect(latest(maud)).to_contain_text("Maud Bow 4 + 1 = 5")
    tap(open_tab(maud, "Skills"), "Roll Climb")
    expect(latest(maud)).to_contain_text("3 + 1 Heavy load = 4, needed 3 or less")

    key_in(maud, "Damage", 6)
    expect(reading(maud, "Grit")).to_have_text("0")
    expect(reading(maud, "Flesh")).to_have_text("2")


def test_each_cards_attack_is_on_its_own_victim(group, maud):
    for victim in ("the guard", "the cook"):
        tap(maud, "Roll Stealth")
        dialog(maud).get_by_label("Sneak up").check()
        field(dialog(maud), "Or a name").fill(victim)
        dialog(maud).get_by_role("button", name="easier").click()
        tap(dialog(maud), "Roll")
        expect(latest(maud)).to_contain_text("− 1 Situation")
        tap(latest(group.gm), "Name the observer")
        tap(dialog(group.gm), "Success")

    for victim in ("the guard", "the cook"):
        tap(cards(maud).filter(has_text=victim), "Attack from surprise")
        expect(field(dialog(maud), "Or a name")).to_have_value(victim)
        button(dialog(maud), "Close").click()
