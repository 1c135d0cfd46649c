"""Are the dice fair? Pearson's chi-square test, for each size of die."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rolls.statistics.reading import Sighting

MOST_BINS = 20  # A larger die's faces are counted in runs, or it would take years to judge.
LEAST_EXPECTED = 10  # Twice the textbook's 5, since the verdict rests on the far tail.
FALSE_ALARMS = 0.01  # How often fair dice may be doubted, over all the sizes on one page.
MOST_SIZES = 12
LEAST_CHARTED = 3  # One or two throws have no shape to show.


def chi_square_tail(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large. Exact for whole degrees of freedom."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    odd = freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    terms = (math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, odd * math.erfc(math.sqrt(half)) + sum(terms))


class Bin(NamedTuple):
    faces: range
    rolled: int
    expected: float

    @property
    def label(self) -> str:
        first, last = self.faces[0], self.faces[-1]
        return str(first) if first == last else f"{first}–{last}"


class DieTally:
    def __init__(self, sides: int) -> None:
        self.sides = sides
        self._counts = [0] * min(sides, MOST_BINS)

    def add(self, face: int, times: int) -> None:
        self._counts[(face - 1) * len(self._counts) // self.sides] += times

    @property
    def thrown(self) -> int:
        return sum(self._counts)

    @property
    def bins(self) -> list[Bin]:
        count, each = len(self._counts), self.thrown / self.sides
        firsts = [math.ceil(place * self.sides / count) + 1 for place in range(count + 1)]
        runs = map(range, firsts, firsts[1:], strict=False)
        return [Bin(run, n, each * len(run)) for run, n in zip(runs, self._counts, strict=True)]

    @property
    def needed(self) -> int:
        """How many throws it takes for the test to be sound."""
        return math.ceil(LEAST_EXPECTED * self.sides / (self.sides // len(self._counts)))

    @property
    def p_value(self) -> float | None:
        if self.thrown < self.needed:
            return None
        statistic = sum((run.rolled - run.expected) ** 2 / run.expected for run in self.bins)
        return chi_square_tail(statistic, len(self._counts) - 1)


@dataclass(frozen=True)
class Finding:
    die: DieTally
    p_value: float | None  # None: too few throws to say.
    doubtful: bool

    @property
    def how_often(self) -> str:
        """How often a fair die would be at least this uneven."""
        assert self.p_value is not None
        if self.p_value < 1e-6:
            return "less than once in a million"
        if self.p_value < 0.015:
            return f"about once in {float(f'{1 / self.p_value:.2g}'):,.0f}"
        return f"about {min(99, round(self.p_value * 100))} times in 100"


def judge(dice: Iterable[DieTally]) -> list[Finding]:
    """The more sizes are tested, the likelier a fluke, so they share the false alarms out."""
    tested = [(die, die.p_value) for die in dice]
    limit = FALSE_ALARMS / max(1, sum(p is not None for _, p in tested))
    return [Finding(die, p, p is not None and p < limit) for die, p in tested]


class Fairness:
    """Dropped dice and void rolls count: leaving out the unwelcome ones would skew the rest."""

    def __init__(self) -> None:
        self._dice: dict[int, DieTally] = {}
        self.entered = 0

    def add(self, sighting: Sighting) -> None:
        roll, times = sighting.roll, sighting.times
        if roll.entered:
            self.entered += times
        elif roll.result:
            for die in roll.result.dice:
                if die.sides > 1:
                    if die.sides not in self._dice:
                        self._dice[die.sides] = DieTally(die.sides)
                    self._dice[die.sides].add(die.face, times)

    @property
    def findings(self) -> list[Finding]:
        """The most thrown first."""
        dice = sorted(self._dice.values(), key=lambda die: (-die.thrown, die.sides))
        return judge(die for die in dice[:MOST_SIZES] if die.thrown >= LEAST_CHARTED)

    @property
    def sizes_left_out(self) -> int:
        return len(self._dice) - len(self.findings)
