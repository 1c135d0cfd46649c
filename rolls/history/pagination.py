"""One page of the timeline, divided by play session."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from rolls.fragments import cards
from rolls.history.folding import Folder, Passage
from rolls.history.gist import gist_of_run, gist_under
from rolls.history.moments import read_moment, write_moment
from rolls.history.timeline import Row, Selection
from rolls.models import Entry, PlaySession, Roll
from rolls.visibility.entries import SeenEntry
from rolls.visibility.feed import Gathering, SeenCard
from rolls.visibility.redacted import SeenRoll

PAGE_LENGTH = 40  # In passages, however much each has folded into it.
MOST_ROWS = 200


@dataclass(frozen=True)
class SeenPassage:
    cards: list[tuple[SafeString, list[int]]]  # Each with the moments of its rolls.
    entry: SeenEntry | None
    folded: list[SeenEntry]

    @property
    def is_run(self) -> bool:
        return not (self.cards or self.entry)

    @property
    def gist(self) -> str:
        return (gist_of_run if self.is_run else gist_under)(self.folded)


@dataclass(frozen=True)
class TimelinePage:
    """`older` and `newer` are where the neighbouring pages start, if there are any."""

    sections: list[tuple[PlaySession | None, list[SeenPassage]]]
    older: int | None
    newer: int | None
    offers_point: bool


def card(slug: str, roll: SeenRoll) -> SafeString:
    return cards.card(slug, _in_the_past(roll))


def _in_the_past(roll: SeenRoll) -> SeenRoll:
    """An attack from surprise is a new roll, which takes a sheet's controls: it is left out."""
    return replace(roll, aim=replace(roll.aim, follow_up=""))


def _edge(selection: Selection, before: str, after: str) -> int | None:
    """The number to read on from. Whether a secret entry has that time makes no difference."""
    numbers = selection.seat.campaign.entries.order_by("at").values_list("number", flat=True)
    if after:
        return numbers.filter(at__lte=read_moment(after)).last()
    return numbers.filter(at__gte=read_moment(before)).first() if before else None


def turn_to(
    selection: Selection, sessions: Sequence[PlaySession], query: Mapping[str, str]
) -> TimelinePage:
    seat, before, after = selection.seat, query.get("before", ""), query.get("after", "")
    edge = _edge(selection, before, after)
    found = selection.rows(newest_first=not after, beyond=edge, batch=PAGE_LENGTH + 1)
    # Whoever looks for words, or for one kind of entry, wants to see each that is found.
    folds = not selection.search and query.get("kind", "") in ("", Entry.Kind.ROLL)
    starts = [session.number for session in sessions]
    passages, more = _one_page(found, Folder(seat) if folds else None, starts)
    has_older, has_newer = (True, more) if after else (more, bool(before))

    shared = _shared_cards(seat, passages)
    sections = [
        (
            sessions[begun - 1] if begun else None,
            [_seen(seat.campaign.slug, passage, shared) for passage in section],
        )
        for begun, section in groupby(passages, lambda each: bisect_right(starts, each.number))
    ]
    rows = sorted((row for each in passages for row in each.rows), key=lambda row: row.number)
    return TimelinePage(
        sections,
        older=write_moment(rows[0].seen.at) if rows and has_older else None,
        newer=write_moment(rows[-1].seen.at) if rows and has_newer else None,
        offers_point=any(isinstance(row.seen, SeenRoll) and row.seen.points_left for row in rows),
    )


def _one_page(
    rows: Iterable[Row], folder: Folder | None, starts: Sequence[int]
) -> tuple[list[Passage], bool]:
    """Its passages, newest first, and whether more follow. It is an unbroken stretch of rows."""
    passages: dict[Hashable, Passage] = {}
    more = False
    for count, row in enumerate(rows):
        key = bisect_right(starts, row.number), folder.key(row) if folder else row.number
        if more := count == MOST_ROWS or (len(passages) == PAGE_LENGTH and key not in passages):
            break
        passages.setdefault(key, Passage()).rows.append(row)
    return sorted(passages.values(), key=lambda passage: -passage.number), more


def _shared_cards(seat: Seat, passages: Iterable[Passage]) -> dict[frozenset[str], SeenCard]:
    """The feed's cards for these passages, by the ids of their rolls."""
    heads = (row.stored for passage in passages if passage.heads[1:] for row in passage.heads)
    rolls = [roll for roll in heads if isinstance(roll, Roll)]
    gathered = Gathering(seat.campaign, rolls).cards(seat, rolls)
    return {frozenset(roll.id for roll in each.rolls): each for each in gathered}


def _seen(slug: str, passage: Passage, shared: Mapping[frozenset[str], SeenCard]) -> SeenPassage:
    heads = [row.seen for row in reversed(passage.heads)]
    rolls = [each for each in heads if isinstance(each, SeenRoll)]
    # Where a filter or the page's end leaves out some of a group, its tally would be untrue.
    if whole := shared.get(frozenset(roll.id for roll in rolls)):
        parts = tuple(tuple(map(_in_the_past, part)) for part in whole.parts)
        moments = [write_moment(roll.at) for roll in rolls]
        # Those who are still to roll are followed on the GM's screen, which is live.
        request = None if whole.request and whole.request.due else whole.request
        drawn = [(cards.drawn(slug, replace(whole, parts=parts, request=request)), moments)]
    else:
        drawn = [(card(slug, roll), [write_moment(roll.at)]) for roll in rolls]
    entry = next((each for each in heads if isinstance(each, SeenEntry)), None)
    return SeenPassage(drawn, entry, passage.folded)
