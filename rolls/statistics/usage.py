"""Which skills are rolled, and how they turn out."""

from dataclasses import dataclass

from rolls.models import Outcome
from rolls.statistics.reading import Sighting


@dataclass
class SkillUse:
    name: str
    rolls: int = 0
    successes: int = 0
    failures: int = 0


class Usage:
    def __init__(self) -> None:
        self._skills: dict[str, SkillUse] = {}
        self.checks = self.formulas = self.void = 0

    def add(self, sighting: Sighting) -> None:
        roll, times = sighting.roll, sighting.times
        if roll.void_reason:
            self.void += times
            return
        if roll.skill:
            self.checks += times
        else:
            self.formulas += times
        if roll.skill or roll.outcome:
            name = roll.title if roll.skill else "Formulas with a target"
            use = self._skills.setdefault(roll.skill, SkillUse(name))
            use.rolls += times
            use.successes += times * (roll.outcome == Outcome.SUCCESS)
            use.failures += times * (roll.outcome == Outcome.FAILURE)

    @property
    def rolls(self) -> int:
        return self.checks + self.formulas + self.void

    @property
    def skills(self) -> list[SkillUse]:
        return sorted(self._skills.values(), key=lambda use: (-use.rolls, use.name))
