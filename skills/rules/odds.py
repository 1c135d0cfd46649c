"""Exact odds, from running the resolver over every face, so that the two cannot disagree."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from skills.rules.checks import Check, Result
from skills.rules.distributions import chances
from skills.rules.formulas import FormulaRoll, SheetRoll
from skills.rules.resolver import resolve

# Wider than any modifier and difficulty that a sheet's controls can add up to.
_SHIFTS = range(-130, 131)
_MOST_THROWS = 400  # Of a roll whose natural faces decide it: 2d20 still has its odds.


@lru_cache(maxsize=512)
def _every_result(check: Check) -> tuple[Result, ...]:
    faces = product(*(range(1, sides + 1) for sides in check.sides))
    return tuple(resolve(check, rolled) for rolled in faces)


@lru_cache(maxsize=4096)
def _chance(check: Check) -> Fraction:
    results = _every_result(check)
    return Fraction(sum(bool(result.success) for result in results), len(results))


def chance(check: Check) -> Fraction:
    return _chance(check.plain())


def known_chance(check: Check) -> Fraction | None:
    """Of any check with a verdict. A formula may have too many dice for its odds to be known."""
    if isinstance(check, SheetRoll) and check.naturals and check.parsed.deciding:
        to_hit = replace(check, formula=check.formula.partition(";")[0])
        is_known = to_hit.parsed.deciding and prod(to_hit.sides) <= _MOST_THROWS
        return _chance(to_hit) if is_known else None
    if isinstance(check, FormulaRoll):
        return chances(check.parsed)[check.parsed.main]
    return chance(check)


@lru_cache(maxsize=4096)
def _opposed_chance(actor: Check, observer: Check) -> Fraction:
    pairs = list(product(_every_result(actor), _every_result(observer)))
    return Fraction(sum(actor.beats(*pair) for pair in pairs), len(pairs))


def opposed_chance(actor: Check, observer: Check) -> Fraction:
    return _opposed_chance(actor.plain(), observer.plain())


def percent(odds: Fraction) -> int:
    """Rounded half up, but 0 and 100 are kept for the hopeless and the certain."""
    rounded = int(odds * 100 + Fraction(1, 2))
    return rounded if odds in (0, 1) else min(99, max(1, rounded))


def in_six(odds: Fraction) -> str:
    """As X-in-6 says it. Two dice may need thirty-sixths."""
    ways = 6 if (odds * 6).denominator == 1 else 36
    return f"{odds * ways} in {ways}"


def in_percent(odds: Fraction) -> str:
    return f"{percent(odds)}%"


class Curve(NamedTuple):
    """The chance, in words, as a check gets easier. It is flat beyond both ends."""

    first_shift: int
    figures: tuple[str, ...]

    def at(self, shift: int) -> str:
        return self.figures[min(len(self.figures) - 1, max(0, shift - self.first_shift))]


@lru_cache(maxsize=1024)
def _curve(check: Check, say: Callable[[Fraction], str]) -> Curve:
    def at(shift: int) -> Fraction:
        return _chance(check.plain(shift))

    # An easier check is never less likely, so the slope's two ends can be found by halving.
    least, most = at(_SHIFTS[0]), at(_SHIFTS[-1])
    first = _SHIFTS[bisect_right(_SHIFTS, least, key=at) - 1]
    last = max(first, _SHIFTS[bisect_left(_SHIFTS, most, key=at)])
    return Curve(first, tuple(say(at(shift)) for shift in range(first, last + 1)))


@lru_cache(maxsize=2048)
def curve(check: Check, say: Callable[[Fraction], str]) -> Curve:
    return _curve(check.plain(), say)
