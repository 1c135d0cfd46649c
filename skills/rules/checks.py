"""What every kind of roll has in common: a description goes in with faces, a result comes out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self


class Term(NamedTuple):
    label: str
    value: int


class Die(NamedTuple):
    sides: int
    face: int
    kept: bool = True
    label: str = ""


def total_of(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def numeral(value: int) -> str:
    """With a true minus sign, and no plus."""
    return signed(value).removeprefix("+")


@dataclass(frozen=True, kw_only=True)
class Result:
    dice: tuple[Die, ...]
    terms: tuple[Term, ...] = ()  # Signed as they are added to the kept dice.
    total: int
    totals: tuple[int, ...] = ()  # All of them, where a formula has several.
    target: int | None = None
    success: bool | None = None  # None: there was nothing to beat.
    margin: int = 0
    health: int = 0  # Gained by the last pool of the patient or target; negative when lost.
    rule: str = ""  # Says what decided the roll when the total did not.


@dataclass(frozen=True, kw_only=True)
class Check(ABC):
    """Everything about a roll but its faces. In `attribute` and `modifiers`, positive helps."""

    kind: ClassVar[str]
    takes_points: ClassVar[bool] = False
    sets_scores: ClassVar[bool] = False

    attribute: Term | None = None
    modifiers: tuple[Term, ...] = ()

    @property
    @abstractmethod
    def sides(self) -> tuple[int, ...]:
        """The dice to draw, in order."""

    @abstractmethod
    def resolve(self, faces: Sequence[int]) -> Result: ...

    @property
    def rolls_under(self) -> bool:
        return False

    @property
    def total_is_telling(self) -> bool:
        """Whether the total and the verdict, by themselves, would give a sheet's number away."""
        return self.rolls_under or self.sets_scores

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self.attribute, *self.modifiers) if self.attribute else self.modifiers

    def plain(self, shift: int = 0) -> Self:
        """The same check, `shift` easier, without its labels: equal checks share their odds."""
        return replace(self, attribute=None, modifiers=(Term("", total_of(self.terms) + shift),))

    @staticmethod
    def beats(actor: Result, observer: Result) -> bool:
        """Whether the actor wins an opposed check: by the higher total, unless a system differs."""
        return actor.total > observer.total

    @property
    def point_die(self) -> int | None:
        """The sides of the die that a Skill Point would add, while one may still be added."""
        return None

    def with_point(self, *, free: bool = False) -> Self:
        raise TypeError(f"A {self.kind} check takes no Skill Point.")

    def unspent(self) -> Self:
        """The check as it stood before a point was spent on it."""
        return self

    def without_difficulty(self) -> Self:
        return self
