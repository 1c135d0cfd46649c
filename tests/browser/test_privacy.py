"""What a browser sends, and to whom. Any breach of the content policy fails every test here."""

from playwright.sync_api import expect

from tests.browser.group import (
    TABLE,
    Group,
    button,
    connected,
    go_to,
    open_menu,
    tap,
)
from tests.browser.test_every_page import inspect

PAGES = ("history/", "statistics/", "people/", "rules/", "blank-sheet/", "import-character/")
ADMIN = ("", "skills/ruleset/", "skills/skill/1/change/", "campaigns/campaign/1/delete/")


def test_nothing_goes_to_a_third_party_and_no_referer_holds_a_link(server, desktop):
    gm, player, requests, sockets = desktop(), desktop(), [], []
    for page in (gm, player):
        page.context.on("request", lambda request: requests.append(request))
        page.on("websocket", lambda socket: sockets.append(socket.url))
    Group.gather(server, "x-in-6", gm).seat(player, "Bea", "Maud")
    tap(player, "Roll Climb")
    for path in [TABLE + page for page in PAGES] + [f"/admin/{page}" for page in ADMIN]:
        assert gm.goto(path).ok
    assert {url.split("/")[2] for url in sockets + [each.url for each in requests]} == {
        f"localhost:{server.port}"
    }
    referers = {each.headers.get("referer", "") for each in requests}
    assert f"{server.url}/" in referers
    assert not [each for each in referers if "/link/" in each or "/join/" in each]


def test_a_player_leaves_and_the_gm_archives_the_campaign(group, maud):
    gm, player = group.gm, maud
    player.goto(f"{TABLE}import-character/")
    huge = {"name": "maud.json", "mimeType": "application/json", "buffer": bytes(12_000_000)}
    player.locator("[type=file]").set_input_files(huge)
    player.get_by_role("button", name="Import").click()
    expect(player.get_by_role("alert")).to_contain_text("over the limit of 5 MB")

    player.goto("/account/delete/")
    inspect(player)
    player.get_by_label("I understand").check()
    button(player, "Delete my account").click()
    expect(player.get_by_role("status")).to_have_text("Your account is deleted.")

    gm.goto(f"{TABLE}people/")
    expect(gm.get_by_text("Former player 2")).to_be_visible()
    gm.get_by_role("link", name="Archive…").click()
    inspect(gm)
    button(gm, "Archive the campaign").click()
    expect(button(gm, "Reopen the campaign")).to_be_visible()
    inspect(gm)
    gm.get_by_role("link", name="Screen").click()
    tap(open_menu(gm), "New encounter")
    expect(gm.get_by_text("This campaign is archived")).to_be_visible()


def test_open_pages_follow_archiving_and_reopening(group, maud):
    gm, sheet = group.gm, maud
    history = sheet.context.new_page()
    history.goto(f"{TABLE}history/")
    notices = [connected(page).get_by_text("Archived: nothing") for page in (sheet, history)]

    gm.goto(f"{TABLE}people/archive/")
    button(gm, "Archive the campaign").click()
    for notice in notices:
        expect(notice).to_be_visible()
    button(gm, "Reopen the campaign").click()
    for notice in notices:
        expect(notice).to_have_count(0)
    expect(history).to_have_url(f"{TABLE}history/")


def test_a_demoted_gm_and_then_a_signed_out_one_lose_their_open_history(group, maud):
    gm, second = group.gm, maud
    gm.goto(f"{TABLE}people/")
    gm.get_by_text("Change seat of Bea").click()
    button(gm, "Make Bea a GM").click()
    expect(button(second, "More skills and rolls")).to_be_visible()
    go_to(connected(second), "History")
    expect(connected(second).get_by_role("heading", name="History", exact=True)).to_be_visible()

    gm.get_by_text("Change seat of Bea").click()
    button(gm, "Make Bea a player").click()
    expect(button(second, "Roll Climb")).to_be_visible()

    history = gm.context.new_page()
    history.goto(f"{TABLE}history/")
    connected(history)
    gm.goto("/sign-out/")
    button(gm, "Sign out anyway").click()
    expect(history.get_by_role("heading", name="Sign in")).to_be_visible()
    history.go_back()
    expect(history.get_by_role("heading", name="History")).to_have_count(0)
