"""What an entry's text holds. docs/history.md describes the format."""

import json
from dataclasses import dataclass, field
from typing import Any

from characters.campaigns.events import Event
from rolls.history import version_1

VERSION = 2
# The facts of a roll, each with the attribute that holds it today. Empty ones are not stored.
ROLL_FACTS = {
    **{name: name for name in ("level", "npc", "unnamed", "skill", "title", "faces", "entered")},
    **{name: name for name in ("visibility", "state", "awaits", "outcome", "ruled")},
    **{name: f"{name}_id" for name in ("seat", "character", "request", "witness", "opponent")},
    **{name: f"stored_{name}" for name in ("check", "result", "aim", "effects")},
    **{"name": "character_name", "secret": "secret_difficulty", "observer": "is_observer"},
    **{"held": "was_held", "void": "void_reason"},
}
_FOR_GOOD = {"finished", "owner", "borrower"}


@dataclass(frozen=True)
class Record:
    event: Event | None  # None only where version 1 has words that no code needs to understand.
    facts: dict[str, Any]
    filed: dict[str, Any] = field(repr=False)  # The whole text, for what the columns repeat.
    said: tuple[str, list[list[str]]] | None = None  # Version 1 stored its summary and lines.

    @classmethod
    def read(cls, text: str) -> Record:
        stored = json.loads(text)
        if "version" not in stored:
            return cls(*version_1.read(stored))
        return cls(Event(stored["event"]), stored["facts"], stored)

    @property
    def roll(self) -> dict[str, Any] | None:
        """The facts of its roll, as they stood once it had happened."""
        return self.facts.get("roll")

    @property
    def sheets(self) -> list[dict[str, Any]]:
        """What it did to each sheet. The first is the one that it was aimed at."""
        sheets: list[dict[str, Any]] = self.facts.get("sheets", [])
        return sheets

    @property
    def witnesses(self) -> dict[str, int | None]:
        """Each character that it is found by, with the player who may read of that sheet."""
        if self.roll and "character" in self.roll and self.filed["kind"] != "roll":
            return {self.roll["character"]: None}
        return {sheet["character"]: sheet["witness"] for sheet in self.sheets}

    @property
    def has_operations(self) -> bool:
        return "everyone" in self.facts or any(sheet["operations"] for sheet in self.sheets)

    @property
    def can_be_undone(self) -> bool:
        """A held mark goes when its roll is revealed or voided, or when the GM lifts it."""
        is_for_good = any(_FOR_GOOD & sheet["changed"].keys() for sheet in self.sheets)
        is_bookkeeping = self.event in (Event.HELD, Event.UNCHANGED)
        return self.has_operations and not (is_for_good or is_bookkeeping)
