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


def link(previous_hash: str, text: str) -> str:
    return hashlib.sha256(f"{previous_hash}\n{text}".encode()).hexdigest()


def _append(entry: Entry, **content: Any) -> Entry:
    entries = Entry.objects.filter(campaign_id=entry.campaign_id).order_by("-number")
    now = timezone.now()
    number, at, previous_hash = entries.values_list("number", "at", "hash").first() or (0, now, "")
    entry.number = number + 1
    # A clock that is set back must not reorder the history.
    entry.at = max(now, at + timedelta(microseconds=1))
    record = {name: getattr(entry, name) for name in INDEXED}
    record |= {"at": entry.at.isoformat(), "resolver": resolver.VERSION, **content}
    entry.text = json.dumps(record, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    entry.hash = link(previous_hash, entry.text)
    entry.save()
    transaction.on_commit(partial(hub.wake, entry.campaign_id))
    return entry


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
    return _append(entry, summary=change.summary, lines=change.lines, data=change.data)


def record_roll(seat: Seat, roll: Roll, summary: str, kind: str = Entry.Kind.STEP) -> None:
    """Save a roll, new or changed, together with the entry that vouches for it.

    Whoever sees the roll reads `summary`, so it gives no number and no verdict.
    """
    is_new = roll._state.adding
    entry = Entry(
        campaign_id=roll.campaign_id,
        kind=Entry.Kind.ROLL if is_new else kind,
        seat=seat,
        character_id=roll.character_id,
        roll_id=roll.pk,
    )
    _append(entry, summary=summary, roll=roll.snapshot())
    if is_new:
        roll.rolled_at = entry.at
    roll.save(force_insert=is_new)
