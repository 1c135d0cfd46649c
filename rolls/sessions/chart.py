"""The party's health as one small chart for each character, in hundredths of its box.

Time moves on a step with each change, since an hour of talk would flatten a minute's fight.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from rolls.sessions.fights import FightTold
from rolls.sessions.lines import Links
from rolls.visibility.party import Member, Standing

_LETTER = 3.5  # The width that one of a label needs, on a phone.


class Band(NamedTuple):
    label: str
    start: int
    width: int


@dataclass(frozen=True)
class Row:
    member: Member
    url: str
    line: str
    area: str
    falls: list[int]

    @property
    def last(self) -> Standing:
        return self.member.standings[-1]

    @property
    def in_words(self) -> str:
        first, last = self.member.standings[0], self.last
        lowest = min(each.health for each in self.member.standings)
        dip = f", was as low as {lowest}" if lowest < min(first.health, last.health) else ""
        end = f"was last at {last.health} of {last.most}"
        return f"began at {first.health} of {first.most}{dip}, {end}"


class Chart:
    def __init__(
        self, party: Mapping[str, Member], fights: Iterable[FightTold], links: Links
    ) -> None:
        spans = [(each.first.number, each.ended.number if each.ended else 0) for each in fights]
        changes = {
            after.number
            for member in party.values()
            for before, after in pairwise(member.standings)
            if (before.health, before.most) != (after.health, after.most)
        }
        self._steps = sorted(changes.union(*(filter(None, span) for span in spans)))
        self.bands = []
        for place, (first, last) in enumerate(spans, start=1):
            start, end = self._x(first), self._x(last) if last else 100
            labels = (f"Fight {place}", str(place), "") if len(spans) > 1 else ("Fight", "")
            label = next(each for each in labels if _LETTER * len(each) <= end - start)
            self.bands.append(Band(label, start, end - start))
        self.rows = [
            self._row(member, links.filtered(character=pk))
            for pk, member in (party.items() if changes else ())
        ]

    def _x(self, number: int) -> int:
        return 100 * bisect_right(self._steps, number) // (len(self._steps) + 1)

    def _row(self, member: Member, url: str) -> Row:
        standings = member.standings
        most, start = max(1, *(each.most for each in standings)), self._x(standings[0].number)
        moves = []
        for x, column in groupby(standings, lambda each: self._x(each.number)):
            depths = [100 - 100 * each.health // most for each in column]
            # Where many changes share a column, the worst of them still shows.
            moves += [f"H{x}V{max(depths)}", f"V{depths[-1]}"]
        line = f"M{start} {100 - 100 * standings[0].health // most}{''.join(moves)}H100"
        falls = {self._x(b.number) for a, b in pairwise(standings) if b.is_down and not a.is_down}
        return Row(member, url, line, f"{line}V100H{start}Z", sorted(falls))
