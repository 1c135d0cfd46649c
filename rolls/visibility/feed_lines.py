"""The entries that a seat's feed shows as lines between its cards."""

from collections.abc import Collection, Sequence

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from rolls.history.words import Wording
from rolls.models import Entry, EntryQuerySet
from rolls.visibility.entries import SeenEntry
from rolls.visibility.feed import FEED_LENGTH, SeenCard
from rolls.visibility.history import readable, seen_entry, visible_entries

IN_THE_FEED = (
    *(Event.NOTED, Event.AWARDED, Event.TIMER_RAN_OUT),
    *(Event.FIGHT_STARTED, Event.ROUND_BEGUN, Event.FIGHT_ENDED),
)
_STRIKING_A_LINE = (Event.NOTE_WITHDRAWN, Event.AWARD_UNDONE)


def line_changed_by(entry: Entry) -> int | None:
    """The number of the entry whose line this one makes or strikes."""
    if entry.event in _STRIKING_A_LINE:
        return entry.undoes
    return entry.number if entry.event in IN_THE_FEED else None


def lines_among(seat: Seat, numbers: Collection[int]) -> list[SeenEntry]:
    """Oldest first. Withdrawn notes are included, so that a page can take them away."""
    if not numbers:
        return []
    return _seen(seat, _lines(seat).filter(number__in=numbers).order_by("number"))


def latest_lines(seat: Seat, cards: Sequence[SeenCard]) -> list[SeenEntry]:
    """Newest first, as far back as the feed's unbroken run of rolls goes."""
    times = sorted((roll.at for card in cards for roll in card.rolls), reverse=True)
    lines = _lines(seat).order_by("-at")
    if len(times) >= FEED_LENGTH:
        lines = lines.filter(at__gt=times[FEED_LENGTH - 1])
    return [line for line in _seen(seat, lines[:FEED_LENGTH]) if not line.is_withdrawn]


def _lines(seat: Seat) -> EntryQuerySet:
    """No line has a roll, so the joins for one are left out."""
    lines = readable(seat, visible_entries(seat).filter(event__in=IN_THE_FEED))
    return lines.select_related(None).select_related("seat")


def _seen(seat: Seat, entries: EntryQuerySet) -> list[SeenEntry]:
    wording = Wording(seat.campaign)
    return [seen_entry(seat, entry, wording) for entry in entries]
