"""What waits on a player is noticed, and takes one tap."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.group import button, connected, dialog, settled, tap

COUNT_TAPS = """
    window.taps = 0;
    addEventListener("pointerdown", () => window.taps++, true);
"""
COUNT_CHIMES = """
    window.chimes = 0;
    OscillatorNode.prototype.start = () => window.chimes++;
    OscillatorNode.prototype.stop = () => {};
"""


@pytest.fixture
def visit(game, phone):
    """`visit("player")` opens that person's table on a small phone."""

    def open_page(role, address=None, device=phone):
        person, page = game.person(role), device()
        if device is phone:
            page.set_viewport_size({"width": 360, "height": 640})
        cookies = person.cookies.items()
        page.context.add_cookies(
            [{"name": n, "value": v, "url": game.server.url} for n, v in cookies]
        )
        page.add_init_script(COUNT_TAPS + COUNT_CHIMES)
        page.goto(address or person.table)
        return page if address == "/" else connected(page)

    return open_page


@pytest.fixture
def ask(game):
    gm, maud = game.person("gm"), game.person("player").character

    def post(skill, **terms):
        assert gm.post("requests/", skill=skill, who=maud, **terms).status_code == 204

    return post


@pytest.fixture
def challenge(game):
    """Osric's Climb is 17, and Maud's die shows 12. Returns his roll's id."""
    osric, maud = game.person("teammate"), game.person("player").character

    def post():
        game.server.load_dice(17, 12)
        return osric.roll("", skill="climb", opposed="1", target=maud)

    return post


def prompts(page):
    return page.locator(".prompt")


def thirty_rolls_go_by(game):
    osric = game.person("teammate")
    for _ in range(30):
        osric.roll()


def tap_in_view(page, name):
    """With no scrolling, and as the only tap since the page was loaded."""
    expect(button(page, name)).to_be_in_viewport(ratio=1)
    button(page, name).tap()
    settled(page)
    assert page.evaluate("taps") == 1


def inspect(page, part):
    """Narrow and dark, then with text at twice its size, then wide and light."""
    for width, scheme, text in ((320, "dark", 100), (320, "light", 200), (1280, "light", 100)):
        page.set_viewport_size({"width": width, "height": 740})
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        page.evaluate("size => document.documentElement.style.fontSize = `${size}%`", text)
        assert page.locator(part).evaluate("it => it.scrollWidth <= it.clientWidth"), (width, text)
        for control in page.locator(part).locator("a, button, summary").filter(visible=True).all():
            box = control.bounding_box()
            assert min(box["width"], box["height"]) >= 44, control.text_content()
        results = Axe().run(page, context=part)
        assert not results.violations_count, results.generate_report()


def test_the_gm_is_answered_in_one_tap_after_thirty_other_rolls(game, visit, desktop):
    maud, gm = visit("player"), visit("gm", device=desktop)
    tap(gm, "Ask for Search")
    dialog(gm).get_by_label("Reason").fill("A cold draught")
    tap(dialog(gm), "Ask")
    expect(gm.locator(".request")).to_contain_text("A cold draught")
    thirty_rolls_go_by(game)

    expect(prompts(maud)).to_contain_text("The GM asks for Search A cold draught")
    assert prompts(maud).bounding_box()["height"] <= 54
    expect(maud).to_have_title(re.compile(r"^\(1\) Maud"))
    tap_in_view(maud, "Roll as asked: Search")
    expect(prompts(maud)).to_have_count(0)
    expect(maud).to_have_title(re.compile("^Maud"))
    expect(gm.locator(".request")).to_contain_text("Waiting for 1")


@pytest.mark.parametrize(("choice", "outcome"), [("Spend", "success"), ("Keep", "failure")])
def test_a_contest_is_defended_in_one_tap_after_thirty_other_rolls(
    game, visit, challenge, choice, outcome
):
    maud = visit("player")
    game.person("teammate").post(f"rolls/{challenge()}/keep/")
    expect(prompts(maud)).to_contain_text("Osric tries Climb against Maud")
    thirty_rolls_go_by(game)
    connected(maud).reload()

    expect(prompts(connected(maud))).to_contain_text("Climb 14")
    expect(prompts(maud)).not_to_contain_text("17")
    expect(maud).to_have_title(re.compile(r"^\(1\) Maud"))
    game.server.load_dice(4)
    tap_in_view(maud, f"{choice} against Osric’s Climb")
    expect(prompts(maud)).to_have_count(0)
    assert game.sql("SELECT outcome FROM rolls_roll WHERE is_observer") == [(outcome,)]


