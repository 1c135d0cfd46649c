"""The bulk of a long history: rolls that the real actions made, made again with fresh dice.

Only a roll that changes no sheet is repeated. Where it ends up then depends on its faces alone,
so each way that it can fall is worked out once.
"""

from collections.abc import Iterable
from copy import copy

from characters.campaigns.writes import writing
from characters.ids import random_id
from characters.systems import sheet_of
from rolls import dice
from rolls.history.chain import Step, record_rolls
from rolls.models import Roll
from rolls.settling import close_dice, open_or_close

_Story = tuple[Roll, list[Step]]


def can_be_repeated(roll: Roll) -> bool:
    aim = roll.aim
    touches_others = aim.effect or aim.subject or aim.opposed or roll.request_id
    return not (touches_others or roll.ruled or roll.is_void)


class _Pattern:
    def __init__(self, roll: Roll) -> None:
        self.roll, self.check = roll, roll.description.unspent()
        self.sides = self.check.sides
        self.points = sheet_of(roll.character).build.max_points if roll.character else 0
        self._stories: dict[tuple[int, ...], _Story] = {}

    def _play(self, faces: list[int]) -> _Story:
        roll = copy(self.roll)
        roll.outcome = ""
        roll.resolve(self.check, faces)
        open_or_close(roll, self.points)
        steps = [Step("rolled", roll.snapshot())]
        if roll.state == Roll.State.OPEN:
            close_dice(roll)
            steps.append(Step("kept", roll.snapshot()))
        return roll, steps

    def again(self) -> _Story:
        faces = dice.draw(self.sides)
        key = tuple(faces)
        if key not in self._stories:
            self._stories[key] = self._play(faces)
        played, steps = self._stories[key]
        roll = copy(played)
        roll.id = random_id()
        return roll, steps


class Repeats:
    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self._patterns: list[_Pattern] = []

    def learn(self, rolls: Iterable[Roll]) -> None:
        self._patterns += [_Pattern(roll) for roll in rolls if can_be_repeated(roll)]

    def roll(self, count: int) -> None:
        # Rolled before the lock is taken, which gives a running server its turn to write.
        stories = [dice.pick_one(self._patterns).again() for _ in range(count)]
        with writing(self._campaign_id):
            record_rolls(self._campaign_id, stories)
