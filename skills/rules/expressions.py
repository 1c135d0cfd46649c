"""The parts of a dice formula. Each knows its canonical text, its dice and its range."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import TypeAlias


@dataclass(frozen=True)
class Number:
    number: int

    @property
    def text(self) -> str:
        return str(self.number)

    @property
    def span(self) -> tuple[int, int]:
        return self.number, self.number

    def value(self, pool_totals: Iterator[int]) -> int:
        return self.number


@dataclass(frozen=True)
class Pool:
    """Dice of one size, of which the highest or lowest few may be kept or dropped."""

    count: int
    sides: int
    rule: str = ""  # "kh", "kl", "dh" or "dl"
    amount: int = 0

    @property
    def keeps(self) -> int:
        return self.amount if self.rule.startswith("k") else self.count - self.amount

    @property
    def text(self) -> str:
        return f"{self.count}d{self.sides}{self.rule}{self.amount or ''}"

    @property
    def span(self) -> tuple[int, int]:
        return self.keeps, self.keeps * self.sides

    def kept(self, faces: Sequence[int]) -> list[bool]:
        """Of equal faces, the earlier is kept."""
        highest = self.rule in ("kh", "dl")
        best_first = sorted(range(self.count), key=faces.__getitem__, reverse=highest)
        places = set(best_first[: self.keeps])
        return [place in places for place in range(self.count)]

    def value(self, pool_totals: Iterator[int]) -> int:
        return next(pool_totals)


@dataclass(frozen=True)
class Product:
    factors: tuple["Expression", ...]

    @property
    def text(self) -> str:
        return " × ".join(map(_enclosed, self.factors))

    @property
    def span(self) -> tuple[int, int]:
        least = most = 1
        for factor in self.factors:
            corners = [end * other for end in factor.span for other in (least, most)]
            least, most = min(corners), max(corners)
        return least, most

    def value(self, pool_totals: Iterator[int]) -> int:
        return prod(factor.value(pool_totals) for factor in self.factors)


@dataclass(frozen=True)
class Sum:
    terms: tuple[tuple[int, "Expression"], ...]  # Each with its sign, 1 or -1.

    @property
    def text(self) -> str:
        (sign, first), *rest = self.terms
        later = (f" {'+' if sign > 0 else '−'} {_enclosed(term)}" for sign, term in rest)
        return ("" if sign > 0 else "−") + _enclosed(first) + "".join(later)

    @property
    def span(self) -> tuple[int, int]:
        spans = [[sign * end for end in term.span] for sign, term in self.terms]
        return sum(map(min, spans)), sum(map(max, spans))

    def value(self, pool_totals: Iterator[int]) -> int:
        return sum(sign * term.value(pool_totals) for sign, term in self.terms)


Expression: TypeAlias = Number | Pool | Product | Sum


def _enclosed(part: Expression) -> str:
    return f"({part.text})" if isinstance(part, Sum) else part.text
