"""The demo's own time, so that evenings of weeks ago can be played in seconds."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from rolls.dice import pick_one


@dataclass
class Watch:
    at: datetime

    def now(self) -> datetime:
        """It ticks, because rows are ordered by when they were made. It is never in the future."""
        self.at += timedelta(milliseconds=1)
        return min(self.at, datetime.now(UTC))

    def pause(self) -> None:
        """For as long as someone takes to speak and pick up the dice."""
        self.at += timedelta(seconds=pick_one(range(15, 45)))


@contextmanager
def backdated(to: datetime) -> Iterator[Watch]:
    """Replace Django's clock in this whole process, which must therefore not be the server.

    An entry's time is under its hash, so it cannot be changed afterwards. And no action takes a
    time, since nothing but the demo should be able to choose one.
    """
    watch = Watch(to.astimezone(UTC))
    with patch("django.utils.timezone.now", watch.now):
        yield watch
