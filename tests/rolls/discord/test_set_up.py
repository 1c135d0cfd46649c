"""The GM's page, and the secret that is pasted into it."""

import logging

import pytest

from config.logs import WithoutTokens
from rolls.discord.addresses import Address, read_address
from rolls.fragments.page import Page
from rolls.live.hub import Watcher
from rolls.live.reader import HistoryReader
from rolls.models import Webhook
from rolls.notes.actions import write_note
from skills.rules.refusal import Refusal
from tests.stand_in_discord import TOKEN, address, error
from tests.table import client_for


@pytest.mark.parametrize(
    "pasted",
    [
        " https://discord.com/api/webhooks/12/a-B_c \n",
        "https://discordapp.com/api/webhooks/12/a-B_c/",
        "https://ptb.discord.com/api/v10/webhooks/12/a-B_c",
        "HTTPS://Canary.Discord.com/api/webhooks/12/a-B_c?wait=true",
    ],
)
def test_an_address_is_read_as_people_paste_it(pasted):
    assert read_address(pasted) == Address("12", "a-B_c")


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        "http://discord.com/api/webhooks/12/secret",
        "https://discord.com.example.test/api/webhooks/12/secret",
        "https://discord.com@example.test/api/webhooks/12/secret",
        "https://notdiscord.com/api/webhooks/12/secret",
        "https://discord.com:8443/api/webhooks/12/secret",
        "https://dıscord.com/api/webhooks/12/secret",
        "https://discord.com/channels/12/34",
        "https://discord.com/api/webhooks/12",
        "https://discord.com/api/webhooks/١٢/secret",
        "https://discord.com/api/webhooks/12/secret/../../users",
        "https://discord.com/api/webhooks/12/secret\nHost: example.test",
        "https://discord.com/api/webhooks/12/secret?thread_id=general",
        "https://discord.com/api/webhooks/12/secret?thread_id=",
        "https://discord.com/api/webhooks/12/secret?threadid=5",
        f"https://discord.com/api/webhooks/12/{'secret' * 40}",
    ],
)
def test_any_other_address_is_refused_and_not_repeated(pasted):
    """Only the text is read here. Nothing is saved, and no connection is made."""
    with pytest.raises(Refusal) as refusal:
        read_address(pasted)
    assert "secret" not in str(refusal.value)


def test_a_gm_cannot_choose_even_the_stand_in(x_in_six, discord):
    pasted = f"{discord.url}/api/webhooks/1/{TOKEN}"
    page = client_for(x_in_six.gm).post(x_in_six.url("discord"), {"address": pasted})
    assert (page.status_code, TOKEN in page.text) == (422, False)
    assert "not the address of a Discord webhook" in page.text
    assert (Webhook.objects.exists(), discord.requests) == (False, [])


def test_the_gm_pastes_an_address_and_follows_the_test(x_in_six, channel):
    gm, url = client_for(x_in_six.gm), x_in_six.url
    assert "Webhook address" in gm.post(url("remove-discord"), follow=True).text
    assert "1 message waits" in gm.post(url("discord"), {"address": address()}, follow=True).text
    [test] = channel.deliver()
    assert test.startswith("This is a test from **")
    assert "Discord took the latest message" in gm.get(url("discord")).text
    gm.post(url("test-discord"))
    assert channel.deliver() == [test, test]
    history = client_for(x_in_six.player).get(url("history")).text
    assert "connected the table to a Discord channel" in history
    assert "stopped posting to Discord" in history


def test_trouble_reaches_the_gms_screen_and_says_why(x_in_six, channel, later):
    gm, reader = client_for(x_in_six.gm), HistoryReader(x_in_six.campaign)
    screen = Watcher(Page(x_in_six.gm, is_screen=True), gm.session.session_key)

    def pushed():
        return str([*reader.read([screen], False, recheck=True), *reader.follow_up([screen])])

    channel.discord.next_answers["1"] += [error(500, message="<b>Oops")] * 3
    write_note(x_in_six.player, "One")
    write_note(x_in_six.player, "Two")
    for is_told in (False, False, True):
        later(60)
        channel.deliver()
        assert ("not reaching Discord" in pushed()) == is_told
    page = gm.get(x_in_six.url("discord")).text
    assert "error 500: “&lt;b&gt;Oops”" in page
    assert "2 messages wait" in page
    assert "It began just now." in " ".join(page.split())
    gm.post(x_in_six.url("test-discord"))
    assert len(channel.deliver()) == 3
    assert '<div id="discord" hx-swap-oob="morph"></div>' in pushed()


def test_the_address_is_never_shown_again(x_in_six, channel, admin_client, caplog):
    channel.discord.next_answers["1"].append(error(500, message=address()))
    write_note(x_in_six.player, "One")
    channel.deliver()
    gm, url = client_for(x_in_six.gm), x_in_six.url
    pages = [url(name) for name in ("discord", "set-up", "screen", "history", "sessions")]
    shown = [gm.get(page).getvalue().decode() for page in (*pages, url("export-history", "json"))]
    in_admin = f"/admin/campaigns/campaign/{x_in_six.campaign.pk}"
    shown += [admin_client.get(f"{in_admin}/{page}/").text for page in ("change", "delete")]
    shown += [*x_in_six.campaign.entries.values_list("text", flat=True), caplog.text]
    shown += [repr(channel.webhook), repr(read_address(address()))]
    shown.append(WithoutTokens().format(logging.makeLogRecord({"msg": address()})))
    assert not [text for text in shown if TOKEN in text]
