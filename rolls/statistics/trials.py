"""A check as the dice alone decided it, whatever the GM then ruled."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from rolls.statistics.reading import Sighting
from rolls.visibility.redacted import SeenRoll
from skills.rules.checks import Check, Result
from skills.rules.odds import known_chance, opposed_chance
from skills.rules.resolver import resolve


@dataclass(frozen=True)
class Side:
    check: Check
    result: Result

    @classmethod
    def of(cls, roll: SeenRoll | None) -> Self | None:
        return cls(roll.check, roll.result) if roll and roll.check and roll.result else None

    def unspent(self) -> Side:
        """As it stood before any Skill Point was spent on it."""
        check = self.check.unspent()
        if check == self.check:
            return self
        faces = [die.face for die in self.result.dice]
        return Side(check, resolve(check, faces[: len(check.sides)]))


@dataclass(frozen=True)
class Trial:
    own: Side
    other: Side | None = None
    is_observer: bool = False

    @classmethod
    def of(cls, sighting: Sighting) -> Self | None:
        """None unless the viewer knows both the dice and what they had to beat."""
        roll, opponent = sighting.roll, sighting.opponent
        own, other = Side.of(roll), Side.of(opponent)
        if own is None or roll.void_reason:
            return None
        if not roll.aim.opposed:
            return None if own.result.success is None else cls(own)
        return cls(own, other, roll.is_observer) if other and roll.outcome else None

    @property
    def won(self) -> bool:
        if self.other is None:
            return bool(self.own.result.success)
        if self.is_observer:
            return not self.other.check.beats(self.other.result, self.own.result)
        return self.own.check.beats(self.own.result, self.other.result)

    @property
    def odds(self) -> Fraction | None:
        if self.other is None:
            return known_chance(self.own.check)
        if self.is_observer:
            return 1 - opposed_chance(self.other.check, self.own.check)
        return opposed_chance(self.own.check, self.other.check)
