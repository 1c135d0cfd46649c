"""Posts arrive in order and none is lost, whatever Discord answers."""

import time

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from characters.campaigns.actions import archive
from characters.campaigns.erasing import erase
from rolls.actions.corrections import void
from rolls.discord import actions
from rolls.discord.actions import connect
from rolls.discord.addresses import read_address
from rolls.discord.courier import Courier
from rolls.models import Post
from rolls.notes.actions import withdraw_note, write_note
from tests.game import eventually
from tests.stand_in_discord import HANG, TOKEN, address, error
from tests.table import client_for, refused


def say(table, *texts):
    return [write_note(table.player, text) for text in texts][-1]


def quoted(*texts):
    return [f"“{text}”" for text in texts]


def test_with_no_webhook_nobody_is_called(x_in_six, discord):
    say(x_in_six, "Hello")
    courier = Courier()
    assert (courier.look(), courier.finish(), discord.requests) == (False, False, [])


def test_a_webhook_adds_no_query_to_a_roll(x_in_six, maud, faces):
    def queries():
        faces(3)
        with CaptureQueriesContext(connection) as made:
            x_in_six.roll(maud, "climb")
        return len(made)

    queries()  # The first also starts a play session.
    without = queries()
    actions.connect(x_in_six.gm, read_address(address()))
    assert queries() == without


@pytest.mark.parametrize(
    ("answer", "trouble"),
    [
        ((502, b"<h1>Bad gateway</h1>", {}), "Discord answered with error 502."),
        ((500, b"[" * 500_000, {}), "Discord answered with error 500."),
        (error(403, 50013, f"No {TOKEN}"), "Discord answered with error 403: “No …”."),
        (error(400, 160005, "Thread is locked"), "error 400: “Thread is locked”."),
        (error(400, 220001), "That channel is a forum"),
        (error(307, Location="/elsewhere"), "a redirect (307), which is not followed"),
        (error(302, Location="/elsewhere"), "a redirect (302), which is not followed"),
    ],
    ids=["502", "garbage", "403", "locked", "forum", "307", "302"],
)
def test_a_failure_is_tried_again_ever_more_slowly(x_in_six, channel, later, answer, trouble):
    channel.discord.next_answers["1"] += [answer] * 5
    say(x_in_six, "One", "Two")
    for tries, pause in enumerate((1, 2, 4, 8, 16), 1):
        channel.deliver()
        later(pause - 0.25)
        assert (channel.deliver(), len(channel.methods)) == ([], tries)
        assert trouble in channel.webhook.trouble
        later(0.25)
    assert channel.deliver() == quoted("One", "Two")
    assert (channel.webhook.trouble, channel.webhook.failing_since) == ("", None)
    assert {heard.path for heard in channel.discord.requests} == {f"/api/v10/webhooks/1/{TOKEN}"}


@pytest.mark.parametrize(
    "answer",
    [(429, {"retry_after": 7.5}, {"Retry-After": 8}), (429, b"Slow down", {"Retry-After": 7.5})],
)
def test_a_429_is_waited_out_even_if_the_gm_sends_a_test(x_in_six, channel, later, answer):
    channel.discord.next_answers["1"].append(answer)
    say(x_in_six, "One")
    channel.deliver()
    later(7.25)
    actions.send_test(x_in_six.gm)
    assert (channel.deliver(), channel.methods, channel.webhook.trouble) == ([], ["POST"], "")
    later(0.25)
    assert channel.deliver()[0] == "“One”"


def test_a_global_limit_holds_every_campaign_and_a_long_one_is_told(
    x_in_six, trained, channel, later
):
    channel.discord.next_answers["1"].append((429, {"retry_after": 600, "global": True}, {}))
    say(x_in_six, "One")
    channel.deliver()
    actions.connect(trained.gm, read_address(address("2")))
    channel.deliver()
    assert channel.methods == ["POST"]
    assert "asked Boxcars to wait" in channel.webhook.trouble
    later(600)
    assert len(channel.deliver() + channel.discord.texts("2")) == 2


def test_a_limit_that_is_used_up_is_not_run_into(x_in_six, channel, monkeypatch):
    monkeypatch.setattr("rolls.discord.courier.monotonic", time.monotonic)
    channel.discord.limit = (3, 0.3)
    say(x_in_six, *"abcdefghij")
    eventually(lambda: channel.deliver() == quoted(*"abcdefghij"))
    assert len(channel.methods) == 10


