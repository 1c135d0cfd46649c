"""Check a campaign's history against itself and against the rules. Play can go on meanwhile."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F, OuterRef, Subquery

from characters.campaigns.models import Campaign
from rolls.history.chain import INDEXED, link
from rolls.models import Entry, Outcome, Roll
from skills.rules import resolver
from skills.rules.refusal import Refusal

BATCH = 500
MOST_FAULTS = 50
SHORTEST_HASH = 16

# Whatever reading a record may raise, once someone has been at it.
_UNREADABLE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, Refusal)

Row = dict[str, Any]


@dataclass
class Report:
    entries: int = 0
    rolls: int = 0
    not_replayed: int = 0  # Entries made by another version of the resolver.
    latest_hash: str = ""
    noted_at: int | None = None  # The entry whose hash was noted.
    faults: list[str] = field(default_factory=list)
    more_faults: int = 0

    def add(self, fault: str) -> None:
        if len(self.faults) < MOST_FAULTS:
            self.faults.append(fault)
        else:
            self.more_faults += 1


def verify(campaign: Campaign, noted_hash: str = "") -> Report:
    """`noted_hash`, or the start of it, was once the latest, and so must still be in the chain."""
    noted = noted_hash.strip().lower()
    if noted and not (len(noted) >= SHORTEST_HASH and set(noted) <= set("0123456789abcdef")):
        raise Refusal(f"Give at least the first {SHORTEST_HASH} characters of the hash: 0–9, a–f.")
    report = Report()
    _check_chain(campaign, noted, report)
    if noted and report.noted_at is None:
        report.add("No entry has the noted hash. The history was cut short or rewritten since.")
    for roll in _rolls(campaign):
        report.rolls += 1
        if fault := _fault_in_roll(roll):
            report.add(fault)
    return report


def _entries(campaign: Campaign) -> Iterator[Row]:
    entries = campaign.entries.order_by("number").values(
        *INDEXED, "at", "text", "hash", home=F("roll__campaign"), rolled_at=F("roll__rolled_at")
    )
    batch = list(entries[:BATCH])
    while batch:
        yield from batch
        batch = list(entries.filter(number__gt=batch[-1]["number"])[:BATCH])


def _check_chain(campaign: Campaign, noted: str, report: Report) -> None:
    previous: Row = {"number": 0, "hash": "", "at": None}
    for entry in _entries(campaign):
        number, expected = entry["number"], previous["number"] + 1
        if number != expected:
            report.add(f"Entry {expected} is missing: the next one is entry {number}.")
        elif entry["hash"] != link(previous["hash"], entry["text"]):
            report.add(f"Entry {number} does not match its hash: it was altered or moved.")
        if previous["at"] and entry["at"] and entry["at"] <= previous["at"]:
            report.add(f"Entry {number} is dated no later than the one before it.")
        try:
            for fault in _faults_in_entry(campaign, entry, report):
                report.add(f"Entry {number} {fault}.")
        except _UNREADABLE:
            report.add(f"Entry {number} cannot be read or replayed.")
        if noted and entry["hash"].startswith(noted):
            report.noted_at = number
        report.entries, report.latest_hash, previous = report.entries + 1, entry["hash"], entry


def _faults_in_entry(campaign: Campaign, entry: Row, report: Report) -> Iterator[str]:
    record = json.loads(entry["text"])
    columns = {name: entry[name] for name in INDEXED} | {"at": entry["at"].isoformat()}
    if differing := _differences(columns, record):
        yield f"is filed differently from its text, in: {differing}"
    if entry["roll_id"] and entry["home"] != campaign.pk:
        yield f"belongs to roll {entry['roll_id']}, which is missing"
    elif entry["kind"] == Entry.Kind.ROLL and entry["rolled_at"] != entry["at"]:
        yield f"and its roll {entry['roll_id']} differ in: rolled_at"
    if record["kind"] in Entry.ROLL_KINDS:
        if record["resolver"] == resolver.VERSION:
            yield from _replay(record["roll"])
        else:
            report.not_replayed += 1


def _replay(roll: Row) -> Iterator[str]:
    if roll["stored_result"] is None:
        if roll["faces"] or not roll["ruled"]:
            yield "has no result, yet was not ruled automatic"
        return
    result = resolver.resolve(resolver.read_check(roll["stored_check"]), roll["faces"])
    by_dice = roll["outcome"] and not roll["ruled"] and not roll["stored_aim"].get("opposed")
    if resolver.describe(result) != roll["stored_result"]:
        yield "has a result that its dice do not give"
    elif by_dice and result.success is not None and roll["outcome"] != Outcome.of(result.success):
        yield "has an outcome that its dice do not give"


def _rolls(campaign: Campaign) -> Iterator[Row]:
    """Each with its latest entry, in the same query, so that a ruling cannot come between them."""
    own = Entry.objects.filter(roll=OuterRef("pk"), kind__in=Entry.ROLL_KINDS).order_by("-number")
    rolls = campaign.rolls.order_by("rolled_at", "pk").values(
        *Roll.snapshot_fields(),
        "rolled_at",
        number=Subquery(own.values("number")[:1]),
        text=Subquery(own.values("text")[:1]),
    )
    batch = list(rolls[:BATCH])
    while batch:
        yield from batch
        # A forged roll may share its time with a real one.
        at, pk = batch[-1]["rolled_at"], batch[-1]["id"]
        batch = list(rolls.filter(rolled_at__gte=at).exclude(rolled_at=at, pk__lte=pk)[:BATCH])


def _fault_in_roll(roll: Row) -> str:
    if roll["number"] is None:
        return f"Roll {roll['id']} has no entry in the history."
    try:
        snapshot = json.loads(roll["text"])["roll"]
        differing = _differences({name: roll[name] for name in snapshot}, snapshot)
    except _UNREADABLE:
        return f"Entry {roll['number']} does not describe its roll {roll['id']}."
    return differing and f"Entry {roll['number']} and its roll {roll['id']} differ in: {differing}."


def _differences(columns: Row, record: Row) -> str:
    return ", ".join(name for name, value in columns.items() if record[name] != value)
