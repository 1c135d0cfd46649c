"""Limits on how often something may be done. They live in memory, so each process has its own."""

import threading
from time import monotonic
from typing import NamedTuple

_FIRST_SWEEP = 1024


class Allowance(NamedTuple):
    """`burst` turns at once, each of which comes back after `seconds`, one after another."""

    whose: str
    burst: int
    seconds: float


class Allowances:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._whole_at: dict[Allowance, float] = {}
        self._next_sweep = _FIRST_SWEEP

    def take(self, *allowances: Allowance) -> float:
        """Take a turn from each and return 0, or take none and return the seconds to wait."""
        with self._lock:
            now = monotonic()
            owed = {each: max(0.0, self._whole_at.get(each, now) - now) for each in allowances}
            wait = max(owed[each] - (each.burst - 1) * each.seconds for each in allowances)
            if wait > 0:
                return wait
            for each in allowances:
                self._whole_at[each] = now + owed[each] + each.seconds
            if len(self._whole_at) > self._next_sweep:
                self._whole_at = {each: at for each, at in self._whole_at.items() if at > now}
                self._next_sweep = _FIRST_SWEEP + 2 * len(self._whole_at)
            return 0

    def give_back(self, *allowances: Allowance) -> None:
        with self._lock:
            for each in self._whole_at.keys() & allowances:
                self._whole_at[each] -= each.seconds

    def clear(self) -> None:
        with self._lock:
            self._whole_at.clear()


turns = Allowances()
