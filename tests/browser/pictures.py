"""Take the manual's screenshots from the real server, and draw the home-screen icons.

Run by: make pictures
"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from config.manifest import ICON_SIZES
from tests.browser import chromium
from tests.browser.group import button, connected, tap
from tests.server import ROOT, Server

IMAGES = ROOT / "docs" / "images"
PHONE, DESKTOP = {"width": 360, "height": 760}, {"width": 1180, "height": 760}
SIDE_BY_SIDE = """<body style="margin: 0; display: flex; gap: 20px; width: max-content">
<style>img {{ height: 760px; border: 1px solid #8f8472; border-radius: 12px }}</style>{}"""
# A launcher may crop an icon to a circle, so the colour fills the square.
ICON = """<body style="margin: 0; background: #9a2f1f">
<style>svg {{ display: block; width: 76vw; padding: 12vw }}</style>{}"""


def signed_in(browser, server, username, path, **options):
    page = browser.new_page(base_url=server.url, reduced_motion="reduce", **options)
    page.goto(server.link(username))
    button(page, "Sign in").click()
    page.goto(path)
    return connected(page)


def side_by_side(browser, name, *pages):
    shots = (base64.b64encode(page.screenshot()).decode() for page in pages)
    with browser.new_page(viewport={"width": 1600, "height": 800}) as frame:
        images = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
        frame.set_content(SIDE_BY_SIDE.format(images))
        frame.locator("body").screenshot(path=IMAGES / name, omit_background=True)


def screenshots(browser, server):
    table = "/c/demo-x-in-6/"
    gm = signed_in(browser, server, "demo-gm", table, viewport=DESKTOP)
    player = signed_in(browser, server, "demo-1", table, viewport=PHONE, is_mobile=True)
    server.load_dice(2)
    tap(player, "Roll Climb")
    player.evaluate("scrollTo(0, 0)")
    gm.wait_for_timeout(500)
    side_by_side(browser, "table.png", player, gm)
    for name in ("history", "statistics"):
        gm.goto(f"/c/demo-trained/{name}/")
        side_by_side(browser, f"{name}.png", gm)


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
        server.run("demo", "--rolls", "600")
        server.start()
        try:
            screenshots(browser, server)
        finally:
            server.stop()
