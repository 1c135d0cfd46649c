"""What a browser sends, and to whom. Any breach of the content policy fails every test here."""

from playwright.sync_api import expect

from tests.browser.group import TABLE, Group, button, tap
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


def test_a_player_leaves_and_the_gm_archives_the_campaign(gather, phone):
    group = gather("x-in-6")
    gm, player = group.gm, group.seat(phone(), "Bea", "Maud")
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
    button(gm, "Archive the campaign").click()
    expect(button(gm, "Reopen the campaign")).to_be_visible()
    inspect(gm)
    gm.get_by_role("link", name="Screen").click()
    tap(gm, "New encounter")
    expect(gm.get_by_text("This campaign is archived")).to_be_visible()
