"""Equipment: entering it from paper, editing and giving it, and printing it again."""

import re

import pytest
from playwright.sync_api import expect

from skills.rules.catalogue import ATTRIBUTES
from tests.browser.group import (
    button,
    connected,
    dialog,
    enter,
    field,
    key_in,
    open_editor,
    open_tab,
    reading,
    settled,
    tap,
    type_in,
)
from tests.browser.test_every_page import inspect

PASTE = """(field, text) => {
    const details = {clipboardData: new DataTransfer(), bubbles: true, cancelable: true};
    details.clipboardData.setData("text", text);
    field.dispatchEvent(new ClipboardEvent("paste", details));
}"""
GEAR = (
    "Backpack, Bedroll, Lantern, Oil x3, Chalk, Rope, 50 ft, Grappling hook, 6 iron spikes, Mallet,"
    "7 rations, Waterskin, Tinderbox, Arrows (20), Chain, Shield, Letter from the Margravine,"
    "Small steel mirror, Holy water x2"
)
NOTES = (
    "Owes the Locksmiths' Guild 200 silver, due at midsummer.\nThe green key fits nothing yet.\n"
    "Hob the Ferryman counts who crosses, and someone in Emberwick pays him for it."
)


def test_a_pasted_list_is_previewed_added_edited_and_given(group, maud, phone):
    osric = group.seat(phone(), "Cal", "Osric")
    tap(open_tab(maud, "Gear"), "Add to the gear")
    field(maud, "New gear").evaluate(PASTE, "- Chain\n- Hat, red\n- 3 torches\n")
    preview = maud.get_by_role("list", name="What Add will add").get_by_role("listitem")
    expect(preview).to_contain_text(["Chain Worn AC +4", "Hat, red", "Torch ×3"])
    key_in(group.open_sheet(group.gm, "Maud"), "Damage")
    expect(reading(maud, "Grit")).to_have_text("3")  # The sheet is redrawn, and the preview stays.
    field(maud, "New gear").press("End")
    maud.keyboard.type("; dag")
    button(maud, "Dagger").click()
    expect(preview).to_have_count(4)
    tap(maud, "Add gear")
    expect(preview).to_have_count(0)
    tap(maud, "Worn Chain")
    expect(button(maud, "Worn Chain")).to_have_attribute("aria-pressed", "false")

    tap(maud, "More for Hat, red")
    field(dialog(maud), "Adds while carried").fill("Stelth -1")
    tap(dialog(maud), "Save")
    expect(dialog(maud).get_by_role("alert")).to_contain_text("Did you mean Stealth?")
    field(dialog(maud), "Adds while carried").fill("Stealth -1")
    tap(dialog(maud), "Save")
    expect(maud.locator("#gear")).to_contain_text("Stealth −1")

    tap(maud, "More for Torch")
    inspect(maud)
    dialog(maud).get_by_label("Give to").select_option(label="Osric")
    field(dialog(maud), "How many").fill("2")
    tap(dialog(maud), "Give")
    expect(maud.locator("[data-of=Torch]")).to_have_text("Torch")
    expect(osric.locator("[data-of=Torch]")).to_have_text("Torch × 2")
    expect(osric.locator("#news")).to_have_text("Bea gave Osric: Torch.")


def test_a_level_3_fighter_is_entered_from_paper_in_under_25_taps(group, phone):
    """Every touch counts, even one that only puts the cursor in a field."""
    page, taps = phone(), []
    page.expose_function("tapped", lambda: taps.append(1))
    page.goto(group.invitation)
    page.get_by_label("Your name").fill("Cal")
    button(page, "Join").click()
    connected(page).add_init_script("addEventListener('pointerdown', () => tapped(), true)")
    page.reload()

    def write(label, text):
        field(connected(page), label).tap()
        page.keyboard.type(str(text))

    write("Character's name", "Odo")
    button(page, "Make a character").tap()
    expect(page.get_by_role("heading", name="Making Odo")).to_be_visible()
    scores = dict(zip(ATTRIBUTES, (17, 13, 15, 8, 11, 9), strict=True))
    for label, number in {"level": 3, **scores}.items():
        write(label.title(), number)
    tap(page, "Fighter", exact=False)
    write("Maximum Grit", 11)
    write("Maximum Flesh", 9)
    tap(page, "Finish")
    button(page, "Menu").tap()
    page.get_by_role("link", name="Edit the sheet").tap()
    write("XP: now", 5100)
    write("Silver: now", 40)
    write("New gear", "Chain, shield, sword, bow, 20 arrows, 3 torches, Rope, 50 ft, 7 rations")
    tap(page, "Add gear")
    page.get_by_role("link", name="Done").tap()

    for name, value in {"Grit": 11, "Flesh": 9, "Silver": 40}.items():
        expect(reading(page, name)).to_have_text(str(value))
    expect(page.locator("#experience")).to_contain_text("5,100")
    assert len(taps) == 20
    # AC is 12, DEX +1, chain 4 and shield 1. Chain and seven lines make a load of 2.
    expect(page.locator("#vitals")).to_contain_text(re.compile(r"AC\s*18.*Move\s*90", re.DOTALL))
    # A Fighter's attack is level + 1, with STR +2 in melee and DEX +1 at range.
    open_tab(connected(page), "Fight")
    expect(button(page, "Roll Sword")).to_contain_text("+6 to hit d8")
    expect(button(page, "Roll Bow")).to_contain_text("20 Arrows +5 to hit d6")


@pytest.mark.parametrize("ruleset", ["x-in-6", "trained", "classic"])
def test_an_equipped_level_5_character_prints_on_one_page(gather, desktop, ruleset):
    maud = gather(ruleset).start_character(desktop(), "Bea", "Maud Ashgrove")
    type_in(maud, "Level", 5)
    if ruleset == "trained":
        tap(maud, "Choose the rest at random")
    tap(maud, "Finish")
    enter(open_editor(maud), "New gear", f"Sword, Dagger, Bow, {GEAR}")
    enter(maud, "New spell or ability", "Mending touch, Sleep x2, Night sight")
    type_in(maud, "Notes", NOTES)
    expect(settled(maud).locator("#kit [aria-label$='how many']")).to_have_count(21)
    maud.get_by_role("link", name="Print", exact=True).click()
    for words in ("Holy water", "Night sight", "Initiative", "Emberwick", "vs AC|vs Defence"):
        expect(maud.locator(".paper")).to_contain_text(re.compile(words))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", maud.pdf(format=paper))) == 1, paper
