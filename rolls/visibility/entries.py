"""An entry of the history as one seat knows it. Only rolls.visibility makes these."""

from dataclasses import dataclass
from datetime import datetime

from characters.changes.lines import Line
from rolls.visibility.redacted import SeenRoll


@dataclass(frozen=True, kw_only=True)
class SeenEntry:
    """An entry of the history with everything removed that one seat may not know."""

    at: datetime
    kind: str
    player: str
    summary: str
    character: str = ""  # Whose sheet changed.
    colour: str = ""  # Theirs.
    roll: SeenRoll | None = None  # The roll that it belongs to, as that stood at the time.
    lines: tuple[Line, ...] = ()
    reason: str = ""  # Given for a void or an undo.
    undone: str = ""  # Why it was undone later.
    number: int | None = None  # For the GM alone, since a gap would betray a secret.
    can_be_undone: bool = False
    readers: str = ""  # Who would read the reason for an undo.

    @property
    def subject(self) -> str:
        """What the summary leads up to."""
        if self.character or self.roll is None:
            return self.character
        return f"{self.roll.character or self.roll.player}’s {self.roll.title or 'roll'}"
