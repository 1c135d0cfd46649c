"""Search the history for words.

Only what a seat sees decides a match. Working that out is slow, so a quick look at the stored
rows comes first. It may let too much through but never too little, so a secret cannot change the
answer. The database compares no text, so SQLite and PostgreSQL agree.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from django.db.models import Q, TextField, Value
from django.db.models.functions import Cast, JSONArray

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from rolls.history.records import Record
from rolls.history.words import IN_PASSING, Wording, typed_in
from rolls.models import Entry, EntryQuerySet, Outcome, Roll, RollQuerySet
from rolls.visibility import seen_by
from rolls.visibility.entries import SeenEntry
from rolls.visibility.history import NOTE_AUDIENCES, why_undone
from rolls.visibility.redacted import SeenRoll
from rolls.visibility.rolls import UNNAMED
from skills.rules.checks import signed
from skills.rules.names import unaccented

_AS_TYPED = str.maketrans(
    {"æ": "ae", "œ": "oe", "≥": ">=", "≤": "<="}
    | dict.fromkeys("−‐‒–—", "-")
    | dict.fromkeys("×*", "x")
    | dict.fromkeys("'‘’ʼ`\"“”„«»")
)
_NUMBER = re.compile(r"[+-]?(\d+)")

# Rolls that agree in every other column read alike, but for the numbers that were rolled.
_OF_ONE_THROW = ("id", "campaign", "number", "rolled_at", "faces", "stored_result", "request")
_LIKENESS = Cast(
    JSONArray(
        *(field.name for field in Roll._meta.concrete_fields if field.name not in _OF_ONE_THROW),
        Q(request=None),
        Q(stored_result__isnull=True),
    ),
    TextField(),
)
# What an entry shows that its own text may not hold.
_BESIDE_AN_ENTRY = (
    *("roll__void_reason", "seat__name"),
    *("roll__seat__name", "roll__character_name", "roll__title"),
)


def fold(text: str) -> str:
    """Text without case, accents or quotation marks, and with a formula's spaces closed up."""
    text = unaccented(text.replace("´", "")).translate(_AS_TYPED)
    for operator in (*"+-x/", ">=", "<="):
        text = text.replace(f" {operator} ", operator)
    return text.replace("; ", ";")


def _on_a_card(roll: SeenRoll) -> Iterator[str]:
    yield from (roll.player, roll.character, roll.title, roll.use, roll.aim.name)
    yield from (getattr(roll.check, "formula", ""), roll.standing, roll.void_reason, *roll.effects)
    yield from (*roll.notes, *roll.details)
    if roll.standing in Outcome.values:
        yield roll.verdict
    yield from map(str, roll.totals)
    if roll.result:
        yield roll.result.rule
        yield from (die.label for die in roll.result.dice)
        yield from (f"{signed(value)} {label}" for label, value in roll.result.terms)


def _in_an_entry(entry: SeenEntry) -> Iterator[str]:
    yield from (entry.player, entry.summary, entry.subject, entry.reason, entry.undone)
    yield from (entry.headline, entry.text, entry.audience)
    yield from (part for line in entry.lines for part in line)
    if (roll := entry.roll) and entry.character:
        yield f"{roll.character}’s {roll.title}"
    elif roll and entry.kind in Entry.ROLL_KINDS and not entry.reason:
        yield from (roll.outcome, "" if roll.total is None else str(roll.total))


class Search:
    """One seat's search. Every word must be found, in any order, if only as part of another."""

    def __init__(self, seat: Seat, text: str) -> None:
        self.seat = seat
        self.words = [fold(word) for word in text.split()]
        self._fold = lru_cache(maxsize=1024)(fold)  # A history repeats a few names and labels.
        self._lacked_by: dict[str, list[str]] = {}  # By the likeness of the rolls that lack them.

    def finds(self, item: SeenRoll | SeenEntry) -> bool:
        shown = _on_a_card(item) if isinstance(item, SeenRoll) else _in_an_entry(item)
        return not self._lacking(shown)

    def _lacking(self, texts: Iterable[str]) -> list[str]:
        text = "\n".join(map(self._fold, texts))
        return [word for word in self.words if word not in text]

    def likely_rolls(self, rolls: RollQuerySet) -> list[str]:
        """The ids of those that may match. Of rolls that read alike, only one is read."""
        numbers = {word: match[1] for word in self.words if (match := _NUMBER.fullmatch(word))}
        results = Cast("stored_result", TextField()) if numbers else Value("")
        described = rolls.order_by().annotate(likeness=_LIKENESS)
        rows = list(described.values_list("pk", "likeness", results))
        unread = {likeness: pk for pk, likeness, _ in rows if likeness not in self._lacked_by}
        for roll in described.filter(pk__in=unread.values()).select_related("opponent"):
            if seen := seen_by(self.seat, roll):
                self._lacked_by[roll.likeness] = self._lacking(_on_a_card(seen))
        return [
            pk
            for pk, likeness, result in rows
            if all(
                word in numbers and numbers[word] in (result or "")
                for word in self._lacked_by.get(likeness, ())
            )
        ]

    def likely_entries(self, entries: EntryQuerySet) -> list[int]:
        """The ids of those that may match, among entries that `readable` has annotated."""
        rows = list(entries.values_list("pk", "text", "undoing", *_BESIDE_AN_ENTRY))
        wording = Wording(self.seat.campaign)
        return [pk for pk, *stored in rows if not self._lacking(_might_show(wording, *stored))]


def _might_show(
    wording: Wording, text: str, undoing: str | None, void: str | None, *names: str | None
) -> Iterator[str]:
    """All that `_in_an_entry` could give for this entry, to any seat."""
    record = Record.read(text)
    summary, character, lines = wording.of(record, record.sheets)
    yield from (
        summary,
        *IN_PASSING.values(),
        character,
        record.facts.get("reason", ""),
        void or "",
    )
    yield from (wording.headline(record), typed_in(record))
    if record.event == Event.NOTED:
        yield from NOTE_AUDIENCES.values()
    yield from (part for line in lines for part in line)
    yield from (wording.name(sheet["character"]) for sheet in record.sheets)
    yield from (f"{name}’s roll" for name in (*names, UNNAMED) if name)
    yield why_undone(record, undoing, is_void=bool(void))
    if roll := record.roll:
        yield from (roll.get("outcome", ""), str(roll.get("result", {}).get("total")))
