"""Rolls that are a formula and not a check: anything typed under Dice, damage, and scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from skills.rules.catalogue import ATTRIBUTES
from skills.rules.checks import Check, Die, Result, Term, total_of
from skills.rules.expressions import named_in
from skills.rules.notation import recall
from skills.rules.totals import Formula


@dataclass(frozen=True, kw_only=True)
class FormulaRoll(Check):
    kind = "formula"

    formula: str
    values: tuple[Term, ...] = ()  # What the formula's names stood for when it was rolled.

    @cached_property
    def parsed(self) -> Formula:
        return recall(self.formula, dict(self.values)).helped_by(self.terms)

    @property
    def sides(self) -> tuple[int, ...]:
        return self.parsed.sides

    @property
    def rolls_under(self) -> bool:
        deciding = self.parsed.deciding
        return bool(deciding and deciding.comparison == "≤")

    @property
    def total_is_telling(self) -> bool:
        deciding = self.parsed.deciding
        aims_at_sheet = deciding and deciding.target and named_in(deciding.target.pieces)
        return bool(aims_at_sheet) or super().total_is_telling

    def resolve(self, faces: Sequence[int]) -> Result:
        scores, kept = self.parsed.scores(faces), self.parsed.kept(faces)
        main, has_verdict = scores[self.parsed.main], bool(self.parsed.deciding)
        return Result(
            dice=tuple(Die(*die) for die in zip(self.sides, faces, kept, strict=True)),
            terms=self.terms,
            total=main.total,
            totals=tuple(score.total for score in scores) if len(scores) > 1 else (),
            target=main.target if has_verdict else None,
            success=main.success if has_verdict else None,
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

    @classmethod
    def of(cls, score_formula: str) -> Self:
        return cls(formula=recall(score_formula).with_dice().as_amount("A score").text)

    @property
    def sides(self) -> tuple[int, ...]:
        return self.parsed.sides * len(ATTRIBUTES)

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
