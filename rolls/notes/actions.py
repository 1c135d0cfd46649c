"""Writing a note, and withdrawing one."""

from datetime import datetime

from django.shortcuts import get_object_or_404

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.visibility import keep_names_hidden
from config.names import tidy_line
from rolls.history.chain import append
from rolls.models import Entry, Visibility
from rolls.visibility.history import may_withdraw, visible_entries
from skills.rules.refusal import Refusal

LONGEST_NOTE = 200


def write_note(seat: Seat, text: str, visibility: str = Visibility.EVERYONE) -> Entry:
    text, is_public = tidy_line(text), Visibility(visibility) == Visibility.EVERYONE
    if not text:
        raise Refusal("Type the note first.")
    if len(text) > LONGEST_NOTE:
        raise Refusal(f"A note holds {LONGEST_NOTE} characters, and that has {len(text)}.")
    with writing(seat.campaign_id):
        if is_public:
            keep_names_hidden(seat, text)
        facts = {"text": text, "visibility": str(visibility), "public": is_public}
        return append(seat, Event.NOTED, facts)


def withdraw_note(seat: Seat, written_at: datetime) -> Entry:
    """Returns the note, which stays in the history."""
    with writing(seat.campaign_id):
        note = get_object_or_404(visible_entries(seat), event=Event.NOTED, at=written_at)
        if not may_withdraw(seat, note):
            raise Refusal("Only its writer or a GM can withdraw a note.")
        if seat.campaign.entries.filter(undoes=note.number).exists():
            raise Refusal("That note has already been withdrawn.")
        facts = {"undoes": note.number, "made_at": note.at.isoformat(), "public": note.public}
        append(seat, Event.NOTE_WITHDRAWN, facts)
    return note
