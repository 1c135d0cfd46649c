"""What someone asks to roll, and what the roll then turns out to be aimed at."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from skills.rules.checks import Term


class Mode(StrEnum):
    """The uses of Stealth."""

    HIDE = "hide"
    SNEAK = "sneak"
    OBJECT = "object"

    @property
    def label(self) -> str:
        return {"hide": "Hide", "sneak": "Sneak up", "object": "Hide an object"}[self]


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """A skill's key or else a formula, and every choice that goes with it."""

    skill: str = ""
    formula: str = ""  # With a Sneak Attack, the normal damage.
    visibility: str = ""  # Empty: everyone, or only the GM for an NPC.
    situational: int = 0
    quick: tuple[str, ...] = ()  # Labels of the skill's quick modifiers.
    attribute: str = ""
    difficulty: int | None = None
    point: bool = False  # Spend a Skill Point on a blind roll.
    faces: tuple[int, ...] = ()  # Read off real dice.

    target: str = ""  # The id of a patient, victim or observer.
    subject: str = ""  # A typed name: a language, an area, or someone with no sheet.
    kind: str = ""  # Of a language that the campaign does not list yet.
    elsewhere: bool = False  # The name is locked, but this is a different place.
    mode: str = ""
    opposed: bool = False

    # For the GM alone.
    secret: bool = False  # The verdict is, and any difficulty.
    observer_skill: str = ""
    observer_number: int | None = None
    automatic: str = ""  # The outcome, with no dice.

    @property
    def situation(self) -> tuple[Term, ...]:
        return (Term("Situation", self.situational),) if self.situational else ()

    @property
    def needs_gm(self) -> bool:
        observer = self.observer_skill or self.observer_number is not None
        return bool(self.secret or self.automatic or observer)


@dataclass(frozen=True, kw_only=True)
class Aim:
    """What a roll is for, kept with it so that later edits to the catalogue cannot change that."""

    effect: str = ""
    retry_limit: str = ""
    minutes: int = 0
    mode: str = ""
    opposed: bool = False
    elsewhere: bool = False
    target: str = ""  # The character's id, where the subject has a sheet.
    subject: str = ""  # As marks name it.
    name: str = ""  # As anyone who sees the roll may read it.
    secret_name: str = ""  # A hidden NPC's, for the GM.
    follow_up: str = ""  # The skill that a surprise opens the way to.

    @property
    def use(self) -> str:
        return Mode(self.mode).label if self.mode else ""

    @property
    def is_by_name(self) -> bool:
        """The subject is a typed name. The GM may since have tied that to a sheet."""
        return self.subject not in ("", self.target)


def unlike_defaults(value: Attempt | Aim) -> dict[str, Any]:
    """The fields worth storing."""
    given = ((field, getattr(value, field.name)) for field in fields(value))
    return {
        field.name: list(held) if isinstance(held, tuple) else held
        for field, held in given
        if held != field.default
    }
