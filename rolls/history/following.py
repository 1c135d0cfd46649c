"""Follow the history in the order that it was made, from a cursor that betrays no secret."""

from typing import NamedTuple

from django.utils.crypto import constant_time_compare, salted_hmac

from characters.campaigns.models import Seat
from rolls.history.moments import read_moment, write_moment
from rolls.history.words import Wording
from rolls.models import Entry
from rolls.visibility.entries import SeenEntry
from rolls.visibility.following import followed_entries
from rolls.visibility.history import readable, seen_entry
from rolls.visibility.redacted import SeenRoll
from rolls.visibility.rolls import Played, seen_by
from skills.rules.refusal import Refusal

START = "start"


class UnknownCursor(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This history has no such cursor. It may have been restored from a backup. "
            "Ask again without one."
        )


class Happening(NamedTuple):
    entry: SeenEntry | None  # None for the making of a roll.
    roll: SeenRoll | None  # As it stands now, since it may have been secret when it was made.


class Stretch(NamedTuple):
    happenings: list[Happening]  # Oldest first.
    cursor: str
    more: bool


def follow(seat: Seat, cursor: str | None, most: int) -> Stretch:
    """What came after the cursor, or with none the newest."""
    ids = followed_entries(seat).values_list("pk", flat=True)
    if cursor is None:
        found = list(ids.order_by("-number")[:most])
    else:
        found = list(ids.filter(number__gt=_number(seat, cursor)).order_by("number")[: most + 1])
    # Most calls find nothing new, and are spared the joins that reading an entry takes.
    rows = readable(seat, Entry.objects.filter(pk__in=found[:most])) if found else ()
    given = sorted(rows, key=lambda entry: entry.number)
    wording, played = Wording(seat.campaign), Played(seat)
    return Stretch(
        [_happening(seat, entry, wording, played) for entry in given],
        cursor=_cursor(given[-1]) if given else cursor or START,
        more=len(found) > most,
    )


def _happening(seat: Seat, entry: Entry, wording: Wording, played: Played) -> Happening:
    if roll := entry.roll:
        roll.campaign = seat.campaign
    return Happening(
        None if entry.kind == Entry.Kind.ROLL else seen_entry(seat, entry, wording),
        seen_by(seat, roll, played) if roll else None,
    )


def _cursor(entry: Entry) -> str:
    """The time finds the entry, and the mark tells it from any other with that time.

    Only the server can make a mark, so nobody can try times to find a secret entry.
    """
    mark = salted_hmac("boxcars.cursor", entry.hash, algorithm="sha256").hexdigest()[:16]
    return f"{write_moment(entry.at)}-{mark}"


def _number(seat: Seat, cursor: str) -> int:
    if cursor == START:
        return 0
    try:
        at = read_moment(cursor.partition("-")[0])
    except Refusal:
        raise UnknownCursor from None
    for entry in seat.campaign.entries.filter(at=at):
        if constant_time_compare(_cursor(entry), cursor):
            return entry.number
    raise UnknownCursor
