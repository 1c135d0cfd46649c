"""The arithmetic of a formula. Each part knows how it is written, its range and its value."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import islice

type Span = tuple[int, int]

COMPARISONS: dict[str, Callable[[int, int], bool]] = {"≥": operator.ge, "≤": operator.le}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "/": operator.floordiv,
    "min": min,
    "max": max,
}
# How tightly each sign holds its operands. Anything else needs no brackets around it.
_GRIPS = {"+": 1, "−": 1, "×": 2, "/": 2}


@dataclass(frozen=True)
class Number:
    """Typed as digits, or read from a sheet under a name."""

    number: int
    name: str = ""
    written: str = ""  # How a formula refers to the name.

    def __str__(self) -> str:
        return self.written or str(self.number)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return (self,)

    @property
    def span(self) -> Span:
        return self.number, self.number

    def value(self, faces: Iterator[int]) -> int:
        return self.number


@dataclass(frozen=True)
class Dice:
    """Dice of one size. A rule keeps or drops the highest or lowest, or counts those that hit."""

    count: int
    sides: int
    rule: str = ""  # "kh", "kl", "dh", "dl", "cs≥" or "cs≤"
    amount: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{self.rule}{self.amount or ''}"

    @property
    def is_counted(self) -> bool:
        return self.rule.startswith("cs")

    @property
    def keeps(self) -> int:
        kept = {"k": self.amount, "d": self.count - self.amount}
        return kept.get(self.rule[:1], self.count)

    @property
    def keeps_highest(self) -> bool:
        return self.rule in ("kh", "dl")

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return (self,)

    @property
    def span(self) -> Span:
        ends = (self.keeps * self.worth(1), self.keeps * self.worth(self.sides))
        return min(ends), max(ends)

    def worth(self, face: int) -> int:
        return int(COMPARISONS[self.rule[-1]](face, self.amount)) if self.is_counted else face

    def kept(self, faces: Sequence[int]) -> list[bool]:
        """Which faces add to the total. Of equal faces, the earlier is kept."""
        best_first = sorted(range(self.count), key=faces.__getitem__, reverse=self.keeps_highest)
        places = set(best_first[: self.keeps])
        return [place in places and bool(self.worth(face)) for place, face in enumerate(faces)]

    def value(self, faces: Iterator[int]) -> int:
        best_first = sorted(islice(faces, self.count), reverse=self.keeps_highest)
        return sum(map(self.worth, best_first[: self.keeps]))


@dataclass(frozen=True)
class Operation:
    """Two operands or more, taken from the left. A leading minus takes from zero."""

    symbol: str
    operands: tuple[Expression, ...]

    @property
    def pieces(self) -> tuple[Piece, ...]:
        if self.symbol not in _GRIPS:
            listed = [piece for operand in self.operands for piece in (", ", *operand.pieces)]
            return (f"{self.symbol}(", *listed[1:], ")")
        (first, *rest), grip, sign = self.operands, _GRIPS[self.symbol], f" {self.symbol} "
        later = [piece for operand in rest for piece in (sign, *_enclosed(operand, grip + 1))]
        if self.symbol == "−" and first == Number(0):
            return ("−", *later[1:])
        return (*_enclosed(first, grip), *later)

    @property
    def span(self) -> Span:
        """No divisor can be zero, so each operation has its extremes at its operands' extremes."""

        def joined(left: Span, right: Span) -> Span:
            corners = [OPERATIONS[self.symbol](one, other) for one in left for other in right]
            return min(corners), max(corners)

        return reduce(joined, [operand.span for operand in self.operands])

    def value(self, faces: Iterator[int]) -> int:
        return reduce(OPERATIONS[self.symbol], [operand.value(faces) for operand in self.operands])


@dataclass(frozen=True)
class Labelled:
    inner: Expression
    label: str

    def __str__(self) -> str:
        return f"[{self.label}]"

    @property
    def pieces(self) -> tuple[Piece, ...]:
        if isinstance(self.inner, Number | Dice):
            return (self.inner, self)
        return ("(", *self.inner.pieces, ")", self)

    @property
    def span(self) -> Span:
        return self.inner.span

    def value(self, faces: Iterator[int]) -> int:
        return self.inner.value(faces)


type Expression = Number | Dice | Operation | Labelled
# An expression as it is written, from left to right. Each piece's `str` is its text.
type Piece = str | Number | Dice | Labelled


def _enclosed(part: Expression, grip: int) -> tuple[Piece, ...]:
    is_loose = isinstance(part, Operation) and _GRIPS.get(part.symbol, grip) < grip
    return ("(", *part.pieces, ")") if is_loose else part.pieces


def named_in(pieces: Sequence[Piece]) -> list[Number]:
    return [piece for piece in pieces if isinstance(piece, Number) and piece.written]


def spelt(pieces: Sequence[Piece]) -> str:
    return "".join(map(str, pieces))
