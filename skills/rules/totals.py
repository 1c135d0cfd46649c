"""A formula as it was understood: one total or several, each perhaps with a target."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple, Self

from skills.rules.checks import Term
from skills.rules.expressions import (
    COMPARISONS,
    Dice,
    Expression,
    Number,
    Operation,
    Piece,
    Span,
    named_in,
    spelt,
)
from skills.rules.refusal import Refusal


class Score(NamedTuple):
    """How one total came out."""

    total: int
    target: int | None
    success: bool | None


class Evaluation(NamedTuple):
    total: int
    kept: tuple[bool, ...]


@dataclass(frozen=True)
class Total:
    expression: Expression
    comparison: str = ""  # "≥" or "≤"
    target: Expression | None = None

    @property
    def pieces(self) -> tuple[Piece, ...]:
        against = (f" {self.comparison} ", *self.target.pieces) if self.target else ()
        return (*self.expression.pieces, *against)

    @property
    def dice(self) -> list[Dice]:
        return [piece for piece in self.pieces if isinstance(piece, Dice)]

    def helped_by(self, terms: Sequence[Term]) -> Self:
        """A positive modifier helps, so where low is good it raises the target."""
        numbers = [Number(term.value, term.label) for term in terms]
        if self.target and self.comparison == "≤":
            return replace(self, target=Operation("+", (self.target, *numbers)))
        return replace(self, expression=Operation("+", (self.expression, *numbers)))

    def score(self, faces: Iterator[int]) -> Score:
        total = self.expression.value(faces)
        if self.target is None:
            return Score(total, None, None)
        target = self.target.value(faces)
        return Score(total, target, COMPARISONS[self.comparison](total, target))


def spell(totals: Sequence[Total]) -> str:
    """The canonical text, with a run of equal rolls as a repeat."""
    parts = []
    for total, run in groupby(totals):
        text, times = spelt(total.pieces), len(list(run))
        parts += [f"{times}#{text}"] if times > 1 and total.dice else [text] * times
    return "; ".join(parts)


def labels_in(text: str) -> str:
    """The words of a canonical text that are its writer's, not a sheet's or the notation's."""
    return " ".join(re.findall(r"\[.*?\]| # .*", text))


@dataclass(frozen=True)
class Formula:
    text: str  # As understood, without the label. Parsing it gives the same text again.
    label: str
    totals: tuple[Total, ...]

    def __str__(self) -> str:
        return f"{self.text} # {self.label}" if self.label else self.text

    @cached_property
    def _pieces(self) -> list[Piece]:
        return [piece for total in self.totals for piece in total.pieces]

    @cached_property
    def dice(self) -> list[Dice]:
        return [dice for total in self.totals for dice in total.dice]

    @property
    def sides(self) -> tuple[int, ...]:
        """The dice to draw, in order."""
        return tuple(dice.sides for dice in self.dice for _ in range(dice.count))

    @property
    def values(self) -> tuple[Term, ...]:
        """What it read from the sheet. With these, the text can be read again without one."""
        return tuple(dict.fromkeys(Term(one.name, one.number) for one in named_in(self._pieces)))

    @property
    def targeted(self) -> list[int]:
        """The places of the totals that have a target."""
        return [place for place, total in enumerate(self.totals) if total.target]

    @property
    def main(self) -> int:
        """The place of the total that stands for the roll: the first with a target, if any has."""
        return next(iter(self.targeted), 0)

    @property
    def deciding(self) -> Total | None:
        """With several targets, each total has a verdict, and the roll as a whole has none."""
        return self.totals[self.main] if len(self.targeted) == 1 else None

    @property
    def span(self) -> Span:
        """The lowest and highest values of the main total."""
        return self.totals[self.main].expression.span

    def helped_by(self, terms: Sequence[Term]) -> Self:
        """Modifiers go to each total with a target, or else to the first total and its repeats."""
        if not terms:
            return self
        totals = list(self.totals)
        repeats = len(list(next(groupby(totals))[1]))
        for place in self.targeted or range(repeats):
            totals[place] = totals[place].helped_by(terms)
        return replace(self, totals=tuple(totals))

    def with_dice(self) -> Self:
        if not self.dice:
            raise Refusal("That has no dice in it. Write a die with a d, as in d20 or 2d6 + 1.")
        return self

    def as_amount(self, what: str) -> Self:
        """For where a formula has to give one number, and nothing more."""
        if len(self.totals) > 1 or self.targeted:
            raise Refusal(f"{what} is one total with no target, such as 2d6 + 1.")
        return self

    def scores(self, faces: Sequence[int]) -> list[Score]:
        if len(faces) != len(self.sides):
            raise ValueError(f"{self.text} takes {len(self.sides)} faces, not {len(faces)}.")
        unread = iter(faces)
        return [total.score(unread) for total in self.totals]

    def kept(self, faces: Sequence[int]) -> tuple[bool, ...]:
        unread = iter(faces)
        return tuple(
            kept for dice in self.dice for kept in dice.kept(list(islice(unread, dice.count)))
        )

    def evaluate(self, faces: Sequence[int]) -> Evaluation:
        """The main total, and which of all the dice counted."""
        return Evaluation(self.scores(faces)[self.main].total, self.kept(faces))
