"""Exact odds of a formula's target, from counting the ways to each value. The work is bounded."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache, reduce
from math import comb

from skills.rules.expressions import (
    COMPARISONS,
    OPERATIONS,
    Dice,
    Expression,
    Labelled,
    Number,
    Operation,
)
from skills.rules.totals import Formula, Total

MOST_STEPS = 100_000  # For a whole formula. A step is about one multiplication.
MOST_DICE = 100  # In one total. With more, the numbers are so long that each step is slow.

type Ways = Counter[int]  # By value.


class _TooCostly(Exception):
    pass


class _Counting:
    def __init__(self, steps: int) -> None:
        self.steps_left = steps

    def _spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < 0:
            raise _TooCostly

    def ways(self, expression: Expression) -> Ways:
        if isinstance(expression, Number):
            return Counter([expression.number])
        if isinstance(expression, Labelled):
            return self.ways(expression.inner)
        if isinstance(expression, Operation):
            return self._joined(expression.symbol, list(map(self.ways, expression.operands)))
        if expression.keeps < expression.count:
            return self._kept(expression)
        self._spend(expression.sides)
        one = Counter(map(expression.worth, range(1, expression.sides + 1)))
        return self._joined("+", [one] * expression.count)

    def _joined(self, symbol: str, operands: list[Ways]) -> Ways:
        operation = OPERATIONS[symbol]

        def join(left: Ways, right: Ways) -> Ways:
            self._spend(len(left) * len(right))
            joined: Ways = Counter()
            for one, ways in left.items():
                for other, other_ways in right.items():
                    joined[operation(one, other)] += ways * other_ways
            return joined

        return reduce(join, operands)

    def _kept(self, dice: Dice) -> Ways:
        """Go through the faces from the best, choosing how many of the dice show each one."""
        finished: Ways = Counter()
        unfinished = Counter([(0, 0)])  # By the number of dice kept so far, and their sum.
        for worse in reversed(range(dice.sides)):
            face = worse + 1 if dice.keeps_highest else dice.sides - worse
            earlier, unfinished = unfinished, Counter()
            for (kept, total), ways in earlier.items():
                free, wanted = dice.count - kept, dice.keeps - kept
                self._spend(4 * (wanted + 1))
                # In every other way for the free dice to fall, this face completes those kept.
                completing = (worse + 1) ** free
                for showing in range(wanted):
                    choices = comb(free, showing)
                    completing -= choices * worse ** (free - showing)
                    unfinished[kept + showing, total + showing * face] += ways * choices
                finished[total + wanted * face] += ways * completing
        return finished


@lru_cache(maxsize=1024)
def _chance(total: Total, steps: int) -> Fraction | None:
    if total.target is None or sum(dice.count for dice in total.dice) > MOST_DICE:
        return None
    try:
        leads = _Counting(steps).ways(Operation("−", (total.expression, total.target)))
    except _TooCostly:
        return None
    meets = COMPARISONS[total.comparison]
    return Fraction(sum(ways for lead, ways in leads.items() if meets(lead, 0)), leads.total())


def chances(formula: Formula) -> list[Fraction | None]:
    """For each total. None where it has no target, or where the count would take too long."""
    different = {total for total in formula.totals if total.target}
    return [_chance(total, MOST_STEPS // max(1, len(different))) for total in formula.totals]
