"""A posted recap, and the hash that ends it."""

import re
from unittest.mock import patch

import pytest
from django.db import transaction
from django.utils import timezone

from rolls.history import posted_hashes
from rolls.history.verify import verify
from rolls.models import Entry
from rolls.notes.actions import write_note
from rolls.sessions.actions import start_play_session
from tests.table import client_for

YES, NO = "✓ That hash checks out", "✗ That hash does not check out"


@pytest.fixture
def session(x_in_six, monkeypatch):
    monkeypatch.setattr(posted_hashes, "_verdicts", {})
    return start_play_session(x_in_six.gm, "The crypt")


def post(table, session, **fields):
    assert client_for(table.gm).post(table.url("post-recap", session.pk), fields).status_code == 204
    return table.last_entry().hash


def check(table, noted):
    page = client_for(table.player).get(table.url("check-hash"), {"hash": noted}).text
    return re.search(r"<h1>(.*?)</h1>", page)[1] if "<h1>" in page else page


def test_the_players_recap_is_posted_once_and_ends_with_the_latest_hash(x_in_six, channel, session):
    write_note(x_in_six.gm, "The ferryman lies", "gm")
    write_note(x_in_six.player, "We fell in")
    assert "Post to Discord" in client_for(x_in_six.gm).get(x_in_six.url("sessions")).text
    assert "Post to Discord" not in client_for(x_in_six.player).get(x_in_six.url("sessions")).text
    for _ in range(2):
        post(x_in_six, session, request_key="once")
    _, recap = channel.deliver()
    latest = verify(x_in_six.campaign).latest_hash
    assert recap.startswith("# The crypt\n\n<t:")
    assert ("We fell in" in recap, "ferryman" in recap) == (True, False)
    assert recap.endswith(f"{x_in_six.url('check-hash')}?hash={latest})):\n`{latest}`")


def test_a_long_recap_is_split_between_its_lines(x_in_six, channel, session):
    for number in range(40):
        write_note(x_in_six.player, f"{number} {'🎲*' * 90}")
    channel.deliver()
    latest = post(x_in_six, session)
    pages = channel.deliver()[40:]
    told = re.findall(r"^- “(\d+) (?:🎲\\\*){90}” — Bea$", "\n".join(pages), re.MULTILINE)
    assert told == [str(number) for number in range(40)]
    assert (len(pages), pages[-1].endswith(f"`{latest}`")) == (4, True)


def test_a_recap_needs_a_webhook(x_in_six, session):
    answer = client_for(x_in_six.gm).post(x_in_six.url("post-recap", session.pk))
    assert "no Discord webhook" in answer.text


def test_the_hash_cannot_be_worked_out_from_what_players_know(x_in_six, channel, session):
    hashes, now = set(), timezone.now()
    for _ in range(2):
        with transaction.atomic(), patch.object(timezone, "now", lambda: now):
            hashes.add(post(x_in_six, session))
            salt = x_in_six.last_entry().record.facts["salt"]
            export = client_for(x_in_six.player).get(x_in_six.url("export-history", "json"))
            assert salt.encode() not in export.getvalue()
            transaction.set_rollback(True)
    assert len(hashes) == 2


def test_a_player_can_check_a_posted_hash_and_no_other(x_in_six, channel, session):
    note, latest = write_note(x_in_six.player, "We fell in"), post(x_in_six, session)
    assert check(x_in_six, latest) == check(x_in_six, f" {latest[:16].upper()}") == YES
    assert check(x_in_six, note.hash) == check(x_in_six, "0" * 64) == NO
    assert "at least the first 16" in check(x_in_six, latest[:15])


def test_an_altered_secret_fails_the_check_and_is_not_named(x_in_six, channel, session):
    secret, latest = write_note(x_in_six.gm, "The ferryman lies", "gm"), post(x_in_six, session)
    Entry.objects.filter(pk=secret.pk).update(text=secret.text.replace("lies", "sings"))
    page = client_for(x_in_six.player).get(x_in_six.url("check-hash"), {"hash": latest}).text
    assert NO in page
    assert not re.search(r"[Ee]ntry \d|\d entries", page)


def test_asking_again_and_again_reads_the_history_once(x_in_six, channel, session, monkeypatch):
    monkeypatch.setattr(posted_hashes, "KEPT_FOR", 10**9)
    latest = post(x_in_six, session)
    with patch.object(posted_hashes, "verify", wraps=verify) as checks:
        assert [check(x_in_six, each) for each in ("0" * 16, latest, latest)] == [NO, YES, YES]
        assert checks.call_count == 1
        latest = post(x_in_six, session)
        with posted_hashes._one_at_a_time:
            assert "busy with another check" in check(x_in_six, latest)
        assert (check(x_in_six, latest), checks.call_count) == (YES, 2)
