"""Append to the history. Every function here is called inside `writing`."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters.campaigns.changes import Change
from characters.campaigns.models import Seat
from characters.campaigns.prepared import prepared
from rolls.history.saves import save_all
from rolls.live.hub import hub
from rolls.models import Entry, Roll
from skills.rules import resolver

# The columns of an entry that its text repeats.
INDEXED = ("number", "kind", "seat_id", "character_id", "roll_id", "witness_id", "public", "undoes")

_TICK = timedelta(microseconds=1)
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode


def link(previous_hash: str, text: str) -> str:
    return hashlib.sha256(f"{previous_hash}\n{text}".encode()).hexdigest()


class _End(NamedTuple):
    """What the next entry needs to know of the last."""

    number: int
    at: datetime
    hash: str


@prepared
def _last(campaign_id: int) -> QuerySet[Entry, tuple[Any, ...]]:
    entries = Entry.objects.filter(campaign_id=campaign_id).order_by("-number")
    return entries.values_list(*_End._fields)[:1]


def _end_of(campaign_id: int) -> _End:
    last = _last(campaign_id)
    return _End(*last[0]) if last else _End(0, timezone.now(), "")


def _seal(entry: Entry, end: _End, **content: Any) -> _End:
    """Give an entry its place after `end`, its text and its hash."""
    entry.number = end.number + 1
    # A clock that is set back must not reorder the history.
    entry.at = max(timezone.now(), end.at + _TICK)
    record = {name: getattr(entry, name) for name in INDEXED}
    record |= {"at": entry.at.isoformat(), "resolver": resolver.VERSION, **content}
    entry.text = _canonical(record)
    entry.hash = link(end.hash, entry.text)
    return _End(entry.number, entry.at, entry.hash)


def _append(entry: Entry, **content: Any) -> None:
    """Seal an entry, which the caller then saves, and have it pushed once it is committed."""
    _seal(entry, _end_of(entry.campaign_id), **content)
    transaction.on_commit(partial(hub.wake, entry.campaign_id, entry))


def record_change(change: Change, **signal: Any) -> Entry:
    entry = Entry(
        campaign_id=change.seat.campaign_id,
        kind=change.kind,
        seat=change.seat,
        character_id=change.character_id,
        roll_id=change.data.get("roll"),
        witness_id=change.witness_id,
        public=change.public,
        undoes=change.data.get("undoes"),
    )
    _append(entry, summary=change.summary, lines=change.lines, data=change.data)
    entry.save()
    return entry


def _entry_for(roll: Roll, seat_id: int, kind: str) -> Entry:
    return Entry(
        campaign_id=roll.campaign_id,
        kind=kind,
        seat_id=seat_id,
        character_id=roll.character_id,
        roll_id=roll.pk,
    )


def record_roll(seat: Seat, roll: Roll, summary: str, kind: str = Entry.Kind.STEP) -> None:
    """Save a roll, new or changed, together with the entry that vouches for it.

    Whoever sees the roll reads `summary`, so it gives no number and no verdict.
    """
    is_new = roll._state.adding
    entry = _entry_for(roll, seat.pk, Entry.Kind.ROLL if is_new else kind)
    _append(entry, summary=summary, roll=roll.snapshot())
    if is_new:
        roll.rolled_at = entry.at
    save_all(Roll, [roll], () if is_new else Roll.CHANGING)
    save_all(Entry, [entry])
    entry.roll = roll


class Step(NamedTuple):
    """One thing that a roll's own seat did, and the roll's snapshot just after."""

    summary: str
    snapshot: dict[str, Any]


def record_rolls(campaign_id: int, stories: Iterable[tuple[Roll, Sequence[Step]]]) -> None:
    """Save many new rolls, with the entries that `record_roll` would write for their steps."""
    end, rolls, entries = _end_of(campaign_id), [], []
    for roll, steps in stories:
        for place, (summary, snapshot) in enumerate(steps):
            entry = _entry_for(roll, roll.seat_id, Entry.Kind.STEP if place else Entry.Kind.ROLL)
            end = _seal(entry, end, summary=summary, roll=snapshot | {"id": roll.pk})
            entries.append(entry)
        roll.rolled_at = entries[-len(steps)].at
        rolls.append(roll)
    save_all(Roll, rolls)
    save_all(Entry, entries)
    transaction.on_commit(partial(hub.wake, campaign_id))
