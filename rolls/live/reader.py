"""Turn a campaign's new entries into what each open page must be sent."""

import time
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from django.contrib.sessions.models import Session
from django.core.exceptions import PermissionDenied
from django.db.models import Max
from django.http import Http404
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.campaigns.models import Campaign, Seat
from characters.parts import out_of_band
from rolls import cards
from rolls.live.hub import HEARTBEAT_SECONDS, UNWELCOME, Frame, Watcher
from rolls.models import Entry, Roll
from rolls.pages import Page
from rolls.seen import Audience
from rolls.visibility import audience, seen

# The parts that an entry of each kind may have changed, besides cards and its character's sheet.
_CHANGES: dict[str, set[str]] = {
    Entry.Kind.STEP: {"queue", "results"},
    Entry.Kind.SHEET: {"party", "own", "prompts", "grid", "wings", "results"},
    Entry.Kind.REQUEST: {"prompts", "results"},
    Entry.Kind.TABLE: {"real-dice", "grid", "wings"},
    Entry.Kind.SEAT: {"queue"},
}


@dataclass
class _News:
    """What one batch of entries has changed."""

    rolls: list[Roll] = field(default_factory=list)
    parts: set[str] = field(default_factory=set)
    characters: set[str] = field(default_factory=set)
    announcement: str = ""
    seats_changed: bool = False
    drawn: dict[Hashable, SafeString] = field(default_factory=dict)


class HistoryReader:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._number: int | None = None
        self._seats: dict[int, Seat] = {}
        self._checked_at = time.monotonic()

    def read(self, watchers: Sequence[Watcher]) -> Iterator[tuple[Watcher, Frame]]:
        news = self._catch_up()
        newcomers = any(not watcher.sent for watcher in watchers)
        check_due = time.monotonic() - self._checked_at >= HEARTBEAT_SECONDS
        if newcomers or check_due or news.seats_changed or news.characters:
            self._reload_seats()
        signed_in = self._signed_in(watchers) if check_due else None
        for watcher in watchers:
            was, seat = watcher.page.seat, self._seats.get(watcher.page.seat.pk)
            same_person = seat and (seat.user_id, seat.is_gm) == (was.user_id, was.is_gm)
            if not same_person or (signed_in is not None and watcher.session_key not in signed_in):
                yield watcher, UNWELCOME
                continue
            watcher.page.seat = seat
            try:
                frame = self._frame(watcher, news, watchers)
            except (Http404, PermissionDenied):
                yield watcher, UNWELCOME
                continue
            if frame:
                yield watcher, frame

    def _reload_seats(self) -> None:
        self._campaign = Campaign.objects.select_related("ruleset").get(pk=self._campaign.pk)
        self._seats = {seat.pk: seat for seat in self._campaign.seats.all()}

    def _signed_in(self, watchers: Sequence[Watcher]) -> set[str]:
        self._checked_at = time.monotonic()
        sessions = Session.objects.filter(pk__in=[watcher.session_key for watcher in watchers])
        return set(sessions.values_list("pk", flat=True))

    def _catch_up(self) -> _News:
        news, entries = _News(), self._campaign.entries.all()
        if self._number is None:
            self._number = entries.aggregate(latest=Max("number"))["latest"] or 0
            return news
        roll_ids = set()
        for entry in entries.filter(number__gt=self._number).order_by("number"):
            self._number = entry.number
            news.parts |= _CHANGES.get(entry.kind, set())
            news.seats_changed |= entry.kind in (Entry.Kind.SEAT, Entry.Kind.TABLE)
            if entry.kind in Entry.ROLL_KINDS:
                roll_ids |= {entry.roll_id, entry.record["roll"]["opponent_id"]} - {None}
            elif entry.character_id:
                news.characters.add(entry.character_id)
            elif entry.kind == Entry.Kind.TABLE and entry.public:
                news.announcement = f"{entry.seat} {entry.record['summary']}."
        rolls = self._campaign.rolls.select_related("seat", "character")
        news.rolls = sorted(rolls.filter(pk__in=roll_ids), key=lambda roll: roll.rolled_at)
        if news.characters:
            # An open roll's card counts the points that are left.
            news.rolls += (
                rolls.open().filter(character__in=news.characters).exclude(pk__in=roll_ids)
            )
        for roll in news.rolls:
            if roll.request_id:
                news.parts |= {"prompts", "results"}
            if roll.awaits or roll.state == Roll.State.OPEN:
                news.parts.add("queue")
        return news

    def _frame(self, watcher: Watcher, news: _News, watchers: Sequence[Watcher]) -> str:
        page: Page = watcher.page
        if watcher.sent:
            stale = news.parts | ({"sheet"} if page.character_id in news.characters else set())
            parts = {part: _draw(page, part, news) for part in page.parts if part in stale}
            pieces = [self._cards(page.seat, news)]
            if news.announcement:
                pieces.append(out_of_band("news", format_html("<p>{}</p>", news.announcement)))
        else:
            parts, pieces = {part: _draw(page, part, news) for part in page.parts}, []
        if page.is_screen:
            parts["presence"] = self._presence(watchers)
        # Sending a part that has not changed would hint that something unseen has.
        for part, content in parts.items():
            if watcher.sent.get(part) != hash(content):
                watcher.sent[part] = hash(content)
                pieces.append(out_of_band(part, content))
        return "".join(pieces)

    def _cards(self, seat: Seat, news: _News) -> SafeString:
        def draw(roll: Roll, by: Audience) -> SafeString:
            if (roll.pk, by) not in news.drawn:
                news.drawn[roll.pk, by] = cards.card(self._campaign.slug, seen(roll, by))
            return news.drawn[roll.pk, by]

        drawn = "".join(draw(roll, by) for roll in news.rolls if (by := audience(seat, roll)))
        return cards.into_feed(mark_safe(drawn)) if drawn else SafeString()

    def _presence(self, watchers: Sequence[Watcher]) -> SafeString:
        here = {watcher.page.seat.pk for watcher in watchers}
        players = (seat for seat in self._seats.values() if seat.user_id and not seat.is_gm)
        return _draw_presence(tuple((seat.name, seat.pk in here) for seat in players))


def _draw(page: Page, part: str, news: _News) -> SafeString:
    key = (part, page.audience(part))
    if key not in news.drawn:
        news.drawn[key] = page.draw(part)
    return news.drawn[key]


@lru_cache(maxsize=256)
def _draw_presence(players: tuple[tuple[str, bool], ...]) -> SafeString:
    return render_to_string("rolls/screen/_presence.html", {"players": players})
