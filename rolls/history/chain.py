"""Append to the history. Every function here is called inside `writing`."""

import hashlib
import json
from collections.abc import Mapping
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from rolls.history.records import VERSION, Record
from rolls.live.hub import hub
from rolls.models import Entry, Mention, Roll
from skills.rules import resolver

# The columns of an entry that its text repeats, in every version.
INDEXED = ("number", "kind", "seat_id", "roll_id", "public", "undoes")
_TICK, _COARSEST_CLOCK = timedelta(microseconds=1), timedelta(seconds=1)
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode


def link(previous_hash: str, text: str) -> str:
    return hashlib.sha256(f"{previous_hash}\n{text}".encode()).hexdigest()


def sealed(last: Entry | None, seat: Seat, event: Event, facts: Mapping[str, Any]) -> Entry:
    """The entry that follows the last one. `roll_id`, `undoes` and `public` become columns."""
    facts, now = dict(facts), timezone.now()
    # Players name an entry by its time, so two must differ even if the clock has not ticked.
    is_tied = last and now <= last.at < now + _COARSEST_CLOCK
    entry = Entry(
        campaign_id=seat.campaign_id,
        number=last.number + 1 if last else 1,
        at=last.at + _TICK if last and is_tied else now,
        event=event.value,
        kind=event.kind,
        public=facts.pop("public", event.is_public),
        seat=seat,
        roll_id=facts.pop("roll_id", None),
        undoes=facts.pop("undoes", None),
    )
    filed = {name: getattr(entry, name) for name in (*INDEXED, "event")}
    filed |= {"at": entry.at.isoformat(), "version": VERSION, "facts": facts}
    entry.text, entry.record = _canonical(filed), Record(event, facts, filed)
    entry.hash = link(last.hash if last else "", entry.text)
    return entry


def mentions_in(entry: Entry) -> list[Mention]:
    return [
        Mention(entry=entry, number=entry.number, character_id=character, witness_id=witness)
        for character, witness in entry.record.witnesses.items()
    ]


def append(seat: Seat, event: Event, facts: Mapping[str, Any], **signal: Any) -> Entry:
    """Save an entry, and have it pushed once it is committed."""
    chain = Entry.objects.filter(campaign=seat.campaign_id).only("number", "at", "hash")
    entry = sealed(chain.order_by("number").last(), seat, event, facts)
    entry.save()
    Mention.objects.bulk_create(mentions_in(entry))
    transaction.on_commit(partial(hub.wake, entry.campaign_id))
    return entry


def facts_about(roll: Roll) -> dict[str, Any]:
    return {"roll_id": roll.pk, "roll": roll.facts(), "resolver": resolver.VERSION}


def record_roll(seat: Seat, roll: Roll, event: Event) -> None:
    """Save a roll, new or changed, together with the entry that vouches for it."""
    entry = append(seat, event, facts_about(roll))
    if event.kind == Entry.Kind.ROLL:
        roll.number, roll.rolled_at = entry.number, entry.at
    roll.save()  # After its entry, whose number it takes. Foreign keys are checked at the commit.