def test_a_discord_that_hangs_holds_up_no_other_campaign(x_in_six, trained, channel):
    discord, courier = channel.discord, channel.courier
    discord.next_answers["1"].append(HANG)
    say(x_in_six, "One", "Two")
    actions.connect(trained.gm, read_address(address("2")))
    say(trained, "Elsewhere")
    eventually(lambda: not courier.look() and discord.texts() and len(discord.texts("2")) == 2)
    assert discord.texts() == quoted("One")
    discord.release()
    assert channel.deliver() == quoted("One", "Two")


def test_a_message_that_was_taken_and_never_answered_repeats(x_in_six, channel, later, monkeypatch):
    channel.discord.next_answers["1"].append(HANG)
    say(x_in_six, "One", "Two")
    with monkeypatch.context() as patch:
        patch.setattr("rolls.discord.client.TIMEOUT_SECONDS", 0.2)
        channel.deliver()
    assert channel.webhook.trouble == "Discord did not answer within 0.2 seconds."
    later(1)
    assert channel.deliver() == quoted("One", "One", "Two")


def test_a_database_that_cannot_be_written_repeats_nothing(x_in_six, channel, monkeypatch):
    def full(*details):
        raise OperationalError("database or disk is full")

    say(x_in_six, "One", "Two")
    with monkeypatch.context() as patch:
        patch.setattr("rolls.discord.courier._apply", full)
        for _ in range(3):
            with pytest.raises(OperationalError):
                channel.deliver()
    assert channel.deliver() == quoted("One", "Two")


def test_a_fault_in_one_campaigns_posts_is_told_and_spares_the_others(
    x_in_six, trained, channel, maud, faces, monkeypatch, later
):
    faces(3)
    x_in_six.roll(maud, "climb")
    actions.connect(trained.gm, read_address(address("2")))
    with monkeypatch.context() as patch:
        patch.setattr("rolls.discord.wording.card_in_words", None)
        assert (channel.deliver(), len(channel.discord.texts("2"))) == ([], 1)
    assert "Boxcars has a fault" in channel.webhook.trouble
    later(1)
    assert len(channel.deliver()) == 1


def test_a_backlog_is_sent_as_it_stands_when_discord_is_back(x_in_six, channel, later, maud, faces):
    channel.discord.next_answers["1"].append(error(503))
    slip = say(x_in_six, "A slip")
    faces(3)
    roll = x_in_six.roll(maud, "climb")
    channel.deliver()
    withdraw_note(x_in_six.player, slip.at)
    void(x_in_six.gm, roll.pk, "Too soon")
    say(x_in_six, *map(str, range(120)))
    channel.deliver()
    later(1)
    withdrawn, voided, *rest = channel.deliver()
    assert ("withdrawn" in withdrawn, "Too soon" in voided) == (True, True)
    assert rest == quoted(*range(120))
    assert set(channel.methods) == {"POST"}


def test_the_gm_can_skip_a_backlog(x_in_six, channel, later):
    channel.discord.next_answers["1"].append(error(503))
    say(x_in_six, "Worded")
    channel.deliver()
    say(x_in_six, "Not yet worded")
    client_for(x_in_six.gm).post(x_in_six.url("skip-discord"))
    say(x_in_six, "New")
    later(1)
    assert channel.deliver() == quoted("New")


def test_a_rejected_message_does_not_hold_up_the_rest(x_in_six, channel, later):
    channel.discord.filtered = "Bea"
    say(x_in_six, "Only my name is blocked", "Bea is in the words")
    write_note(x_in_six.teammate, "Fine")
    for _ in range(5):
        later(60)
        texts = channel.deliver()
    notice = "Discord would not take this message. It can be read in Boxcars."
    assert texts == ["“Only my name is blocked”", notice, "“Fine”"]


def test_a_message_that_was_deleted_in_discord_stays_deleted(x_in_six, channel, maud, odo, faces):
    request = x_in_six.ask([maud, odo], "climb")
    channel.deliver()
    channel.discord.messages.clear()
    faces(3, 3)
    for character in (maud, odo):
        x_in_six.answer(request, character)
        assert channel.deliver() == []
    say(x_in_six, "On we go")
    assert (channel.deliver(), channel.methods) == (quoted("On we go"), ["POST", "PATCH", "POST"])


