"""Check a campaign's history against itself and against the rules. Play can go on meanwhile."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F, OuterRef, Subquery

from characters.campaigns.models import Campaign
from rolls.history.chain import INDEXED, link
from rolls.history.records import ROLL_FACTS, Record
from rolls.models import Entry, Mention, Outcome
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


def read_hash(typed: str) -> str:
    noted = typed.strip().lower()
    if not (len(noted) >= SHORTEST_HASH and set(noted) <= set("0123456789abcdef")):
        raise Refusal(f"Give at least the first {SHORTEST_HASH} characters of the hash: 0–9, a–f.")
    return noted


def verify(campaign: Campaign, noted_hash: str = "") -> Report:
    """`noted_hash`, or the start of it, was once the latest, and so must still be in the chain."""
    noted = noted_hash.strip() and read_hash(noted_hash)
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
        *INDEXED,
        *("pk", "event", "at", "text", "hash"),
        home=F("roll__campaign"),
        roll_number=F("roll__number"),
        rolled_at=F("roll__rolled_at"),
    )
    batch = list(entries[:BATCH])
    while batch:
        by_id = {entry["pk"]: entry | {"mentions": set()} for entry in batch}
        mentions = Mention.objects.filter(entry__in=by_id)
        for pk, *mention in mentions.values_list("entry", "character", "witness", "number"):
            by_id[pk]["mentions"].add(tuple(mention))
        yield from by_id.values()
        batch = list(entries.filter(number__gt=batch[-1]["number"])[:BATCH])


def _check_chain(campaign: Campaign, noted: str, report: Report) -> None:
    previous: Row = {"number": 0, "hash": ""}
    for entry in _entries(campaign):
        number, expected = entry["number"], previous["number"] + 1
        if number != expected:
            report.add(f"Entry {expected} is missing: the next one is entry {number}.")
        elif entry["hash"] != link(previous["hash"], entry["text"]):
            report.add(f"Entry {number} does not match its hash: it was altered or moved.")
        try:
            for fault in _faults_in_entry(campaign, entry, report):
                report.add(f"Entry {number} {fault}.")
        except _UNREADABLE:
            report.add(f"Entry {number} cannot be read or replayed.")
        if noted and entry["hash"].startswith(noted):
            report.noted_at = number
        report.entries, report.latest_hash, previous = report.entries + 1, entry["hash"], entry


def _faults_in_entry(campaign: Campaign, entry: Row, report: Report) -> Iterator[str]:
    record = Record.read(entry["text"])
    columns = {name: entry[name] for name in (*INDEXED, "event", "mentions")}
    mentions = {(*pair, entry["number"]) for pair in record.witnesses.items()}
    filed = {"event": ""} | record.filed | {"mentions": mentions}
    if differing := _differences(columns | {"at": entry["at"].isoformat()}, filed):
        yield f"is filed differently from its text, in: {differing}"
    if entry["roll_id"] and entry["home"] != campaign.pk:
        yield f"belongs to roll {entry['roll_id']}, which is missing"
    elif entry["kind"] == Entry.Kind.ROLL:
        place = {"number": entry["roll_number"], "at": entry["rolled_at"]}
        if differing := _differences(place, entry):
            yield f"and its roll {entry['roll_id']} differ in: {differing}"
    if entry["kind"] in Entry.ROLL_KINDS:
        if record.facts["resolver"] == resolver.VERSION:
            yield from _replay(record.facts["roll"])
        else:
            report.not_replayed += 1


def _replay(roll: Row) -> Iterator[str]:
    faces, outcome, ruled = roll.get("faces", []), roll.get("outcome"), roll.get("ruled")
    if "result" not in roll:
        if faces or not ruled:
            yield "has no result, yet was not ruled automatic"
        return
    result = resolver.resolve(resolver.read_check(roll["check"]), faces)
    by_dice = outcome and not ruled and not roll.get("aim", {}).get("opposed")
    if resolver.describe(result) != roll["result"]:
        yield "has a result that its dice do not give"
    elif by_dice and result.success is not None and outcome != Outcome.of(result.success):
        yield "has an outcome that its dice do not give"


def _rolls(campaign: Campaign) -> Iterator[Row]:
    """Each with its latest entry, in the same query, so that a ruling cannot come between them."""
    own = Entry.objects.filter(roll=OuterRef("pk"), kind__in=Entry.ROLL_KINDS).order_by("-number")
    rolls = campaign.rolls.order_by("number", "pk").values(
        *("id", "number", *ROLL_FACTS.values()),
        latest=Subquery(own.values("number")[:1]),
        text=Subquery(own.values("text")[:1]),
    )
    batch = list(rolls[:BATCH])
    while batch:
        yield from batch
        # A forged roll may share its number with a real one.
        number, pk = batch[-1]["number"], batch[-1]["id"]
        batch = list(rolls.filter(number__gte=number).exclude(number=number, pk__lte=pk)[:BATCH])


def _fault_in_roll(roll: Row) -> str:
    if roll["latest"] is None:
        return f"Roll {roll['id']} has no entry in the history."
    try:
        facts = dict.fromkeys(ROLL_FACTS) | Record.read(roll["text"]).facts["roll"]
        columns = {fact: roll[name] or None for fact, name in ROLL_FACTS.items()}
        differing = _differences(columns, facts)
    except _UNREADABLE:
        return f"Entry {roll['latest']} does not describe its roll {roll['id']}."
    return differing and f"Entry {roll['latest']} and its roll {roll['id']} differ in: {differing}."


def _differences(columns: Row, record: Row) -> str:
    return ", ".join(name for name, value in columns.items() if record[name] != value)
