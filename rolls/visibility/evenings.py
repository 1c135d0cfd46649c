"""What one reader may know of one play session, for its recap.

Numbers here only put things in order. They are not for players to see.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from heapq import merge
from operator import attrgetter
from typing import Any

from django.db.models import Exists, Max, OuterRef, Q

from characters.campaigns.events import Event
from characters.campaigns.models import Campaign, Seat
from characters.changes.cells import is_secret
from rolls.history.timeline import BATCH, Span
from rolls.models import (
    Entry,
    EntryQuerySet,
    Mention,
    PlaySession,
    Roll,
    RollQuerySet,
    Visibility,
)
from rolls.visibility.history import other_side, visible_entries
from rolls.visibility.party import Member, party_through
from rolls.visibility.redacted import SeenRoll
from rolls.visibility.rolls import Played, seen_by, visible_rolls

MOST_READ = 2000  # Of a session's rolls, and again of its other entries. A long evening has 400.

_TOLD_KINDS = (Entry.Kind.NOTE, Entry.Kind.FIGHT, Entry.Kind.TABLE, Entry.Kind.SHEET)
_TOLD_FACTS = {"text", "fight", "round", "who", "fallen", "amounts", "split", "why", "struck"}


def the_table(campaign: Campaign) -> Seat:
    """A player who has no secrets. Without an id, it would witness every roll that nobody does."""
    return Seat(pk=0, campaign=campaign)


@dataclass(frozen=True)
class Rolled:
    """A roll that is not void."""

    number: int
    roll: SeenRoll
    opponent: SeenRoll | None
    is_secret: bool  # The table knows less of it than this reader does.


@dataclass(frozen=True)
class Told:
    """An entry that someone made by hand, and not by rolling."""

    number: int
    at: datetime
    event: Event | None
    seat: Seat
    facts: dict[str, Any]
    changes: dict[str, dict[str, list[Any]]]  # By member of the party, and then by cell.
    is_undone: bool
    is_secret: bool


class Evening:
    def __init__(self, seat: Seat, session: PlaySession) -> None:
        self.seat, self.session, self.campaign = seat, session, seat.campaign
        self.seats, self._played = self.campaign.seats.in_bulk(), Played(seat)
        self._rolls = visible_rolls(seat).select_related("opponent__seat", "opponent__character")
        self._told = visible_entries(seat).beside_rolls().filter(kind__in=_TOLD_KINDS, roll=None)
        entries = self.campaign.entries
        last = session.last_number() or entries.aggregate(last=Max("number"))["last"] or 0
        whole = Span(session.number, last, newest_first=True)
        # Only what this reader sees is counted, so that no secret can move the cut.
        too_early = [
            number
            for rows in (whole.of(self._rolls), whole.of(self._told))
            for number in rows.values_list("number", flat=True)[MOST_READ : MOST_READ + 1]
        ]
        self.is_cut = bool(too_early)
        self._span = Span(max(too_early) + 1 if too_early else whole.first, last)

    def happenings(self) -> Iterator[Rolled | Told]:
        rolled = map(self._rolled, self._in_batches(self._rolls.filter(void_reason="")))
        told = (self._tell(*pair) for pair in self._with_undoings(self._told))
        return merge(rolled, told, key=attrgetter("number"))

    @cached_property
    def party(self) -> dict[str, Member]:
        entries = self.campaign.entries.beside_rolls()
        starts = entries.filter(kind=Entry.Kind.TABLE, event=Event.SESSION_STARTED)
        this_and_next = starts.filter(number__gte=self._span.first).order_by("number")[:2]
        noted = [
            each.record.facts["party"] for each in this_and_next if "party" in each.record.facts
        ]
        of_a_player = Mention.objects.filter(entry=OuterRef("pk"), witness__isnull=False)
        changes = self._with_undoings(entries.filter(Exists(of_a_player)))
        return party_through(self.campaign, changes, noted, self.session.started_at)

    def _in_batches[Rows: (RollQuerySet, EntryQuerySet)](self, rows: Rows) -> Iterator[Any]:
        """Each is fetched whole, since an open cursor would hold up every table's commits."""
        span = self._span
        while True:
            batch = list(span.of(rows)[:BATCH])
            yield from batch
            if len(batch) < BATCH:
                return
            span = span.beyond(batch[-1].number)

    def _with_undoings(self, entries: EntryQuerySet) -> Iterator[tuple[Entry, bool]]:
        undoings = self.campaign.entries.filter(undoes=OuterRef("number"))
        void = Roll.objects.filter(~Q(void_reason=""), pk=OuterRef("roll"))
        marked = entries.annotate(is_undone=Exists(undoings), is_void=Exists(void))
        return ((each, each.is_undone or each.is_void) for each in self._in_batches(marked))

    def _rolled(self, roll: Roll) -> Rolled:
        seen = seen_by(self.seat, roll, self._played)
        assert seen is not None
        is_open = roll.visibility == Visibility.EVERYONE and not roll.secret_difficulty
        is_open &= not (roll.aim.secret_target or roll.aim.secret_name)
        is_open &= not (roll.opponent and roll.opponent.npc)
        return Rolled(roll.number, seen, other_side(self.seat, roll), is_secret=not is_open)

    def _tell(self, entry: Entry, is_undone: bool) -> Told:
        seat, record = self.seat, entry.record
        changes = {
            sheet["character"]: {
                cell: pair for cell, pair in sheet["changed"].items() if not is_secret(cell, *pair)
            }
            for sheet in record.sheets
            if (seat.is_gm or sheet["witness"] == seat.pk)
            and (member := self.party.get(sheet["character"]))
            and member.standings[0].number <= entry.number
        }
        return Told(
            entry.number,
            entry.at,
            record.event,
            self.seats[entry.seat_id],
            {name: fact for name, fact in record.facts.items() if name in _TOLD_FACTS},
            changes,
            is_undone,
            is_secret=not entry.public,
        )
