import pytest
from django.http import Http404

from rolls.history.moments import write_moment
from rolls.history.verify import verify
from rolls.notes.actions import withdraw_note, write_note
from tests.rolls.history.reading import get, json_entries, lines
from tests.table import client_for, refused


def reads(seat, text):
    """Whether the feed, the history, a search and the download have it. They must agree."""
    pages = [get(seat, "table").text, get(seat).text, str(lines(seat, text=text))]
    [found] = {text in page for page in (*pages, str(json_entries(seat)))}
    return found


@pytest.mark.parametrize(
    ("writer", "visibility", "readers"),
    [
        ("player", "everyone", ["gm", "player", "teammate"]),
        ("player", "private", ["gm", "player"]),
        ("player", "gm", ["gm", "player"]),
        ("gm", "private", ["gm"]),
        ("gm", "gm", ["gm"]),
    ],
)
def test_a_note_is_read_by_its_audience_and_its_writer(x_in_six, writer, visibility, readers):
    client = client_for(getattr(x_in_six, writer))
    answer = client.post(x_in_six.url("write-note"), {"text": "Owlbear", "visibility": visibility})
    assert "Owlbear" in answer.text
    everyone = ("gm", "player", "teammate")
    assert [who for who in everyone if reads(getattr(x_in_six, who), "Owlbear")] == readers


def test_a_note_is_one_line_of_text_and_is_exported_as_typed(x_in_six):
    write_note(x_in_six.player, " <b>{who}</b>\nleft ", "private")
    assert "<b>{who}" not in get(x_in_six.gm).text + get(x_in_six.gm, "screen").text
    [note] = json_entries(x_in_six.gm, kind="note")
    assert (note["player"], note["text"]) == ("Bea", "<b>{who}</b> left")
    assert note["visibility"] == "private"


def test_a_note_holds_from_one_character_to_two_hundred(x_in_six):
    write_note(x_in_six.player, "a" * 200, "everyone")
    with refused("holds 200 characters, and that has 201"):
        write_note(x_in_six.player, "a" * 201, "everyone")
    with refused("Type the note first"):
        write_note(x_in_six.player, " \u200b", "everyone")


def test_a_note_with_no_audience_is_refused_and_not_made_public(x_in_six):
    answer = client_for(x_in_six.player).post(x_in_six.url("write-note"), {"text": "Psst"})
    assert answer.status_code == 422
    assert not lines(x_in_six.gm, kind="note")


def test_the_gm_names_a_hidden_npc_only_in_a_secret_note(x_in_six):
    x_in_six.npc("Vexmoor")
    with refused("Vexmoor is hidden"):
        write_note(x_in_six.gm, "Vexmoor is watching", "everyone")
    write_note(x_in_six.gm, "Vexmoor is watching", "gm")
    assert not reads(x_in_six.player, "watching")


def test_a_note_sent_twice_is_written_once(x_in_six):
    body = {"text": "Once", "visibility": "everyone", "request_key": "k"}
    for _ in range(2):
        client_for(x_in_six.player).post(x_in_six.url("write-note"), body)
    assert len(lines(x_in_six.gm, kind="note")) == 1


@pytest.mark.parametrize("visibility", ["everyone", "private"])
@pytest.mark.parametrize("by", ["gm", "player"])
def test_a_withdrawn_note_leaves_the_feed_and_stays_in_the_history(x_in_six, by, visibility):
    note = write_note(x_in_six.player, "Owlbear", visibility)
    body = {"written_at": write_moment(note.at)}
    client_for(getattr(x_in_six, by)).post(x_in_six.url("withdraw-note"), body)
    for seat in (x_in_six.gm, x_in_six.player):
        assert "Owlbear" not in get(seat, "table").text
        written, withdrawal = json_entries(seat, kind="note")
        assert (written["text"], written["undone"]) == ("Owlbear", "withdrawn")
        assert withdrawal["summary"] == "withdrew a note"
    assert bool(lines(x_in_six.teammate, kind="note")) == (visibility == "everyone")
    assert verify(x_in_six.campaign).faults == []
    with refused("already been withdrawn"):
        withdraw_note(x_in_six.gm, note.at)


def test_nobody_else_withdraws_a_note_or_learns_of_a_secret_one_by_trying(x_in_six):
    public = write_note(x_in_six.player, "Mine", "everyone")
    secret = write_note(x_in_six.player, "Mine", "private")
    with refused("Only its writer or a GM"):
        withdraw_note(x_in_six.teammate, public.at)
    with refused(error=Http404):
        withdraw_note(x_in_six.teammate, secret.at)