@pytest.mark.parametrize("answer", [error(404, 10015), error(401, 50027)])
def test_a_deleted_webhook_is_left_alone_and_its_successor_gets_what_waited(
    x_in_six, channel, later, answer
):
    edited = say(x_in_six, "Sent", "Sent, and then withdrawn")
    channel.deliver()
    channel.discord.next_answers["1"].append(answer)
    withdraw_note(x_in_six.player, edited.at)
    for text in ("One", "Two"):
        say(x_in_six, text)
        channel.deliver()
        later(3600)
    assert channel.methods == ["POST", "POST", "PATCH"]
    with refused("Paste a new address"):
        actions.send_test(x_in_six.gm)
    actions.connect(x_in_six.gm, read_address(address("2")))
    channel.deliver()
    *waited, test = channel.discord.texts("2")
    assert waited == ["*This note was withdrawn.*", *quoted("One", "Two")]
    assert test.startswith("This is a test")


def test_a_thread_gets_both_posts_and_edits(x_in_six, channel):
    actions.connect(x_in_six.gm, read_address(f"{address()}?thread_id=77"))
    note = say(x_in_six, "One")
    channel.deliver()
    withdraw_note(x_in_six.player, note.at)
    channel.deliver()
    assert (channel.last.thread, channel.last.text) == ("77", "*This note was withdrawn.*")


def test_an_archived_campaign_sends_what_was_waiting(x_in_six, channel):
    say(x_in_six, "Farewell")
    archive(x_in_six.gm)
    assert channel.deliver() == quoted("Farewell")


@pytest.mark.parametrize("end", [actions.disconnect, lambda gm: erase(gm.campaign)])
def test_nothing_more_is_sent_once_the_webhook_or_its_campaign_is_gone(x_in_six, channel, end):
    channel.discord.next_answers["1"].append(HANG)
    say(x_in_six, "On its way", "Waiting")
    eventually(lambda: not channel.courier.look() and channel.discord.requests)
    end(x_in_six.gm)
    channel.discord.release()
    assert channel.deliver() == quoted("On its way")
    assert not Post.objects.exists()


def test_an_edit_in_an_archived_thread_waits_for_a_new_message_and_holds_up_none(x_in_six, channel):
    connect(x_in_six.gm, read_address(f"{address()}?thread_id=55"))
    note = write_note(x_in_six.gm, "A spoiler")
    channel.deliver()
    channel.discord.archived.add("55")
    withdraw_note(x_in_six.gm, note.at)
    assert (channel.deliver()[-1], channel.webhook.failures) == ("“A spoiler”", 0)
    write_note(x_in_six.gm, "A week later")
    assert channel.deliver()[-2:] == ["*This note was withdrawn.*", "“A week later”"]


def test_a_mistyped_address_does_not_end_the_editing_of_earlier_messages(x_in_six, channel):
    note = write_note(x_in_six.gm, "A spoiler")
    for pasted in (address("999"), address()):
        channel.deliver()
        connect(x_in_six.gm, read_address(pasted))
    withdraw_note(x_in_six.gm, note.at)
    assert channel.deliver()[0] == "*This note was withdrawn.*"


def test_skipping_a_backlog_keeps_a_withdrawal(x_in_six, channel):
    note = write_note(x_in_six.gm, "A spoiler")
    channel.deliver()
    channel.discord.next_answers["1"].append(error(500))
    withdraw_note(x_in_six.gm, note.at)
    write_note(x_in_six.gm, "Old news")
    channel.deliver()
    client_for(x_in_six.gm).post(x_in_six.url("skip-discord"))
    assert (channel.webhook.failures, channel.deliver()) == (0, ["*This note was withdrawn.*"])


def test_a_rejected_edit_keeps_its_first_line(x_in_six, channel, maud, faces, later):
    faces(3)
    climb = x_in_six.roll(maud, "climb")
    channel.deliver()
    channel.discord.filtered = "darn"
    void(x_in_six.gm, climb.pk, "darn it")
    channel.deliver()
    later(60)
    assert channel.deliver() == ["**Maud** · Climb — Void\nDiscord would not take the rest."]
