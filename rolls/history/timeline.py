"""Read a selection of the history in order: rolls, merged by time with everything else.

Each query is short and fully fetched, since under SQLite's rollback journal a reader holds up
every commit.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self, TypeVar

from characters.campaigns.models import Seat
from rolls.history.search import Search
from rolls.models import Entry, EntryQuerySet, Roll, RollQuerySet
from rolls.visibility import seen_by
from rolls.visibility.history import readable, seen_entry
from rolls.visibility.redacted import SeenEntry, SeenRoll

BATCH = 200
SEARCH_STRETCH = 2000  # How many rolls, and how many entries, a search looks over at a time.

Item = SeenRoll | SeenEntry
Rows = TypeVar("Rows", RollQuerySet, EntryQuerySet)


@dataclass(frozen=True)
class Period:
    """From one moment to another, both included, and the direction in which it is read."""

    first: datetime | None
    last: datetime | None
    newest_first: bool

    def of(self, rows: Rows, time: str) -> Rows:
        bounds = {f"{time}__gte": self.first, f"{time}__lte": self.last}
        within = rows.filter(**{lookup: at for lookup, at in bounds.items() if at})
        return within.order_by(f"-{time}" if self.newest_first else time)

    def as_far_as(self, at: datetime) -> Self:
        return replace(self, first=at) if self.newest_first else replace(self, last=at)

    def beyond(self, at: datetime) -> Self:
        if self.newest_first:
            return replace(self, last=min(filter(None, [self.last, at - datetime.resolution])))
        return replace(self, first=max(filter(None, [self.first, at + datetime.resolution])))


@dataclass(frozen=True)
class Selection:
    """The part of the history that one seat has asked for, and may see."""

    seat: Seat
    names: dict[int, str]
    rolls: RollQuerySet
    entries: EntryQuerySet
    search: Search | None
    first: datetime | None
    last: datetime | None

    def only_rolls(self) -> Self:
        return replace(self, entries=self.entries.none())

    def read(
        self, *, newest_first: bool = False, beyond: datetime | None = None, batch: int = BATCH
    ) -> Iterator[Item]:
        """With no search, the first `batch` items take two queries."""
        period = Period(self.first, self.last, newest_first)
        period = period.beyond(beyond) if beyond else period
        if self.search:
            return self._found(self.search, period, batch)
        return self._items(period, batch)

    def _found(self, search: Search, period: Period, batch: int) -> Iterator[Item]:
        for stretch in self._stretches(period):
            rolls = search.likely_rolls(stretch.of(self.rolls, "rolled_at"))
            entries = search.likely_entries(readable(self.seat, stretch.of(self.entries, "at")))
            likely = replace(
                self,
                rolls=self.rolls.filter(pk__in=rolls),
                entries=self.entries.filter(pk__in=entries),
            )
            yield from filter(search.finds, likely._items(stretch, batch))

    def _stretches(self, period: Period) -> Iterator[Period]:
        """No index helps a search, so it is cut into short queries."""
        campaign = self.seat.campaign
        while True:
            rolls = period.of(campaign.rolls.all(), "rolled_at").values_list("rolled_at")
            entries = period.of(campaign.entries.beside_rolls(), "at").values_list("at")
            edges = [at for times in (rolls, entries) for (at,) in times[SEARCH_STRETCH:][:1]]
            if not edges:
                break
            edge = max(edges) if period.newest_first else min(edges)
            yield period.as_far_as(edge)
            period = period.beyond(edge)
        yield period

    def _items(self, period: Period, batch: int) -> Iterator[Item]:
        return filter(None, map(self._seen, self._rows(period, batch)))

    def _rows(self, period: Period, batch: int) -> Iterator[Roll | Entry]:
        all_rolls = self.rolls.select_related("opponent")
        all_entries = readable(self.seat, self.entries)
        while True:
            rolls = list(period.of(all_rolls, "rolled_at")[:batch])
            # Stopping where the rolls do spares a walk past entries that the seat cannot see.
            reached = period.as_far_as(rolls[-1].rolled_at) if len(rolls) == batch else period
            entries = list(reached.of(all_entries, "at")[:batch])
            rows: list[Roll | Entry] = [*rolls, *entries]
            rows.sort(key=_time, reverse=period.newest_first)
            yield from rows[:batch]
            if len(rows) < batch:
                return
            period = period.beyond(_time(rows[batch - 1]))

    def _seen(self, row: Roll | Entry) -> Item | None:
        if isinstance(row, Roll):
            return seen_by(self.seat, row)
        return seen_entry(self.seat, row, self.names)


def _time(row: Roll | Entry) -> datetime:
    return row.rolled_at if isinstance(row, Roll) else row.at
