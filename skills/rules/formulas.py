"""Rolls that are a formula and not a check: anything typed under Dice, damage, and scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from skills.rules.catalogue import ATTRIBUTES
from skills.rules.checks import Check, Die, Result, Term, total_of
from skills.rules.expressions import Number, Operation, named_in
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
class SheetRoll(FormulaRoll):
    """One of a ruleset's rolls, or an item's. A weapon's is a roll to hit, and then damage."""

    kind = "sheet"

    naturals: bool = False
    difficulty: int | None = None  # For a first total that has no target of its own.
    does: str = ""  # What the last total is: "damage" or "healing", never below 0.

    @cached_property
    def parsed(self) -> Formula:
        formula = recall(self.formula, dict(self.values))
        first, *rest = formula.totals
        if self.difficulty is not None:
            first = replace(first, comparison="≥", target=Number(self.difficulty))
        formula = replace(formula, totals=(first, *rest)).helped_by(self.terms)
        *earlier, last = formula.totals
        if self.does and not last.target and last.expression.span[0] < 0:
            last = replace(last, expression=Operation("max", (Number(0), last.expression)))
        return replace(formula, totals=(*earlier, last))

    def resolve(self, faces: Sequence[int]) -> Result:
        result = super().resolve(faces)
        die = next((die for die in result.dice if die.kept), None)
        if not (self.naturals and die and die.face in (1, die.sides)):
            return result
        success = None if result.success is None else (die.face == 1) == self.rolls_under
        return replace(result, success=success, rule=f"Natural {die.face}")

    def without_difficulty(self) -> Self:
        return replace(self, difficulty=None)


@dataclass(frozen=True, kw_only=True)
class Use(Check):
    """An ability that rolls no dice."""

    kind = "use"

    @property
    def sides(self) -> tuple[int, ...]:
        return ()

    @property
    def total_is_telling(self) -> bool:
        return True  # It has none to show.

    def resolve(self, faces: Sequence[int]) -> Result:
        return Result(dice=(), total=0)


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
