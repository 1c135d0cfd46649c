"""Every page and dialog, narrow and wide, light and dark, with names that do not fit."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.group import (
    TABLE,
    button,
    close_editor,
    connected,
    dialog,
    editing,
    field,
    open_editor,
    open_keypad,
    open_menu,
    open_tab,
    press,
    roll_formula,
    row_of,
    tap,
)
from tests.server import ROOT

LONG = "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh"
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
SMALL_TARGETS = """[...document.querySelectorAll("button, select, summary, textarea, nav a, input")]
    .filter((control) => control.checkVisibility())
    .map((box) => box.matches("[type=checkbox], [type=radio]") ? box.labels[0] : box)
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML.slice(0, 150))"""
# An iPhone zooms in on a field with smaller text, and does not zoom out again.
SMALL_TEXT = """[...document.querySelectorAll("input, select, textarea")]
    .filter((field) => !["hidden", "checkbox", "radio", "submit"].includes(field.type))
    .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
    .map((field) => field.outerHTML.slice(0, 150))"""
# None of an iPhone's keypads has a minus.
KEYPAD = "[inputmode=numeric], [inputmode=decimal], [inputmode=tel], [type=tel], [pattern]"
SIGNED = (
    ".stepper input, [name=observer_number], [name=formula], "
    "[aria-label$=': formula'], [aria-label$=': now']"
)
NARROW, WIDE = (320, "dark"), (1280, "light")


def excuse_figures(violations):
    """A button such as "Roll Climb" has that name alone. Its figures are its description."""
    for rule in [each for each in violations if each["id"] == "label-content-name-mismatch"]:
        rule["nodes"] = [n for n in rule["nodes"] if 'aria-describedby="figures-' not in n["html"]]
        if not rule["nodes"]:
            violations.remove(rule)


def inspect(page, screens=(NARROW, WIDE)):
    expect(page.locator(f":is({SIGNED}):is({KEYPAD})")).to_have_count(0)
    for width, scheme in screens:
        page.set_viewport_size({"width": width, "height": 740})
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        # Anything is a small target when it has been scrolled halfway under the header.
        page.evaluate("scrollTo(0, 0)")
        where = f"{page.url} at {width} px"
        # On an iPhone's home screen there is no Back button.
        way_home = page.locator("a[href='/'], body:has(#menu a[href='/']) #menu-button")
        expect(way_home.filter(visible=True).first, where).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width, where
        assert not page.evaluate(SMALL_TARGETS), where
        assert not page.evaluate(SMALL_TEXT), where
        results = Axe().run(page, options={"runOnly": WCAG, "resultTypes": ["violations"]})
        excuse_figures(results.response["violations"])
        assert not results.violations_count, f"{where}\n{results.generate_report()}"


def inspect_tabs(page):
    """A wide screen shows them all at once."""
    inspect(page, [NARROW])
    first, *others = page.get_by_role("tab").all_inner_texts()
    for name in others:
        inspect(open_tab(page, name), [NARROW])
    inspect(open_tab(page, first), [WIDE])


def inspect_dialog(page, opener):
    tap(page, opener)
    expect(dialog(page)).to_be_visible()
    for summary in dialog(page).locator("summary").all():
        summary.click()
    inspect(page)
    button(dialog(page), "Close").click()


@pytest.mark.parametrize(
    ("system", "openers"),
    [
        ("x-in-6", ["About Climb", "Roll Language", "Roll Stealth", "Roll Sneak Attack"]),
        ("trained", ["About Hide", "Make another character", "Add to the gear"]),
    ],
)
def test_the_pages_of_play_are_usable(gather, desktop, system, openers):
    group = gather(system)
    gm = group.gm
    inspect(gm)
    player = group.start_character(desktop(), "مريم 李小龍", LONG)
    inspect(player)
    tap(player, "Finish")
    open_editor(player)
    for kind, label in (("gear", "New gear"), ("counter", "New counter")):
        field(player, label).fill(f"{LONG}, Chain, Bow" if kind == "gear" else LONG)
        tap(player, f"Add {kind}")
    tap(player, f"Pin {LONG}")
    inspect(player)
    if system == "trained":
        inspect_dialog(player, "Lend or hand over…")
    close_editor(player)
    group.add_npc("Привратник 門番")
    roll_formula(player, f"40d6kh3 + d% + d4 # {LONG}")
    tap(player, "Roll Climb")
    tap(gm, "Ask for Search")
    tap(dialog(gm), "Ask")
    roll_formula(player, "1d6 1d8")

    inspect_tabs(player)
    for opener in openers:
        inspect_dialog(player, opener)
    inspect_tabs(gm)
    inspect_dialog(gm, "Ask for Search")
    inspect(group.open_sheet(gm, LONG))
    inspect(group.open_editor(LONG))

    roll_page = connected(player).get_by_role("log").get_by_role("link").first.get_attribute("href")
    for path in ("history/", "statistics/", "people/", "rules/", "blank-sheet/"):
        gm.goto(TABLE + path)
        inspect(gm)
    paper = open_menu(player).get_by_role("link", name="Print the sheet").get_attribute("href")
    for path in (roll_page, paper, "/", "/nowhere/"):
        player.goto(path)
        inspect(player)


def test_the_keypad_and_the_menu_are_usable(maud):
    with editing(maud):
        field(maud, "New counter").fill(LONG)
        tap(maud, "Add counter")
    for of in (None, LONG):
        field(open_keypad(maud, of), "Amount").fill("1250000")
        inspect(maud)
        press(button(dialog(maud), "Close"))
    expect(open_menu(maud)).to_be_visible()
    inspect(maud)


def test_the_pages_around_play_are_usable(gather, desktop):
    group, visitor = gather("x-in-6"), desktop()

    def visit(page, *paths):
        for path in paths:
            page.goto(path)
            inspect(page)

    visit(visitor, "/sign-in/", "/link/spent/", "/join/lapsed/", group.server.link("ada"))
    visit(visitor, f"{group.invitation}again/", group.invitation)
    visitor.get_by_label("Your name").fill(LONG)
    button(visitor, "Join").click()
    inspect(connected(visitor))
    at_table = ("screen/", "import-character/", "people/name/", "statistics/", "history/?text=zz")
    visit(visitor, "/account/", "/account/password/", "/sign-out/")
    visit(visitor, *(TABLE + path for path in at_table))
    visit(group.gm, f"{TABLE}history/verify/")


def test_an_iphone_does_not_zoom_in_on_the_admin_sites_fields(gather):
    host = gather("x-in-6").gm
    host.set_viewport_size({"width": 360, "height": 740})
    for path in ("skills/skill/", "skills/ruleset/add/", "accounts/user/"):
        assert host.goto(f"/admin/{path}").ok
        assert not host.evaluate(SMALL_TEXT), path


def test_no_script_counts_on_an_event_that_an_iphone_never_sends():
    scripts = {path.name: path.read_text() for path in (ROOT / "static/js").iterdir()}
    assert not [name for name, source in scripts.items() if "beforeunload" in source]


def test_the_smallest_phone_opens_on_skills_and_a_gms_on_three_players(group, maud, phone):
    player = maud
    for name in ("Cal", "Di"):
        group.seat(phone(), name, f"{name} {LONG}")
    player.set_viewport_size({"width": 320, "height": 600})
    tap(player, "Roll Bushcraft")
    sixth, dock = player.locator("#skills .skill").nth(5), player.locator("#dock")
    player.evaluate("scrollTo(0, 0)")
    assert sixth.bounding_box()["y"] + 44 <= dock.bounding_box()["y"]

    group.gm.set_viewport_size({"width": 360, "height": 740})
    expect(row_of(group.gm, f"Di {LONG}")).to_be_in_viewport(ratio=0.9)


def test_a_phone_can_keep_it_on_its_home_screen(server, phone):
    page = phone()
    page.goto("/")
    read = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert read["errors"] == []
    icons = json.loads(read["data"])["icons"]
    measure = """async (src) => {
        const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
        return `${width}x${height}`;
    }"""
    assert [page.evaluate(measure, icon["src"]) for icon in icons] == ["192x192", "512x512"]
