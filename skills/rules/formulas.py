"""Rolls that are a formula and not a check: anything typed under Dice, damage, and scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from skills.rules.catalogue import ATTRIBUTES
from skills.rules.checks import Check, Die, Result, Term, total_of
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

    def resolve(self, faces: Sequence[int]) -> Result:
        """With several targets, each total has a verdict, and the roll as a whole has none."""
        scores, kept = self.parsed.scores(faces), self.parsed.kept(faces)
        main, has_verdict = scores[self.parsed.main], len(self.parsed.targeted) == 1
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