def test_a_phone_shows_the_oldest_prompt_and_a_double_tap_answers_only_that(game, visit, ask):
    # With a result in the dock already, the next prompt's button lands where the last one was.
    game.person("player").roll("d6 # Omen")
    maud = visit("player")
    ask("", formula="d6 # Luck")
    ask("", formula="d6 # Fate")
    ask("track")
    expect(maud.get_by_text("2 more waiting")).to_be_visible()
    expect(prompts(maud).filter(visible=True)).to_have_count(1)
    expect(maud).to_have_title(re.compile(r"^\(3\)"))

    box = button(maud, "Roll as asked: Luck").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    maud.clock.install()
    maud.clock.pause_at(maud.evaluate("Date.now()") / 1000 + 1)
    maud.touchscreen.tap(*spot)
    expect(button(maud, "Roll as asked: Fate")).to_contain_class("unready")
    maud.touchscreen.tap(*spot)
    maud.clock.resume()
    expect(settled(maud).get_by_text("1 more waiting")).to_be_visible()
    expect(prompts(maud)).to_have_count(2)


def test_the_keyboard_carries_on_from_one_prompt_to_the_next(visit, ask, desktop):
    ask("search")
    ask("track")
    maud = visit("player", device=desktop)
    button(maud, "Roll as asked: Search").press("Enter")
    expect(prompts(maud)).to_have_count(1)
    if not button(maud, "Roll as asked: Track").evaluate("it => it === document.activeElement"):
        maud.keyboard.press("Tab")
    expect(button(maud, "Roll as asked: Track")).to_be_focused()


def test_another_page_gets_the_badge_and_sounds_only_for_what_is_new(game, visit, ask, challenge):
    ask("search")
    maud = visit("player")
    button(maud, "Menu").tap()
    maud.get_by_label("Sound when").check()
    maud.goto(f"/c/{game.slug}/history/")
    expect(connected(maud)).to_have_title(re.compile(r"^\(1\) History"))
    maud.get_by_role("heading", name="History", exact=True).tap()
    assert maud.evaluate("chimes") == 0

    challenge()
    expect(maud).to_have_title(re.compile(r"^\(2\) History"))
    maud.wait_for_function("() => chimes === 1")
    maud.get_by_role("link", name="The GM asks Maud for Search · 1 more waiting").tap()
    expect(prompts(connected(maud))).to_have_count(2)
    maud.get_by_text("The GM asks for").tap()
    ask("track")
    maud.wait_for_function("() => chimes === 1")


def test_the_home_page_keeps_up_with_what_waits(visit, ask):
    maud = visit("player", "/")
    expect(maud).to_have_title("(1) Campaigns · Boxcars")  # She is owed her feats.
    expect(button(maud, "Create campaign")).to_be_hidden()
    ask("search", reason="A cold draught")
    expect(maud).to_have_title("(2) Campaigns · Boxcars")

    asked = maud.get_by_role("link", name="The GM asks Maud for Search A cold draught")
    asked.tap()
    tap(connected(maud), "Roll as asked: Search")
    maud.go_back()
    expect(maud.get_by_role("link", name="Maud may spend a Skill Point on Search")).to_be_visible()
    expect(asked).to_have_count(0)


def test_prompts_and_the_home_page_fit_and_are_accessible(game, visit, ask, challenge):
    game.person("player").post("random-character/", name="Wolfeschlegelsteinhausenbergerdorff")
    challenge()
    ask("climb", reason="W" * 80, visibility="gm", difficulty=15)
    maud = visit("player")
    expect(prompts(maud).locator(".token")).to_have_count(2)
    inspect(maud, "#prompts")
    maud.goto("/")
    maud.get_by_text("Start a campaign").click()
    inspect(maud, "main")
