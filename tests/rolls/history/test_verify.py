"""Each test goes behind the product's back, straight to the database."""

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F, Value
from django.db.models.functions import Replace
from django.urls import reverse

from rolls.actions import corrections, points, rulings
from rolls.history import verify as verifying
from rolls.history.chain import link
from rolls.history.verify import verify
from rolls.models import Entry, Roll
from tests.rolls.history.reading import roll
from tests.table import client_for


@pytest.fixture
def entries(x_in_six, faces, monkeypatch):
    """Five rolls of a d6, in entries 1 to 5, whose faces are their numbers."""
    monkeypatch.setattr(verifying, "BATCH", 2)
    monkeypatch.setattr("config.management.commands.verify.prepare", lambda: None)
    faces(1, 2, 3, 4, 5)
    for _ in range(5):
        roll(x_in_six.player, formula="d6", visibility="private")  # An open one starts a session.
    return x_in_six.campaign.entries.order_by("number")


def alter(entries, number, old, new):
    entries.filter(number=number).update(text=Replace("text", Value(old), Value(new)))


def rehash(entries):
    previous = ""
    for entry in entries.all():
        previous = link(previous, entry.text)
        entries.filter(pk=entry.pk).update(hash=previous)


def failure():
    with pytest.raises(CommandError) as raised:
        call_command("verify")
    assert raised.value.returncode
    return str(raised.value)


def test_an_untouched_history_passes(entries, capsys):
    call_command("verify")
    said = capsys.readouterr().out
    assert "intact. Entries: 5. Rolls: 5." in said
    assert entries.last().hash in said


def test_spends_contests_rulings_and_voids_all_pass(trained, faces):
    gm, bea = trained.gm, trained.player
    maud, guard = trained.character(bea, "Maud"), trained.npc("Guard")
    faces(5, 2, 7, 9)
    spent = points.spend_point(bea, roll(bea, maud, skill="open", difficulty=25).pk)
    corrections.void(gm, spent.pk, "Oops")
    rulings.declare(gm, roll(gm, maud, skill="open", target=guard.pk, opposed=True).pk, "success")
    roll(gm, maud, skill="open", automatic="failure")
    assert verify(trained.campaign).faults == []


def test_an_altered_face_is_named(entries):
    alter(entries, 3, '"faces":[3]', '"faces":[6]')
    assert "Entry 3 does not match its hash" in failure()


def test_an_altered_face_fails_its_replay_even_with_every_hash_redone(entries):
    alter(entries, 3, '"faces":[3]', '"faces":[6]')
    rehash(entries)
    assert "Entry 3 has a result that its dice do not give" in failure()


def test_a_face_altered_in_the_table_of_rolls_is_named(entries):
    Roll.objects.filter(pk=entries.get(number=3).roll_id).update(faces=[6])
    assert "Entry 3 and its roll" in failure()
    assert "differ in: faces" in failure()


def test_an_entry_removed_from_the_middle_is_named(entries):
    entries.filter(number=3).delete()
    assert "Entry 3 is missing" in failure()


def test_two_swapped_entries_are_named(x_in_six, entries):
    for old, new in [(2, 99), (4, 2), (99, 4)]:
        entries.filter(number=old).update(number=new)
    assert "Entry 2 " in failure()
    assert any(fault.startswith("Entry 4 ") for fault in verify(x_in_six.campaign).faults)


def test_an_altered_column_is_named(entries):
    entries.filter(number=2).update(public=~F("public"))
    assert "Entry 2 is filed differently from its text, in: public" in failure()


@pytest.mark.parametrize("text", ["", "[]", "{}", "null"])
def test_unreadable_text_is_a_fault_and_not_a_crash(entries, text):
    entries.filter(number=5).update(text=text)
    rehash(entries)
    assert "Entry 5 cannot be read" in failure()


@pytest.mark.parametrize("forged_id", ["0", "z"])
def test_a_roll_with_no_entry_is_named(entries, forged_id):
    forged = entries.get(number=2).roll
    forged.pk = forged_id
    forged.save(force_insert=True)
    assert f"Roll {forged_id} has no entry" in failure()


def test_only_a_noted_hash_shows_that_the_end_was_cut_off(x_in_six, entries):
    campaign, last = x_in_six.campaign, entries.last()
    assert verify(campaign, last.hash[:16].upper()).noted_at == 5
    Entry.objects.filter(pk=last.pk).delete()
    Roll.objects.filter(pk=last.roll_id).delete()
    assert not verify(campaign).faults
    with pytest.raises(CommandError, match="cut short or rewritten"):
        call_command("verify", campaign.slug, "--hash", last.hash)


def test_the_gms_button_gives_the_verdict_and_the_latest_hash(x_in_six, entries):
    client, address = client_for(x_in_six.gm), reverse("verify", args=[x_in_six.campaign.slug])
    page = client.get(address).text
    assert "The history is intact" in page
    assert entries.last().hash in page
    assert client.get(address, {"hash": "abc"}).status_code == 422
    entries.filter(number=3).delete()
    assert "Entry 3 is missing" in client.get(address).text
