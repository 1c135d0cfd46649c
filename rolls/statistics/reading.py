"""Every roll that a seat can see, in time linear in their number and in bounded memory.

Rolls whose columns are the same look the same, so each such group goes through
rolls.visibility once.
"""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import JSONField, TextField
from django.db.models.functions import Cast

from characters.campaigns.models import Seat
from rolls.history.records import ROLL_FACTS
from rolls.models import PlaySession, Roll, RollQuerySet
from rolls.visibility import seen_by, visible_rolls
from rolls.visibility.points import spent_blind
from rolls.visibility.redacted import SeenRoll

BATCH = 1000
MOST_TEXT = 3_000_000  # Characters held in groups at once.

_NAMES = list(ROLL_FACTS.values())
_JSON = [field.name for field in Roll._meta.concrete_fields if isinstance(field, JSONField)]
# Fetched as text, which is quicker than decoding it and can be hashed.
_COLUMNS = [Cast(name, TextField()) if name in _JSON else name for name in _NAMES]
_OPPONENT, _CHECK, _RESULT = map(_NAMES.index, ("opponent_id", "stored_check", "stored_result"))

_Groups = Counter[tuple[Any, ...]]


class Sighting(NamedTuple):
    """`times` rolls that are like `roll` in all but its id and time, which mean nothing."""

    roll: SeenRoll
    opponent: SeenRoll | None
    times: int
    spent_blind: bool = False


def sightings(seat: Seat, session: PlaySession | None = None) -> Iterator[Sighting]:
    groups: _Groups = Counter()
    for batch in _batches(_during(visible_rolls(seat), session)):
        groups.update(row[1:] for row in batch)
        if sum(len(row[_CHECK]) + len(row[_RESULT] or "") for row in groups) > MOST_TEXT:
            yield from _look_at(seat, groups)
            groups.clear()
    yield from _look_at(seat, groups)


def _during(rolls: RollQuerySet, session: PlaySession | None) -> RollQuerySet:
    if session is None:
        return rolls
    if last := session.last_number():
        rolls = rolls.filter(number__lte=last)
    return rolls.filter(number__gte=session.number)


def _batches(rolls: RollQuerySet) -> Iterator[list[tuple[Any, ...]]]:
    """Each is fetched whole, since an open cursor would hold up every table's commits."""
    rows = rolls.order_by("number").values_list("number", *_COLUMNS)
    batch = list(rows[:BATCH])
    while batch:
        yield batch
        batch = list(rows.filter(number__gt=batch[-1][0])[:BATCH])


def _look_at(seat: Seat, groups: _Groups) -> Iterator[Sighting]:
    seats, characters = seat.campaign.seats.in_bulk(), seat.campaign.characters.in_bulk()
    rows = list(groups.items())
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        opponents = visible_rolls(seat).in_bulk({row[_OPPONENT] for row, _ in batch} - {None})
        for row, times in batch:
            values = dict(zip(_NAMES, row, strict=True))
            values |= {name: json.loads(values[name] or "null") for name in _JSON}
            roll = Roll(id="", campaign=seat.campaign, **values)
            roll.seat, roll.character = seats[roll.seat_id], characters.get(values["character_id"])
            if opponent := opponents.get(values["opponent_id"]):
                roll.opponent = opponent
            if seen := seen_by(seat, roll):
                other = seen_by(seat, opponent) if opponent else None
                yield Sighting(seen, other, times, spent_blind(roll, seen))
