"""Which rolls and entries of the history belong together, going only by what a seat sees."""

from collections.abc import Hashable

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from rolls.models import Entry, Roll
from rolls.visibility.entries import SeenEntry
from rolls.visibility.rolls import may_pair

# These stand by themselves, even where a roll brought them about.
_TELLING = {Event.VOIDED, Event.LEVELLED_UP, Event.LEVEL_TAKEN_BACK, Event.TIMER_RAN_OUT}
_OF_A_FIGHTS_START = {
    *(Event.FIGHT_STARTED, Event.FIGHT_JOINED, Event.FIGHT_LEFT, Event.INITIATIVE_SET)
}
_OF_A_FIGHTS_END = {Event.FIGHT_ENDED, Event.ENDED_UNSEEN}


def thread_of_roll(seat: Seat, roll: Roll) -> tuple[str, str]:
    """The same for rolls that share a card. It is not for players to see."""
    other = roll.opponent
    lead = other if other and roll.is_observer and may_pair(seat, roll, other) else roll
    return ("request", lead.request_id) if lead.request_id else ("roll", lead.pk)


def thread_of_entry(seat: Seat, entry: Entry, seen: SeenEntry) -> Hashable | None:
    """None for an entry that is not part of anything else."""
    event, facts = entry.record.event, entry.record.facts
    if entry.kind == Entry.Kind.NOTE:
        return "note", entry.undoes or entry.number
    if event in _TELLING or entry.undoes:
        return None
    if entry.roll and seen.roll:
        return thread_of_roll(seat, entry.roll)
    if entry.kind == Entry.Kind.REQUEST and "request" in facts:
        return "request", facts["request"]
    if event in _OF_A_FIGHTS_START | _OF_A_FIGHTS_END:
        return "fight", facts["fight"], event in _OF_A_FIGHTS_END
    return None
