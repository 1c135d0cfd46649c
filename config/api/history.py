"""A stretch of the history, in the shapes of its JSON export."""

from typing import TypedDict

from characters.campaigns.models import Seat
from rolls.history.following import Happening, follow
from rolls.history.objects import EntryObject, RollObject, entry_object, roll_object


class FollowedEntry(EntryObject):
    """Where it concerns a roll that the reader may see, it has that roll as it stands now."""

    roll: RollObject | None


class History(TypedDict):
    """The entries are oldest first. With `more`, others already follow the cursor."""

    entries: list[RollObject | FollowedEntry]
    cursor: str
    more: bool


def read(seat: Seat, cursor: str | None, most: int) -> History:
    happenings, cursor, more = follow(seat, cursor, most)
    system = seat.campaign.ruleset.system
    return {
        "entries": [_written(each, system) for each in happenings],
        "cursor": cursor,
        "more": more,
    }


def _written(happening: Happening, system: str) -> RollObject | FollowedEntry:
    roll = roll_object(happening.roll, system) if happening.roll else None
    if happening.entry:
        return {**entry_object(happening.entry), "roll": roll}
    assert roll is not None
    return roll
