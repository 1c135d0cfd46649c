"""Turn a campaign's new entries into what each open page must be sent."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from django.core.exceptions import PermissionDenied
from django.db.models import Max
from django.http import Http404
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.campaigns.models import Campaign, Seat
from characters.parts import out_of_band
from characters.visibility import open_character
from rolls import cards
from rolls.live import relay
from rolls.live.hub import UNWELCOME, Frame, Watcher
from rolls.live.sessions import still_signed_in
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
    Entry.Kind.SEAT: {"queue", "party", "grid"},
}
# Past this many new entries, pages are drawn afresh, which costs the same however many there are.
LONGEST_BATCH = 200


@dataclass
class _News:
    """What one batch of entries has changed."""

    rolls: list[Roll] = field(default_factory=list)
    parts: set[str] = field(default_factory=set)
    characters: set[str] = field(default_factory=set)
    announcement: str = ""
    seats_changed: bool = False
    everything: bool = False
    may_open: set[tuple[int, str]] = field(default_factory=set)
    drawn: dict[Hashable, SafeString] = field(default_factory=dict)


class HistoryReader:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._number: int | None = None
        self._seats: dict[int, Seat] = {}

    def read(self, watchers: Sequence[Watcher], heartbeat: bool) -> Iterator[tuple[Watcher, Frame]]:
        news = self._catch_up()
        newcomers = any(not watcher.sent for watcher in watchers)
        if newcomers or heartbeat or news.seats_changed or news.characters or news.everything:
            revision = self._campaign.ruleset.revision
            self._reload_seats()
            news.everything |= self._campaign.ruleset.revision != revision
        keys = {watcher.session_key for watcher in watchers}
        signed_in = still_signed_in(keys) if heartbeat else keys
        for watcher in watchers:
            was, seat = watcher.page.seat, self._seats.get(watcher.page.seat.pk)
            same_person = seat and (seat.user_id, seat.is_gm) == (was.user_id, was.is_gm)
            if not same_person or watcher.session_key not in signed_in:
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

    def _catch_up(self) -> _News:
        news, entries = _News(), self._campaign.entries.all()
        batch = entries.filter(number__gt=self._number or 0).order_by("number")[:LONGEST_BATCH]
        if self._number is None or len(batch) == LONGEST_BATCH:
            self._number = entries.aggregate(latest=Max("number"))["latest"] or 0
            return _News(everything=True)
        roll_ids = set()
        for entry in batch:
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
            due = (part for part in page.parts if news.everything or part in stale)
            parts = {part: _draw(page, part, news) for part in due}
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
        here = {watcher.page.seat.pk for watcher in watchers} | relay.seats_present()
        players = (seat for seat in self._seats.values() if seat.user_id and not seat.is_gm)
        return _draw_presence(tuple((seat.name, seat.pk in here) for seat in players))


def _draw(page: Page, part: str, news: _News) -> SafeString:
    # A sheet that was drawn for one seat must not be handed to another unchecked.
    if part == "sheet" and (asker := (page.seat.pk, page.character_id or "")) not in news.may_open:
        open_character(page.seat, asker[1])
        news.may_open.add(asker)
    key = (part, page.audience(part))
    if key not in news.drawn:
        news.drawn[key] = page.draw(part)
    return news.drawn[key]


@lru_cache(maxsize=256)
def _draw_presence(players: tuple[tuple[str, bool], ...]) -> SafeString:
    return render_to_string("rolls/screen/_presence.html", {"players": players})
