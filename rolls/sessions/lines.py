"""The sentences of a recap, where each leads, and which to show when there are too many."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice, zip_longest
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse

from rolls.history.moments import write_moment
from rolls.visibility.evenings import Evening
from rolls.visibility.party import Member
from rolls.visibility.redacted import SeenRoll

MOST_LINES = 200


class Name(NamedTuple):
    text: str
    colour: str = ""


Words = Sequence[str | Name]


def name_of(member: Member) -> Name:
    return Name(member.name, member.colour)


def together(names: Iterable[Name]) -> Words:
    *others, last = names
    words = [word for name in others for word in (name, ", ")]
    return [*words[:-1], " and ", last] if others else [last]


@dataclass(frozen=True, eq=False)
class Line:
    kind: str
    words: Words
    url: str
    number: int = 0  # It orders the lines, and is never shown.
    at: datetime | None = None
    aside: str = ""  # Smaller print after it.
    is_secret: bool = False
    roll: SeenRoll | None = None  # To draw its dice.


class Links:
    def __init__(self, evening: Evening) -> None:
        self._slug, self._session = evening.campaign.slug, evening.session.pk
        self._history = reverse("history", args=[self._slug])

    def roll(self, roll: SeenRoll) -> str:
        return reverse("roll", args=[self._slug, roll.id])

    def up_to(self, at: datetime) -> str:
        """The history with this moment at the top, and what led to it below."""
        return f"{self._history}?before={write_moment(at) + 1}#at-{write_moment(at)}"

    def on_from(self, at: datetime) -> str:
        return f"{self._history}?after={write_moment(at) - 1}#at-{write_moment(at)}"

    def filtered(self, **filters: object) -> str:
        return f"{self._history}?{urlencode({'session': self._session} | filters)}"


def thinned(lines: Sequence[Line], room: int) -> list[Line]:
    """Each kind of line gets a fair share of the room, spread over the whole evening.

    Notes are what people chose to remember, so they get two shares.
    """
    kinds: dict[str, list[Line]] = {}
    for line in lines:
        kinds.setdefault(line.kind, []).append(line)
    notes = kinds.get("note", [])
    queues = [notes[::2], notes[1::2], *(alike for alike in kinds.values() if alike is not notes)]
    in_turn = (line.kind for turn in zip_longest(*queues) for line in turn if line)
    shares, kept = list(islice(in_turn, room)), set[Line]()
    for kind, alike in kinds.items():
        share = shares.count(kind)
        kept.update(alike[place * (len(alike) - 1) // max(1, share - 1)] for place in range(share))
    return [line for line in lines if line in kept]


class Part:
    """One list of a recap. `shown` are the lines that stay when it is folded."""

    def __init__(self, key: str, title: str, lines: Sequence[Line], room: int) -> None:
        self.key, self.title = key, title
        self.lines = thinned(lines, MOST_LINES)
        self.left_out = len(lines) - len(self.lines)
        # Folding one or two lines away would save no more than it takes to say so.
        self.shown = set(thinned(self.lines, room) if len(lines) > room + 2 else self.lines)

    @property
    def is_folded(self) -> bool:
        return len(self.shown) < len(self.lines)
