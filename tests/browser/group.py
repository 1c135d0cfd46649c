"""A group at a table, seated the way real people are: through the browser, from the first start."""

from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urljoin

from playwright.sync_api import Page, expect

from tests.server import Server

SYSTEMS = {"x-in-6": "X-in-6", "trained": "Trained d20", "classic": "Classic X-in-6"}
FIRST_CHOICES = {
    "x-in-6": ["Specialist"],
    "trained": ["The Fox", "Peasant"],
    "classic": ["Fighter"],
}
TABLE = "/c/the-keep/"


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def tap(place, name, *, exact=True):
    """Press a button, and wait for the server's answer to it."""
    page = place if isinstance(place, Page) else place.page
    control = place.get_by_role("button", name=name, exact=exact)
    expect(control).not_to_contain_class("unready")
    with page.expect_response(lambda response: "hx-request" in response.request.headers) as answer:
        control.click()
    if "hx-redirect" not in answer.value.headers:
        settled(page)


def press(control):
    """Press a control without waiting for the server, once the page would take the tap."""
    expect(control).not_to_contain_class("unready")
    control.click()


def open_tab(page, name):
    """Bring a part of a live page into view. A wide screen has them all in view already."""
    tab = page.get_by_role("tab", name=name, selected=False)
    if tab.is_visible():
        press(tab)
    return page


def open_menu(page):
    press(button(page, "Menu"))
    return page.locator("#menu")


def go_to(page, name):
    """Follow one of the campaign's links, which a phone's live page keeps in its menu."""
    link = page.get_by_role("link", name=name, exact=True)
    if not link.is_visible() and button(page, "Menu").is_visible():
        open_menu(page)
    link.click()


def sheet_url(page):
    """The address of the character that a live page is about."""
    known = page.evaluate("({ ...document.body.dataset })")
    return urljoin(page.url, f"{known['home']}characters/{known['character']}/")


def open_editor(page):
    """Leave a sheet for its editor."""
    page.goto(f"{sheet_url(settled(page))}edit/")
    return connected(page)


def close_editor(page):
    page.goto(sheet_url(settled(page)))
    return connected(page)


@contextmanager
def editing(page):
    yield open_editor(page)
    close_editor(page)


def open_beside(page, url):
    """Another tab of the same browser."""
    tab = page.context.new_page()
    tab.on("dialog", lambda question: question.accept())
    tab.goto(url)
    return connected(tab)


def editor_beside(page):
    return open_beside(page, f"{sheet_url(page)}edit/")


def reading(page, name):
    """The number that a sheet in play shows for a pool, such as Grit, or for a counter."""
    return page.locator(f'[data-of="{name}"] .reading b')


def open_keypad(page, of=None):
    """For health, or else for the counter or the gear of that name."""
    press(page.locator(f'button[data-of="{of}"]' if of else "#health"))
    return page.locator("#keypad")


def key_in(page, action, amount="", of=None):
    """`key_in(page, "Damage", 5)`, or `key_in(page, "Gain", 320, of="XP")`. It does not wait."""
    keypad = open_keypad(page, of)
    field(keypad, "Amount").fill(str(amount))
    press(button(keypad, action))
    return page


def add_gear(page, text):
    """From the sheet's Gear tab. It does not wait for the server to take it."""
    press(button(open_tab(page, "Gear"), "Add to the gear"))
    enter(dialog(page), "New gear", text)


def level_up(page, level):
    """From the editor, or from the sheet's Story tab."""
    open_tab(page, "Story")
    tap(page, f"Level up to {level}")
    tap(dialog(page), "Level up", exact=False)


def settled(page):
    """Wait until the server has answered all that the page has sent."""
    expect(page.locator(".htmx-request, #outbox li")).to_have_count(0, timeout=30_000)
    return page


def field(place, label):
    return place.get_by_label(label, exact=True)


def type_in(page, label, value):
    """Edit one of a sheet's fields, and wait until it is saved or refused."""
    with page.expect_response(lambda response: "/fields/" in response.url):
        field(page, label).fill(str(value))
        field(page, label).blur()


def enter(place, label, text):
    field(place, label).fill(text)
    field(place, label).press("Enter")


def roll_formula(page, formula):
    """A phone is left on its Dice tab."""
    enter(open_tab(page, "Dice"), "Dice", formula)
    settled(page)


def cards(page):
    """Newest first, including those that a phone keeps folded away."""
    return page.get_by_role("log").locator("article")


def latest(page):
    return cards(page).first


def open_roll(page):
    """The page of the latest roll, which has the whole of its working."""
    page.goto(urljoin(page.url, latest(page).locator("a.said").first.get_attribute("href")))
    return connected(page).get_by_role("main")


def row_of(gm, name):
    """A character's row on the GM's screen."""
    return gm.locator(".roster > li").filter(has=gm.get_by_text(name, exact=True))


def dialog(page):
    return page.get_by_role("dialog")


def connected(page):
    expect(page.locator("body[data-connected]")).to_be_attached()
    return page


@dataclass
class Group:
    server: Server
    system: str
    gm: Page
    invitation: str

    @classmethod
    def gather(cls, server, system, gm):
        gm.on("dialog", lambda question: question.accept())
        gm.goto(server.host_link)
        gm.get_by_label("Your name").fill("Ada")
        button(gm, "Create my account").click()
        gm.get_by_label("Campaign name").fill("The Keep")
        gm.get_by_label(SYSTEMS[system], exact=True).check()
        button(gm, "Create campaign").click()
        gm.get_by_role("link", name="Invite players").click()
        invitation = gm.get_by_role("textbox", name="Invitation link").input_value()
        go_to(gm, "Screen")
        return cls(server, system, connected(gm), invitation)

    def start_character(self, page, player, character):
        page.goto(self.invitation)
        page.get_by_label("Your name").fill(player)
        button(page, "Join").click()
        field(connected(page), "Character's name").fill(character)
        button(page, "Make a character").click()
        expect(page.get_by_role("heading", name=f"Making {character}")).to_be_visible()
        connected(page)
        for choice in FIRST_CHOICES[self.system]:
            tap(page, choice, exact=False)
        return page

    def seat(self, page, player, character, raising=()):
        """A player with a finished character, whose attributes are all 10."""
        self.start_character(page, player, character)
        for skill in raising:
            tap(page, f"Raise {skill}")
        tap(page, "Finish")
        return page

    def open_sheet(self, page, character, part=""):
        """The GM's view of a sheet, in another tab."""
        on_stage = row_of(page, character).get_attribute("id").removeprefix("on-stage-")
        return open_beside(page, f"{TABLE}characters/{on_stage}/{part}")

    def open_editor(self, character):
        return self.open_sheet(self.gm, character, "edit/")

    def screen_on(self, device):
        """The GM's screen on a second device, such as a `phone`."""
        page = device(storage_state=self.gm.context.storage_state())
        page.on("dialog", lambda question: question.accept())
        page.goto(TABLE)
        return connected(page)

    @contextmanager
    def set_up(self):
        """The GM's set-up page, in a tab of its own, so that the screen stays as it is."""
        with open_beside(self.gm, f"{self.server.url}{TABLE}screen/set-up/") as page:
            yield page
            settled(page)

    def add_npc(self, name, *, shown=False):
        with self.set_up() as page:
            field(page, "NPC's name").fill(name)
            tap(page, "Add NPC")
            if shown:
                tap(page, f"Show {name} to players")
        expect(self.gm.get_by_role("main")).to_contain_text(name)
