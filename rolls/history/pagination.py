"""One page of the timeline, divided by play session."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import groupby, islice

from django.utils.safestring import SafeString

from rolls.fragments import cards
from rolls.history.timeline import Item, Selection
from rolls.models import PlaySession
from rolls.visibility.redacted import SeenEntry, SeenRoll
from skills.rules.refusal import Refusal

PAGE_LENGTH = 40
_EPOCH = datetime.fromtimestamp(0, UTC)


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


def _mark(item: Item) -> int:
    return (item.at - _EPOCH) // datetime.resolution


def _moment(mark: str | None) -> datetime | None:
    if not mark:
        return None
    if not (mark.isdecimal() and len(mark) <= 17):
        raise Refusal("That link to a page of the history is damaged. Start from the latest page.")
    return _EPOCH + timedelta(microseconds=int(mark))


def turn_to(
    selection: Selection, sessions: Sequence[PlaySession], query: Mapping[str, str]
) -> TimelinePage:
    before, after = _moment(query.get("before")), _moment(query.get("after"))
    found = selection.read(newest_first=not after, beyond=after or before, batch=PAGE_LENGTH + 1)
    items = list(islice(found, PAGE_LENGTH + 1))
    more, items = len(items) > PAGE_LENGTH, items[:PAGE_LENGTH]
    if after:
        items.reverse()
    has_older, has_newer = (True, more) if after else (more, bool(before))

    slug, starts = selection.seat.campaign.slug, [session.started_at for session in sessions]
    sections = [
        (
            sessions[begun - 1] if begun else None,
            [card(slug, item) if isinstance(item, SeenRoll) else item for item in section],
        )
        for begun, section in groupby(items, lambda item: bisect_right(starts, item.at))
    ]
    return TimelinePage(
        sections,
        older=_mark(items[-1]) if items and has_older else None,
        newer=_mark(items[0]) if items and has_newer else None,
        offers_point=any(isinstance(item, SeenRoll) and item.points_left for item in items),
    )
