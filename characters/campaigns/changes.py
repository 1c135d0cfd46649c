"""The one signal: how this layer tells the history, which lies above it, what has changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.dispatch import Signal

from characters.campaigns.models import Seat


class Line(NamedTuple):
    """One changed value, as a person reads it."""

    label: str
    before: str
    after: str


@dataclass(frozen=True, kw_only=True)
class Change:
    """What a seat did. The GM sees every change; `witness_id` and `public` name who else does.

    The history is permanent, so nothing here may hold a person's name.
    """

    seat: Seat
    kind: str  # "sheet", "seat" (who sits where) or "table" (everything else)
    summary: str  # Follows the seat's name: "joined the table".
    lines: Sequence[Line] = ()
    character_id: str | None = None
    witness_id: int | None = None
    public: bool = False
    data: Mapping[str, Any] = field(default_factory=dict)  # The stored values behind the lines.


changed = Signal()


def announce(change: Change) -> None:
    """Call inside `writing`, so that the change and its record commit together."""
    changed.send(sender=Change, change=change)
