"""An entry of the history as one seat knows it. Only rolls.visibility makes these."""

from dataclasses import dataclass
from datetime import datetime

from characters.campaigns.events import Event
from characters.changes.lines import Line
from rolls.history.moments import write_moment
from rolls.visibility.redacted import SeenRoll

_DIVIDERS = (Event.FIGHT_STARTED, Event.ROUND_BEGUN, Event.FIGHT_ENDED)
_LANDMARKS = (Event.LEVELLED_UP, Event.DAMAGED, Event.HEALED, Event.VOIDED, Event.REST)


@dataclass(frozen=True, kw_only=True)
class SeenEntry:
    """An entry of the history with everything removed that one seat may not know."""

    at: datetime
    kind: str
    event: Event | None
    player: str
    summary: str
    headline: str = ""  # What happened, where it matters little who brought it about.
    text: str = ""  # In the writer's own words: a note, or what an award was for.
    visibility: str = ""  # Of a note.
    audience: str = ""  # That in words, unless it is everyone.
    character: str = ""  # Whose sheet changed.
    character_id: str = ""
    colour: str = ""  # Theirs.
    roll: SeenRoll | None = None  # The roll that it belongs to, as that stood at the time.
    lines: tuple[Line, ...] = ()
    reason: str = ""  # Given for a void or an undo.
    undone: str = ""  # Why it was undone later.
    undoes: str = ""  # The time of the note or the table event that it takes back.
    number: int | None = None  # For the GM alone, since a gap would betray a secret.
    can_be_undone: bool = False
    can_be_withdrawn: bool = False
    readers: str = ""  # Who would read the reason for an undo.

    @property
    def moment(self) -> int:
        return write_moment(self.at)

    @property
    def is_note(self) -> bool:
        return self.event == Event.NOTED

    @property
    def is_withdrawn(self) -> bool:
        return self.is_note and bool(self.undone)

    @property
    def is_a_landmark(self) -> bool:
        """A reader who skims the history should stop here."""
        return self.event in _LANDMARKS or bool(self.headline or self.text)

    @property
    def is_divider(self) -> bool:
        return self.event in _DIVIDERS

    @property
    def subject(self) -> str:
        """What the summary leads up to."""
        if self.character or self.roll is None:
            return self.character
        return f"{self.roll.character or self.roll.player}’s {self.roll.title or 'roll'}"
