"""Setting Discord up, noticing its trouble, and copying a card without it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.group import TABLE, button, dialog, field, latest, open_roll, roll_formula, tap
from tests.browser.test_every_page import inspect
from tests.game import eventually
from tests.stand_in_discord import TOKEN, StandInDiscord, address


@pytest.fixture
def discord(idle_server):
    assert idle_server.process is None, "A server that has started would call the real one."
    with StandInDiscord() as discord:
        idle_server.environment["BOXCARS_DISCORD_STAND_IN"] = discord.url
        yield discord


def test_a_gm_connects_posts_a_recap_and_hears_of_trouble(discord, gather):
    gm = gather("x-in-6").gm
    gm.goto(f"{TABLE}screen/set-up/")
    gm.get_by_role("link", name="Set up Discord").click()
    field(gm, "Webhook address").fill("https://discord.com/channels/1/2")
    button(gm, "Save and send a test").click()
    expect(gm.get_by_role("alert")).to_contain_text("not the address of a Discord webhook")
    inspect(gm)
    field(gm, "Webhook address").fill(f"{address()} ")
    button(gm, "Save and send a test").click()
    expect(gm.locator("#state")).to_contain_text("Connected")
    assert TOKEN not in gm.content() + gm.evaluate("JSON.stringify(localStorage)")
    inspect(gm)

    gm.goto(f"{TABLE}screen/")
    roll_formula(gm, "2d6")
    eventually(lambda: len(discord.texts()) == 2)
    gm.goto(f"{TABLE}sessions/")
    gm.on("dialog", lambda question: question.accept())
    button(gm, "Post to Discord").click()
    expect(gm.get_by_text("on its way to Discord")).to_be_visible()
    eventually(lambda: "latest hash" in discord.texts()[-1])
    gm.goto(re.search(r"\((http\S+hash=\w+)\)", discord.texts()[-1])[1])
    expect(gm.get_by_role("heading", level=1)).to_have_text("✓ That hash checks out")
    inspect(gm)

    discord.webhooks.clear()
    gm.goto(f"{TABLE}screen/")
    roll_formula(gm, "d20")
    warning = gm.get_by_role("link", name="Posts are not reaching Discord")
    expect(warning).to_be_visible()
    inspect(gm)
    warning.click()
    expect(gm.locator("#state")).to_contain_text("Discord does not know this webhook")
    inspect(gm)


def test_a_card_is_copied_from_its_menu_and_its_page_over_plain_http(gather, server):
    gm = gather("x-in-6").gm
    gm.add_init_script("delete Navigator.prototype.clipboard")
    gm.add_init_script("addEventListener('copy', ({ target }) => (window.copied = target.value))")
    gm.goto(f"{TABLE}screen/")
    server.load_dice(2, 5)
    roll_formula(gm, "2d6 + 1 # Reaction")
    tap(latest(gm), "Rule on this roll")
    for place in (dialog(gm), gm):
        button(place, "Copy as text").click()
        expect(place.get_by_text("Copied this roll.")).to_be_visible()
        assert gm.evaluate("copied").endswith("Reaction — 8\n2 + 5 + 1 = 8")
        inspect(gm)
        if place is not gm:
            button(place, "Close").click()
            open_roll(gm)
