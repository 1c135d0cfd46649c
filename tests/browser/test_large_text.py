"""The pages around the sheet, on the narrowest phone, with doubled text and long names."""

import pytest
from playwright.sync_api import expect

from tests.browser.group import button

LONG = "Wolfeschlegelsteinhausenbergerdorffstein"
NARROW = {"width": 320, "height": 640}
LENGTHEN_NAMES = f"""
from django.db.models import F, Value
from django.db.models.functions import Concat, Left
from characters.campaigns import actions
from characters.campaigns.models import Campaign, Invitation, Seat
from characters.models import Character
from config.accounts.models import User
for model, room in ((Campaign, 80), (Seat, 40), (Character, 60), (User, 40)):
    model.objects.update(name=Left(Concat(F("name"), Value("{LONG}")), room))
actions.renew_invitation(Seat.objects.get(campaign__slug="demo-x-in-6", is_gm=True))
print(Invitation.objects.get(campaign__slug="demo-x-in-6").url.split("/", 3)[3])
"""
# Words are clipped if they pass the side of the screen, or of a box that hides what overflows.
# A box that scrolls loses nothing, and neither does one that is there only for screen readers.
CLIPPED = """() => {
    const clipped = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode, holder = text.parentElement;
        if (!text.data.trim() || !holder.checkVisibility()) continue;
        if (holder.closest(".unseen, .scroll, select")) continue;
        const range = new Range();
        range.selectNode(text);
        const words = range.getBoundingClientRect();
        let cut = words.left < -1 || words.right > document.documentElement.clientWidth + 1;
        for (let box = holder; box; box = box.parentElement) {
            const { overflowX, overflowY } = getComputedStyle(box);
            const edge = box.getBoundingClientRect();
            const hides = (overflow) => ["hidden", "clip"].includes(overflow);
            cut ||= hides(overflowX) && words.right > edge.right + 1;
            cut ||= hides(overflowY) && words.bottom > edge.bottom + 1;
            cut ||= box.matches("button, .button") && words.right > edge.right + 1;
        }
        if (cut) clipped.push(text.data.trim().slice(0, 60));
    }
    return clipped;
}"""


@pytest.fixture
def invitation(server):
    server.run("demo", "--rolls", "60")
    return "/" + server.shell(LENGTHEN_NAMES).strip()


def faults(page):
    """With every fold open, at the usual size of text and at twice that."""
    found = []
    page.evaluate("document.querySelectorAll('main details').forEach((fold) => fold.open = true)")
    for size in ("100%", "200%"):
        page.evaluate("(size) => document.documentElement.style.fontSize = size", size)
        if (width := page.evaluate("document.documentElement.scrollWidth")) > NARROW["width"]:
            found.append(f"{page.url} at {size} is {width} px wide")
        found += [f"{page.url} at {size} clips “{words}”" for words in page.evaluate(CLIPPED)[:5]]
    return found


def tour(page, *paths):
    found = []
    for path in paths:
        assert page.goto(path).ok or path in ("/nowhere/", "/join/lapsed/", "/link/spent/"), path
        found += faults(page)
    return found


def signed_in(server, device, username):
    page = device(viewport=NARROW)
    page.goto(server.link(username))
    button(page, "Sign in").click()
    expect(page.get_by_role("link", name="Account")).to_be_visible()
    return page


def test_nothing_is_clipped_or_scrolls_sideways(server, device, invitation):
    visitor = device(viewport=NARROW)
    found = tour(visitor, "/sign-in/", "/nowhere/", "/join/lapsed/", "/link/spent/")
    found += tour(visitor, server.link("demo-2"), invitation, f"{invitation}again/")
    visitor.get_by_role("button").first.click()
    expect(visitor.get_by_role("heading", name="Waiting for the GM")).to_be_visible()
    found += faults(visitor)

    player, gm = (signed_in(server, device, name) for name in ("demo-1", "demo-gm"))
    found += tour(player, "/account/", "/account/password/", "/account/delete/", "/sign-out/")
    for table in ("/c/demo-x-in-6/", "/c/demo-trained/"):
        found += tour(
            player, *(table + path for path in ("rules/", "statistics/", "history/", "sessions/"))
        )
    shared = ("people/", "people/name/", "people/leave/", "import-character/")
    found += tour(player, *(f"/c/demo-x-in-6/{path}" for path in shared))
    own = (*shared, "history/", f"history/?text={LONG}x", "history/verify/", "people/archive/")
    found += tour(gm, *(f"/c/demo-x-in-6/{path}" for path in own))
    assert not found, "\n".join(found)


def test_an_invitation_has_its_field_and_its_button_in_view(device, invitation):
    page = device(viewport={"width": 360, "height": 640})
    page.goto(invitation)
    expect(page.get_by_label("Your name")).to_be_in_viewport(ratio=1)
    expect(button(page, "Join")).to_be_in_viewport(ratio=1)
