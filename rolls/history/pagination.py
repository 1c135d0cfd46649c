"""One page of the timeline, divided by play session."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from django.utils.safestring import SafeString

from rolls.fragments import cards
from rolls.history.moments import read_moment, write_moment
from rolls.history.timeline import Selection
from rolls.models import PlaySession
from rolls.visibility.entries import SeenEntry
from rolls.visibility.redacted import SeenRoll

PAGE_LENGTH = 40


@dataclass(frozen=True)
class TimelinePage:
    """`older` and `newer` are where the neighbouring pages start, if there are any."""

    sections: list[tuple[PlaySession | None, list[SafeString | SeenEntry]]]
    older: int | None
    newer: int | None
    offers_point: bool


def card(slug: str, roll: SeenRoll) -> SafeString:
    """An attack from surprise is a new roll, which takes a sheet's controls: it is left out."""
    return cards.card(slug, replace(roll, aim=replace(roll.aim, follow_up="")))


def _edge(selection: Selection, before: str, after: str) -> int | None:
    """The number to read on from. Whether a secret entry has that time makes no difference."""
    numbers = selection.seat.campaign.entries.order_by("at").values_list("number", flat=True)
    if after:
        return numbers.filter(at__lte=read_moment(after)).last()
    return numbers.filter(at__gte=read_moment(before)).first() if before else None


def turn_to(
    selection: Selection, sessions: Sequence[PlaySession], query: Mapping[str, str]
) -> TimelinePage:
    before, after = query.get("before", ""), query.get("after", "")
    edge = _edge(selection, before, after)
    found = selection.numbered(newest_first=not after, beyond=edge, batch=PAGE_LENGTH + 1)
    rows = list(islice(found, PAGE_LENGTH + 1))
    more, rows = len(rows) > PAGE_LENGTH, rows[:PAGE_LENGTH]
    if after:
        rows.reverse()
    has_older, has_newer = (True, more) if after else (more, bool(before))

    slug, starts = selection.seat.campaign.slug, [session.number for session in sessions]
    sections = [
        (
            sessions[begun - 1] if begun else None,
            [card(slug, item) if isinstance(item, SeenRoll) else item for _, item in section],
        )
        for begun, section in groupby(rows, lambda row: bisect_right(starts, row[0]))
    ]
    items = [item for _, item in rows]
    return TimelinePage(
        sections,
        older=write_moment(items[-1].at) if items and has_older else None,
        newer=write_moment(items[0].at) if items and has_newer else None,
        offers_point=any(isinstance(item, SeenRoll) and item.points_left for item in items),
    )
