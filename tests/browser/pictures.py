"""Take the manual's screenshots from the real server, and draw the home-screen icons.

Run by: make pictures
"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from config.manifest import ICON_SIZES
from tests.browser import chromium
from tests.browser.group import (
    button,
    connected,
    dialog,
    field,
    open_keypad,
    open_tab,
    roll_formula,
    tap,
)
from tests.server import ROOT, Server

IMAGES = ROOT / "docs" / "images"
PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
SIDE_BY_SIDE = """<body style="margin: 0; display: flex; gap: 20px; width: max-content">
<style>img {{ border: 1px solid #8f8472; border-radius: 12px }}</style>{}"""
# A launcher may crop an icon to a circle, so the colour fills the square.
ICON = """<body style="margin: 0; background: #9a2f1f">
<style>svg {{ display: block; width: 76vw; padding: 12vw }}</style>{}"""


def signed_in(browser, server, username, path, **options):
    page = browser.new_page(base_url=server.url, reduced_motion="reduce", **options)
    page.goto(server.link(username))
    button(page, "Sign in").click()
    page.goto(path)
    return connected(page)


def side_by_side(browser, name, *shots):
    encoded = (base64.b64encode(shot).decode() for shot in shots)
    with browser.new_page(viewport={"width": 1600, "height": 900}) as frame:
        images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in encoded)
        frame.set_content(SIDE_BY_SIDE.format(images))
        frame.locator("body").screenshot(path=IMAGES / name, omit_background=True)


def shot(page, scheme="light"):
    page.emulate_media(color_scheme=scheme)
    page.mouse.move(0, 0)
    page.wait_for_timeout(800)
    return page.screenshot()


def phone_screens(server, gm, player):
    server.load_dice(4, 17, 5, 5, 3)
    tap(player, "Roll Climb")
    yield shot(player)
    field(open_tab(player, "Fight"), "Target for weapons").select_option(index=1)
    tap(player, "Roll Short sword")
    yield shot(player, "dark")
    roll_formula(open_tab(player, "Dice"), "2d6")
    field(player, "Dice").fill("")
    field(player, "Dice").blur()
    tap(gm, "Ask for Poison")
    dialog(gm).get_by_label("Reason").fill("The gas fills the room")
    tap(dialog(gm), "Ask")
    yield shot(player)
    field(open_keypad(open_tab(player, "Gear")), "Amount").fill("16")
    yield shot(player)


def screenshots(browser, server):
    table = "/c/demo-x-in-6/"
    gm = signed_in(browser, server, "demo-gm", table, viewport=DESKTOP)
    side_by_side(browser, "screen.png", shot(gm))
    reader = signed_in(browser, server, "demo-gm", f"{table}history/", viewport=DESKTOP)
    side_by_side(browser, "history.png", shot(reader))
    reader.goto(f"{table}sessions/")
    reader.get_by_role("link", name="The drowned chapel").click()
    side_by_side(browser, "sessions.png", shot(reader))
    player = signed_in(browser, server, "demo-1", table, viewport=PHONE, is_mobile=True)
    side_by_side(browser, "phone.png", *phone_screens(server, gm, player))
    server.load_dice(15, 7, 18, 16)
    for number in range(1, 5):
        player = signed_in(browser, server, f"demo-{number}", table, viewport=DESKTOP)
        tap(player, "Roll as asked: Poison")
    player = signed_in(browser, server, "demo-1", table, viewport=DESKTOP)
    side_by_side(browser, "sheet.png", shot(player))
    server.run("demo", "--rolls", "600")  # The story has too few to chart.
    gm.goto("/c/demo-trained/statistics/")
    side_by_side(browser, "statistics.png", shot(gm))


def icons(browser):
    for size in ICON_SIZES:
        with browser.new_page(viewport={"width": size, "height": size}) as page:
            page.set_content(ICON.format((ROOT / "static" / "icon.svg").read_text()))
            page.screenshot(path=ROOT / "static" / f"icon-{size}.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright))
        icons(browser)
        server = Server(Path(folder))
        server.run("demo")
        server.start()
        try:
            screenshots(browser, server)
        finally:
            server.stop()
