"""Rolls that are a formula and not a check: anything typed under Dice, damage, and scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from skills.rules.catalogue import ATTRIBUTES
from skills.rules.checks import Check, Die, Result, Term, total_of
from skills.rules.notation import Formula, parse


@dataclass(frozen=True, kw_only=True)
class FormulaRoll(Check):
    kind = "formula"

    formula: str

    @cached_property
    def _parsed(self) -> Formula:
        return parse(self.formula, allow_flat=True)

    @property
    def sides(self) -> tuple[int, ...]:
        return self._parsed.sides

    def resolve(self, faces: Sequence[int]) -> Result:
        total, kept = self._parsed.evaluate(faces)
        return Result(
            dice=tuple(Die(*die) for die in zip(self.sides, faces, kept, strict=True)),
            terms=self.terms,
            total=total + total_of(self.terms),
        )


@dataclass(frozen=True, kw_only=True)
class SneakAttack(FormulaRoll):
    """Normal damage, the whole of it multiplied by the rank."""

    kind = "sneak_attack"

    rank: int

    def resolve(self, faces: Sequence[int]) -> Result:
        normal = super().resolve(faces)
        damage = max(0, normal.total) * self.rank
        return Result(dice=normal.dice, terms=normal.terms, total=damage, health=-damage)


@dataclass(frozen=True, kw_only=True)
class ScoreRoll(FormulaRoll):
    """The formula once for each attribute, in order. The result's terms are the scores."""

    kind = "scores"
    sets_scores = True

    @property
    def sides(self) -> tuple[int, ...]:
        return self._parsed.sides * len(ATTRIBUTES)

    def resolve(self, faces: Sequence[int]) -> Result:
        one = FormulaRoll(formula=self.formula)
        each = len(one.sides)
        rolls = {
            attribute.title(): one.resolve(faces[i * each : (i + 1) * each])
            for i, attribute in enumerate(ATTRIBUTES)
        }
        scores = tuple(Term(name, roll.total) for name, roll in rolls.items())
        dice = tuple(die._replace(label=name) for name, roll in rolls.items() for die in roll.dice)
        return Result(dice=dice, terms=scores, total=total_of(scores))
