"""What spent Skill Points bought."""

from dataclasses import dataclass, replace

from rolls.statistics.reading import Sighting
from rolls.statistics.trials import Trial


@dataclass
class Points:
    turned: int = 0
    too_little: int = 0
    not_needed: int = 0
    unknown: int = 0
    blind: int = 0

    def add(self, sighting: Sighting) -> None:
        roll, times = sighting.roll, sighting.times
        if sighting.spent_blind and not roll.void_reason:
            self.blind += times
        if roll.void_reason or roll.check is None or roll.check == roll.check.unspent():
            return
        trial = Trial.of(sighting)
        if trial is None:
            self.unknown += times
        elif replace(trial, own=trial.own.unspent()).won:
            self.not_needed += times
        elif trial.won:
            self.turned += times
        else:
            self.too_little += times

    @property
    def on_failures(self) -> int:
        return self.turned + self.too_little

    @property
    def spent(self) -> int:
        return self.on_failures + self.not_needed + self.unknown + self.blind

    @property
    def rows(self) -> list[tuple[str, int]]:
        return [
            ("Turned a failure", self.turned),
            ("Was not enough", self.too_little),
            ("Was not needed", self.not_needed),
            ("No known target", self.unknown),
            *([("Spent blind", self.blind)] if self.blind else []),
        ]
