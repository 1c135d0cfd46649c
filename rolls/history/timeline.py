"""Read a selection of the history in order: rolls, merged by number with everything else.

Each query is short and fully fetched, since under SQLite's rollback journal a reader holds up
every commit.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import NamedTuple, Self

from characters.campaigns.models import Seat
from rolls.history.search import Search
from rolls.history.words import Wording
from rolls.models import Entry, EntryQuerySet, Roll, RollQuerySet
from rolls.visibility import seen_by
from rolls.visibility.entries import SeenEntry
from rolls.visibility.history import readable, seen_entry
from rolls.visibility.redacted import SeenRoll

BATCH = 200
SEARCH_STRETCH = 2000  # How many entries a search looks over at a time.

Item = SeenRoll | SeenEntry


class Row(NamedTuple):
    """Only `seen` is for players to see."""

    stored: Roll | Entry
    seen: Item

    @property
    def number(self) -> int:
        return self.stored.number


@dataclass(frozen=True)
class Span:
    """From one entry's number to another's, both included, and the direction of reading."""

    first: int
    last: int
    newest_first: bool = False

    def of[Rows: (RollQuerySet, EntryQuerySet)](self, rows: Rows, number: str = "number") -> Rows:
        within = rows.filter(**{f"{number}__range": (self.first, self.last)})
        return within.order_by(f"-{number}" if self.newest_first else number)

    def as_far_as(self, number: int) -> Self:
        return replace(self, first=number) if self.newest_first else replace(self, last=number)

    def beyond(self, number: int) -> Self:
        if self.newest_first:
            return replace(self, last=min(self.last, number - 1))
        return replace(self, first=max(self.first, number + 1))

    def stretches(self) -> Iterator[Self]:
        starts = range(self.first, self.last + 1, SEARCH_STRETCH)
        for start in reversed(starts) if self.newest_first else starts:
            yield replace(self, first=start, last=min(self.last, start + SEARCH_STRETCH - 1))


@dataclass(frozen=True)
class Selection:
    """The part of the history that one seat has asked for, and may see."""

    seat: Seat
    rolls: RollQuerySet
    entries: EntryQuerySet  # With the alias `place`: their number, from the index to read by.
    search: Search | None
    span: Span

    def only_rolls(self) -> Self:
        return replace(self, entries=self.entries.none())

    def read(self) -> Iterator[Item]:
        return (row.seen for row in self.rows())

    def rows(
        self, *, newest_first: bool = False, beyond: int | None = None, batch: int = BATCH
    ) -> Iterator[Row]:
        span = replace(self.span, newest_first=newest_first)
        span = span if beyond is None else span.beyond(beyond)
        return self._found(self.search, span, batch) if self.search else self._items(span, batch)

    def _found(self, search: Search, span: Span, batch: int) -> Iterator[Row]:
        """No index helps a search, so it is cut into short queries."""
        for stretch in span.stretches():
            rolls = search.likely_rolls(stretch.of(self.rolls))
            entries = search.likely_entries(readable(self.seat, stretch.of(self.entries, "place")))
            likely = replace(
                self,
                rolls=self.rolls.filter(pk__in=rolls),
                entries=self.entries.filter(pk__in=entries),
            )
            yield from (each for each in likely._items(stretch, batch) if search.finds(each.seen))

    def _items(self, span: Span, batch: int) -> Iterator[Row]:
        seat, all_rolls = self.seat, self.rolls.select_related("opponent")
        all_entries = readable(seat, self.entries)
        while True:
            rolls = list(span.of(all_rolls)[:batch])
            # Stopping where the rolls do spares a walk past entries that the seat cannot see.
            reached = span.as_far_as(rolls[-1].number) if len(rolls) == batch else span
            rows: list[Roll | Entry] = [*rolls, *reached.of(all_entries, "place")[:batch]]
            rows.sort(key=attrgetter("number"), reverse=span.newest_first)
            wording = Wording(seat.campaign)
            for row in rows[:batch]:
                seen = (
                    seen_by(seat, row) if isinstance(row, Roll) else seen_entry(seat, row, wording)
                )
                if seen:
                    yield Row(row, seen)
            if len(rows) < batch:
                return
            span = span.beyond(rows[batch - 1].number)
