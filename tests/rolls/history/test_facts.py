"""What an entry stores. These names are hashed for ever, so a change to one is a new version."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.actions.health import damage
from characters.actions.sheet import set_field
from characters.campaigns.events import Event
from characters.changes.notes import merged, splice
from characters.models import NOTE_LENGTH
from rolls.history.verify import verify
from rolls.models import Entry, Mention
from skills.rules.refusal import Refusal
from tests.rolls.history.reading import lines

TEXTS = st.text("ab .", max_size=12)


def stored(entry):
    return json.loads(entry.text)


def test_a_sheet_change_holds_what_was_meant_and_what_came_of_it(x_in_six, patient):
    damage(x_in_six.gm, patient.pk, 6)
    entry = x_in_six.last_entry()
    sheet = {"character": patient.pk, "witness": x_in_six.teammate.pk}
    sheet |= {"operations": [["damage", 6]], "changed": {"pool-grit": [4, 0], "pool-flesh": [5, 3]}}
    assert stored(entry) == {
        **{"version": 2, "number": entry.number, "at": entry.at.isoformat()},
        **{"event": "sheet.damaged", "kind": "sheet", "public": False},
        **{"seat_id": x_in_six.gm.pk, "roll_id": None, "undoes": None},
        "facts": {"amount": 6, "sheets": [sheet]},
    }


def test_a_roll_and_its_effects_are_two_entries_with_no_sentence(x_in_six, healer, patient, faces):
    faces(2)
    entries = x_in_six.roll(healer, "first-aid", target=patient.pk).entries.order_by("number")
    assert [entry.event for entry in entries] == ["roll.rolled", "sheet.affected"]
    roll = stored(entries[0])["facts"]["roll"]
    assert roll["effects"] == [{"code": "regains", "amount": 2, "pool": "Flesh"}]
    assert sorted(roll) == [
        *("aim", "character", "check", "effects", "faces", "level", "name", "outcome", "result"),
        *("seat", "skill", "state", "title", "visibility", "witness"),
    ]


def test_words_are_made_when_an_entry_is_read(x_in_six, patient):
    damage(x_in_six.gm, patient.pk, 1)
    grit = x_in_six.campaign.ruleset.pools.get(key="grit")
    grit.name = "Luck"
    grit.save()
    assert "Ada dealt 1 damage to Osric Luck 4 → 3" in lines(x_in_six.gm)[0]


def test_an_edit_to_a_long_note_stores_and_shows_only_what_changed(x_in_six, healer):
    half = "word " * (NOTE_LENGTH // 10 - 2)
    for middle in ("brown", "crown"):
        set_field(x_in_six.player, healer.pk, "notes", f"{half}{middle} {half}")
    assert len(x_in_six.last_entry().text) < 500
    assert "Notes, in part brown → crown" in lines(x_in_six.player)[0]


@given(TEXTS, TEXTS)
def test_a_splice_leads_from_either_text_to_the_other(before, after):
    change = splice(before, after)
    assert (change.made_in(before), change.undone_in(after)) == (after, before)


@pytest.mark.parametrize(
    ("edited", "other", "both"),
    [
        ("One, two, 3", "1, two, three", "1, two, 3"),
        ("1, two, three", "One, two, 3", "1, two, 3"),
        ("1, two, 3", "One, II, three", "1, II, 3"),
        ("One, two, three!", "One, two, three, four", "One, two, three, four!"),
    ],
)
def test_edits_to_different_parts_of_a_note_both_stand(edited, other, both):
    assert merged("One, two, three", edited, other) == both


def test_edits_to_the_same_word_are_not_mixed():
    with pytest.raises(Refusal, match="changed the same words"):
        merged("Gold: 150", "Gold: 155", "Gold: 100")


def test_every_event_is_of_a_kind_and_fits_its_column():
    assert {event.kind for event in Event} == set(Entry.Kind.values)
    assert max(map(len, Event.values)) <= Entry._meta.get_field("event").max_length


@pytest.mark.parametrize("fault", ["event", "mentions"])
def test_an_entry_filed_under_another_event_or_reader_is_named(x_in_six, patient, fault):
    entry = x_in_six.last_entry()
    if fault == "event":
        Entry.objects.filter(pk=entry.pk).update(event=Event.UNCHANGED)
    else:
        Mention.objects.filter(entry=entry).update(witness=None)
    assert verify(x_in_six.campaign).faults == [
        f"Entry {entry.number} is filed differently from its text, in: {fault}."
    ]
