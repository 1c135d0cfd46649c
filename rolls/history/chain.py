"""Append to the history. Every function here is called inside `writing`."""

import hashlib
import json
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from characters.campaigns.changes import Change
from characters.campaigns.models import Seat
from rolls.live.hub import hub
from rolls.models import Entry, Roll
from skills.rules import resolver

# The columns of an entry that its text repeats.
INDEXED = ("number", "kind", "seat_id", "character_id", "roll_id", "witness_id", "public", "undoes")

_TICK = timedelta(microseconds=1)
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode


def link(previous_hash: str, text: str) -> str:
    return hashlib.sha256(f"{previous_hash}\n{text}".encode()).hexdigest()


def seal(entry: Entry, last: Entry | None, **content: Any) -> None:
    """Give an entry its place after the last one, its text and its hash."""
    entry.number = last.number + 1 if last else 1
    # A clock that is set back must not reorder the history.
    entry.at = max(timezone.now(), last.at + _TICK) if last else timezone.now()
    record = {name: getattr(entry, name) for name in INDEXED}
    record |= {"at": entry.at.isoformat(), "resolver": resolver.VERSION, **content}
    entry.text = _canonical(record)
    entry.hash = link(last.hash if last else "", entry.text)


def _append(entry: Entry, **content: Any) -> None:
    """Save an entry, and have it pushed once it is committed."""
    chain = Entry.objects.filter(campaign=entry.campaign_id).only("number", "at", "hash")
    seal(entry, chain.order_by("number").last(), **content)
    entry.save()
    transaction.on_commit(partial(hub.wake, entry.campaign_id))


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
    return entry


def entry_for(roll: Roll, seat_id: int, kind: str) -> Entry:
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
    entry = entry_for(roll, seat.pk, Entry.Kind.ROLL if is_new else kind)
    _append(entry, summary=summary, roll=roll.snapshot())
    if is_new:
        roll.rolled_at = entry.at
    roll.save()  # After its entry, whose time it takes. Foreign keys are checked at the commit.
