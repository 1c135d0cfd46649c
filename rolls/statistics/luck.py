"""Each character's successes, against the exact odds of the checks that they made."""

import math
from dataclasses import dataclass
from fractions import Fraction

from config.names import unnumbered
from rolls.statistics.reading import Sighting
from rolls.statistics.trials import Trial

ORDINARY = 2  # Standard deviations. About 19 runs of luck in 20 stay within them.
LEAST_VARIANCE = 5  # That of 20 even chances. Below it the bell curve is a poor guide.


@dataclass
class Fortune:
    name: str
    checks: int = 0
    successes: int = 0
    expected: Fraction = Fraction(0)
    variance: Fraction = Fraction(0)
    colour: str = ""

    @property
    def on_average(self) -> float:
        return float(self.expected)

    @property
    def deviations(self) -> float | None:
        """None while there is too little to go on."""
        if self.variance < LEAST_VARIANCE:
            return None
        return float(self.successes - self.expected) / math.sqrt(self.variance)

    @property
    def is_remarkable(self) -> bool:
        return abs(self.deviations or 0) > ORDINARY

    @property
    def verdict(self) -> str:
        if self.deviations is None:
            return "Too few to say"
        if not self.is_remarkable:
            return "Ordinary luck"
        return "Lucky" if self.deviations > 0 else "Unlucky"


class Luck:
    def __init__(self) -> None:
        self._fortunes: dict[str, Fortune] = {}

    def add(self, sighting: Sighting) -> None:
        roll, opponent, times, _ = sighting
        trial = Trial.of(sighting)
        if not (trial and roll.character_id) or roll.entered or (opponent and opponent.entered):
            return
        # A point is mostly spent on a die that has fallen badly, so the odds with the point
        # would make everyone who spends look unlucky.
        other = trial.other and trial.other.unspent()
        trial = Trial(trial.own.unspent(), other, trial.is_observer)
        if (odds := trial.odds) is None:
            return
        fortune = self._fortunes.setdefault(roll.character_id, Fortune(roll.character))
        fortune.checks += times
        fortune.successes += times * trial.won
        fortune.expected += times * odds
        fortune.variance += times * odds * (1 - odds)

    def fortunes(self, known: dict[str, tuple[str, str]]) -> list[Fortune]:
        """The luckiest first, each under their present name and colour where those are known.

        Numbered monsters, who have no colour, roll too little to have any luck but their kind's.
        """
        rows: dict[str, Fortune] = {}
        for character_id, own in self._fortunes.items():
            name, colour = known.get(character_id, (own.name, ""))
            kind = name if colour else unnumbered(name)
            row = rows.setdefault(
                character_id if kind == name else kind, Fortune(kind, colour=colour)
            )
            row.checks += own.checks
            row.successes += own.successes
            row.expected += own.expected
            row.variance += own.variance
        return sorted(
            rows.values(),
            key=lambda f: (f.deviations is None, -(f.deviations or 0), not f.colour, f.name),
        )
