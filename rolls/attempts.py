"""What someone asks to roll, and what the roll then turns out to be aimed at."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from skills.rules.checks import Term


@dataclass(frozen=True, kw_only=True)
class GmTerms:
    """What only the GM may say about a roll."""

    secret: bool = False  # The verdict is, and any difficulty.
    automatic: str = ""  # The outcome, with no dice.
    observer_skill: str = ""
    observer_number: int | None = None


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """A skill's key or else a formula, and every choice that goes with it."""

    skill: str = ""
    formula: str = ""
    visibility: str = ""  # Empty: everyone, or only the GM for an NPC.
    faces: tuple[int, ...] = ()  # Read off real dice.

    situational: int = 0
    quick: tuple[str, ...] = ()  # Labels of the skill's quick modifiers.
    attribute: str = ""
    difficulty: int | None = None
    point: bool = False  # Spend a Skill Point on a blind roll.

    target: str = ""  # The id of the character that it is tried on.
    subject: str = ""  # A typed name: a thing, a place, or someone with no sheet.
    opposed: bool = False

    gm: GmTerms = field(default_factory=GmTerms)
    details: Mapping[str, Any] = field(default_factory=dict)  # Only the skill's effect reads these.

    @classmethod
    def of(cls, **values: Any) -> Self:
        """From values side by side, as a form posts them and a request stores them."""
        gm, own = (
            {each.name: values.pop(each.name) for each in fields(part) if each.name in values}
            for part in (GmTerms, cls)
        )
        return cls(**own, gm=GmTerms(**gm), details=values)

    def values(self) -> dict[str, Any]:
        own = unlike_defaults(self)
        return {**unlike_defaults(own.pop("gm")), **own.pop("details"), **own}

    @property
    def situation(self) -> tuple[Term, ...]:
        return (Term("Situation", self.situational),) if self.situational else ()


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
    does: str = ""  # An item's damage or healing, which someone may apply.
    against: str = ""  # The key of the stat that a weapon must reach to hit.
    is_attack: bool = False
    secret_target: bool = False  # The number to reach is an NPC's.
    follow_up: str = ""  # The skill that a surprise opens the way to.

    @property
    def is_by_name(self) -> bool:
        """The subject is a typed name. The GM may since have tied that to a sheet."""
        return self.subject not in ("", self.target)


def unlike_defaults(value: Attempt | GmTerms | Aim) -> dict[str, Any]:
    """The fields worth storing."""
    given = ((each, getattr(value, each.name)) for each in fields(value))
    return {
        each.name: list(held) if isinstance(held, tuple) else held
        for each, held in given
        if held != each.default
    }
