"""The Trained d20 check: roll a d20, add the bonus, meet the difficulty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from skills.rules.checks import Check, Die, Result, Term, total_of


def level_bonus(level: int, *, trained: bool) -> int:
    return level + 4 if trained else level // 2


def point_die(*, trained: bool) -> int:
    return 8 if trained else 4


@dataclass(frozen=True, kw_only=True)
class D20Check(Check):
    kind = "d20"
    takes_points = True

    level: int  # 0 for an observer who is only a bonus typed by the GM.
    trained: bool
    difficulty: int | None = None
    point: Literal["", "spent", "free"] = ""

    @property
    def sides(self) -> tuple[int, ...]:
        return (20, point_die(trained=self.trained)) if self.point else (20,)

    @property
    def bonus_terms(self) -> tuple[Term, ...]:
        if not self.level:
            return self.terms
        label = "Trained" if self.trained else "Untrained"
        return (Term(label, level_bonus(self.level, trained=self.trained)), *self.terms)

    @property
    def bonus(self) -> int:
        return total_of(self.bonus_terms)

    @property
    def own_bonus(self) -> int:
        """From training and the attribute, before any modifier."""
        return self.bonus - total_of(self.modifiers)

    def resolve(self, faces: Sequence[int]) -> Result:
        labels = ("", "Free point" if self.point == "free" else "Skill Point")
        total = sum(faces) + self.bonus
        return Result(
            dice=tuple(
                Die(sides, face, label=label)
                for sides, face, label in zip(self.sides, faces, labels, strict=False)
            ),
            terms=self.bonus_terms,
            total=total,
            target=self.difficulty,
            success=None if self.difficulty is None else total >= self.difficulty,
        )

    def plain(self, shift: int = 0) -> Self:
        bonus = self.bonus + shift - (self.difficulty or 0)
        difficulty = None if self.difficulty is None else 0
        return replace(
            self, level=0, attribute=None, modifiers=(Term("", bonus),), difficulty=difficulty
        )

    @property
    def point_die(self) -> int | None:
        return None if self.point else point_die(trained=self.trained)

    def with_point(self, *, free: bool = False) -> Self:
        return replace(self, point="free" if free else "spent")

    def unspent(self) -> Self:
        return replace(self, point="") if self.point == "spent" else self

    def without_difficulty(self) -> Self:
        return replace(self, difficulty=None)
