"""Rolls that take time move the clock, once for those who act together.

`Clock.last_spent` is empty unless rolls made the latest move. It then holds `at`, the time of that
move; `request`, if the GM asked; and `rolls`, with each one's character and Turns by its id.
"""

from datetime import timedelta
from math import ceil
from typing import Any

from characters.campaigns.models import Seat
from rolls.clock.turns import MINUTES_IN_A_TURN, clock_of, move
from rolls.models import Roll

_SOON = timedelta(minutes=3)


def spend_time(seat: Seat, roll: Roll) -> None:
    """Call inside `writing`, once the roll is saved. It is the party's time that is counted."""
    if roll.npc or not roll.aim.minutes:
        return
    clock = clock_of(seat)
    if not _joins(roll, clock.last_spent):
        if _is_a_late_answer(roll):
            return
        clock.last_spent = {
            "at": roll.rolled_at.timestamp(),
            "request": roll.request_id,
            "rolls": {},
        }
    rolls = clock.last_spent["rolls"]
    before = _longest(rolls)
    rolls[roll.pk] = [roll.character_id, ceil(roll.aim.minutes / MINUTES_IN_A_TURN)]
    move(seat, clock, _longest(rolls) - before, roll_id=roll.pk)


def give_time_back(seat: Seat, roll: Roll) -> None:
    """Call inside `writing`, for a roll that is now void. Play rests on any move but the latest."""
    if not roll.aim.minutes:
        return
    clock = clock_of(seat)
    if roll.pk not in (rolls := clock.last_spent.get("rolls", {})):
        return
    before = _longest(rolls)
    del rolls[roll.pk]
    if not rolls:
        clock.last_spent = {}
    move(seat, clock, _longest(rolls) - before, roll_id=roll.pk)


def _longest(rolls: dict[str, Any]) -> int:
    return int(max((turns for _, turns in rolls.values()), default=0))


def _joins(roll: Roll, spent: dict[str, Any]) -> bool:
    if not spent:
        return False
    if roll.request_id:
        return bool(roll.request_id == spent["request"])
    is_soon = abs(roll.rolled_at.timestamp() - spent["at"]) <= _SOON.total_seconds()
    return is_soon and all(who != roll.character_id for who, _ in spent["rolls"].values())


def _is_a_late_answer(roll: Roll) -> bool:
    """The clock has moved for this roll's request already, and for something else since."""
    others = Roll.objects.filter(request=roll.request_id, void_reason="").exclude(pk=roll.pk)
    return bool(roll.request_id) and others.exists()
