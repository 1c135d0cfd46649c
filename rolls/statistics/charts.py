"""Where the marks of each chart go, in percent, so that a chart stretches and its text does not."""

import math
from typing import NamedTuple

from rolls.statistics.fairness import DieTally
from rolls.statistics.luck import ORDINARY, Fortune

MOST_LABELS = 12
WIDEST_LUCK = 2 * ORDINARY


class Column(NamedTuple):
    left: float
    middle: float
    right: float
    top: float
    height: float
    expected: float
    label: str

    @property
    def bar_width(self) -> float:
        return round((self.right - self.left) * 0.7, 2)

    @property
    def bar_left(self) -> float:
        return round(self.middle - self.bar_width / 2, 2)


def columns(die: DieTally) -> list[Column]:
    bins = die.bins
    tallest = max(max(run.rolled, run.expected) for run in bins) * 1.04
    width = 100 / len(bins)
    every = 1 if len(bins) <= MOST_LABELS else math.ceil(len(bins) / 4)
    drawn = []
    for place, run in enumerate(bins):
        height = 100 * run.rolled / tallest
        across = (width * (place + part) for part in (0, 0.5, 1))
        down = (100 - height, height, 100 - 100 * run.expected / tallest)
        left, middle, right, top, height, expected = (round(n, 2) for n in (*across, *down))
        labelled = place == 0 or (place + 1) % every == 0
        label = str(run.faces[-1 if place else 0]) if labelled else ""
        drawn.append(Column(left, middle, right, top, height, expected, label))
    return drawn


def luck_position(fortune: Fortune) -> float | None:
    """Even luck is at 50, and ordinary luck runs from 25 to 75."""
    if fortune.deviations is None:
        return None
    return round(max(3, min(97, 50 + 50 * fortune.deviations / WIDEST_LUCK)), 2)


def share(part: int, whole: int) -> float:
    return round(100 * part / whole, 2) if whole else 0
