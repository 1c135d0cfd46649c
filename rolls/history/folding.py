"""Fold the history's bookkeeping away: under what caused it, or else into runs of its like."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.lines import label_of
from characters.models import Character
from rolls.history.timeline import Row
from rolls.history.words import STAGING
from rolls.models import Entry, Roll
from rolls.visibility.entries import SeenEntry
from rolls.visibility.threads import thread_of_entry, thread_of_roll

# With no roll to stand for its thread, one of these does.
_LEADING = {Event.NOTED, Event.ASKED, Event.FIGHT_STARTED, Event.FIGHT_ENDED}
_EDITS = {
    *(Event.CREATED, Event.IMPORTED, Event.SECRETS_IMPORTED, Event.FINISHED),
    *(Event.EDITED, Event.CHOSEN_AT_RANDOM, Event.REORDERED),
}
_HOUSEKEEPING = {
    *(*STAGING, Event.MONSTERS_ADDED, Event.MONSTERS_CLEARED, Event.PINNED, Event.UNPINNED),
    *(Event.CLOCK_MOVED, Event.TIMER_STARTED, Event.TIMER_REMOVED),
    *(Event.ROLL_SAVED, Event.ROLL_REMOVED, Event.LANGUAGE_LISTED, Event.LANGUAGE_REMOVED),
    *(Event.INVITATION_RENEWED, Event.INVITATION_REVOKED, Event.SESSION_RENAMED),
    *(Event.REAL_DICE_ALLOWED, Event.REAL_DICE_STOPPED, Event.DISCORD_TESTED),
}
_STAGING_LINES = {label_of(Character, "shown"), label_of(Character, "on_stage")}


@dataclass
class Passage:
    """What takes one place in the timeline."""

    rows: list[Row] = field(default_factory=list)

    @property
    def heads(self) -> list[Row]:
        """What stays in view, oldest first: rolls, or one entry. A run has none."""
        rolls = [row for row in self.rows if isinstance(row.stored, Roll)]
        leading = [row for row in self.rows if _leads(row)]
        alone = self.rows if len(self.rows) == 1 else []
        return sorted(rolls or leading or alone, key=lambda row: row.number)

    @property
    def folded(self) -> list[SeenEntry]:
        """Newest first."""
        heads = {row.number for row in self.heads}
        rows = sorted(self.rows, key=lambda row: -row.number)
        rest = (row.seen for row in rows if row.number not in heads)
        return [seen for seen in rest if isinstance(seen, SeenEntry)]

    @property
    def number(self) -> int:
        heads = self.heads
        return heads[0].number if heads else max(row.number for row in self.rows)


def _leads(row: Row) -> bool:
    return isinstance(row.seen, SeenEntry) and row.seen.event in _LEADING


class Folder:
    """Takes rows one after another, in either direction, and says which belong together."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._stretch = 0  # A run does not reach across anything that stays in view.

    def key(self, row: Row) -> Hashable:
        if isinstance(row.stored, Roll):
            self._stretch += 1
            return thread_of_roll(self._seat, row.stored)
        assert isinstance(row.seen, SeenEntry)
        if thread := thread_of_entry(self._seat, row.stored, row.seen):
            self._stretch += _leads(row)
            return thread
        if run := _run(row.stored, row.seen):
            return self._stretch, run
        self._stretch += 1
        return row.number


def _run(entry: Entry, seen: SeenEntry) -> Hashable | None:
    # Staging is also an edit in an NPC's editor, and in entries from before it had events.
    stages = seen.event == Event.EDITED and {line.label for line in seen.lines} <= _STAGING_LINES
    if seen.event in _HOUSEKEEPING or stages:
        return "housekeeping", entry.seat_id
    if seen.event in _EDITS:
        return "edits", entry.seat_id, seen.character_id
    return None
