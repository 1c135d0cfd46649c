"""Turn a campaign's new entries into what each open page must be sent."""

from collections.abc import Hashable, Iterable, Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import Max
from django.http import Http404
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.campaigns.models import Campaign, Seat
from characters.parts import out_of_band
from characters.templatetags.remembered import remembered
from characters.visibility import open_character
from rolls import cards
from rolls.live import relay
from rolls.live.hub import OUTDATED, UNWELCOME, Frames, Watcher
from rolls.live.news import News, news_in
from rolls.live.sessions import seats_of_sessions
from rolls.models import Roll
from rolls.pages import Page, fingerprint
from rolls.seen import Audience
from rolls.visibility import audience, seen

# Past this many new entries, pages are drawn afresh, which costs the same however many there are.
LONGEST_BATCH = 200
NOTHING_NEW = " "
# Nobody's eyes are on these, so they follow in a frame of their own and hold up no roll.
_CAN_WAIT = {"party", "grid", "wings", "queue", "results"}


class HistoryReader:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._number: int | None = None
        self._seats: dict[int, Seat] = {}
        self._drawn: dict[Hashable, SafeString] = {}  # Good for one reading, and too big to keep.
        self.owed: set[str] = set()

    def read(self, watchers: Sequence[Watcher], heartbeat: bool, recheck: bool = False) -> Frames:
        news, self._drawn = self._catch_up(), {}
        newcomers = any(not watcher.sent for watcher in watchers)
        recheck |= heartbeat
        if newcomers or recheck or news.goes_beyond_rolls or news.everything:
            revision = self._campaign.ruleset.revision
            self._reload_seats()
            news.everything |= self._campaign.ruleset.revision != revision
        self.owed |= news.parts & _CAN_WAIT
        strangers: set[Watcher] = set()
        if recheck:
            strangers = self._strangers(watchers)
            self.owed.add("queue")  # Claims on seats come and lapse with no entry.
        for watcher in watchers:
            was, seat = watcher.page.seat, self._seats.get(watcher.page.seat.pk)
            if watcher in strangers or not (seat and seat.user_id) or seat.is_gm != was.is_gm:
                yield watcher, UNWELCOME
                continue
            if seat.campaign.archived != was.campaign.archived:
                yield watcher, OUTDATED
                continue
            watcher.page.seat, is_new = seat, not watcher.sent
            try:
                frame = self._frame(watcher, news)
            except (Http404, PermissionDenied):
                yield watcher, UNWELCOME
                continue
            # On PostgreSQL this takes a query, which a roll need not wait for.
            if watcher.page.is_screen and (recheck or not news.rolls):
                frame += _if_changed(watcher, "presence", self._presence(watchers))
            # Scripts cannot see pings, and need to know silence from a dead line.
            if frame := frame or (NOTHING_NEW if heartbeat or is_new else ""):
                yield watcher, frame
        self._drawn.clear()

    def follow_up(self, watchers: Sequence[Watcher]) -> Frames:
        owed, self.owed, self._drawn = self.owed, set(), {}
        # A newcomer has not been let in yet, and will be sent everything when it is.
        for watcher in watchers:
            if watcher.sent and (frame := self._parts(watcher, owed)):
                yield watcher, frame
        self._drawn.clear()

    def _strangers(self, watchers: Sequence[Watcher]) -> set[Watcher]:
        """Those who have signed out, or whose device has been cut off."""
        seats = seats_of_sessions(self._campaign, (watcher.session_key for watcher in watchers))
        return {each for each in watchers if seats.get(each.session_key) != each.page.seat.pk}

    def _reload_seats(self) -> None:
        # A campaign that has been erased has no seats, which turns every watcher away.
        campaigns = Campaign.objects.select_related("ruleset").filter(pk=self._campaign.pk)
        self._campaign = campaigns.first() or self._campaign
        self._seats = {seat.pk: seat for seat in self._campaign.seats.all()}

    def _catch_up(self) -> News:
        entries = self._campaign.entries.order_by("number")
        if self._number is not None:
            batch = list(entries.filter(number__gt=self._number)[:LONGEST_BATCH])
            if len(batch) < LONGEST_BATCH:
                self._number = batch[-1].number if batch else self._number
                return news_in(self._campaign, batch)
        self._number = entries.aggregate(latest=Max("number"))["latest"] or 0
        return News(everything=True)

    def _frame(self, watcher: Watcher, news: News) -> str:
        page: Page = watcher.page
        if not watcher.sent:
            return self._parts(watcher, set(page.parts))
        stale = set(page.parts) if news.everything else news.parts - _CAN_WAIT
        if page.character_id in news.characters:
            stale.add("sheet")
        if "feed" not in page.parts:
            return self._parts(watcher, stale)
        frame = self._cards(page.seat, news.rolls_for(page.seat)) + self._parts(watcher, stale)
        if announcement := news.for_seats.get(page.seat.pk, news.announcement):
            frame += out_of_band("news", format_html("<p>{}</p>", announcement))
        return frame

    def _parts(self, watcher: Watcher, stale: set[str]) -> str:
        page: Page = watcher.page
        due = (part for part in page.parts if part in stale)
        return "".join(_if_changed(watcher, part, self._part(page, part)) for part in due)

    def _part(self, page: Page, part: str) -> SafeString:
        key = (part, page.audience(part))
        if key not in self._drawn:
            self._drawn[key] = page.draw(part)
        elif part == "sheet":
            # A sheet that was drawn for one seat must not be handed to another unchecked.
            open_character(page.seat, page.character_id or "")
        return self._drawn[key]

    def _cards(self, seat: Seat, rolls: Iterable[Roll]) -> str:
        def draw(roll: Roll, by: Audience) -> SafeString:
            if (roll.pk, by) not in self._drawn:
                self._drawn[roll.pk, by] = cards.card(self._campaign.slug, seen(roll, by))
            return self._drawn[roll.pk, by]

        drawn = "".join(draw(roll, by) for roll in rolls if (by := audience(seat, roll)))
        return cards.into_feed(mark_safe(drawn)) if drawn else ""

    def _presence(self, watchers: Sequence[Watcher]) -> SafeString:
        here = {watcher.page.seat.pk for watcher in watchers} | relay.seats_present()
        players = (seat for seat in self._seats.values() if seat.user_id and not seat.is_gm)
        presence = tuple((seat.name, seat.pk in here) for seat in players)
        return remembered("rolls/screen/_presence.html", players=presence)


def _if_changed(watcher: Watcher, part: str, content: SafeString) -> str:
    """Sending a part that has not changed would hint that something unseen has."""
    if watcher.sent.get(part) == hash(content):
        return ""
    came_with_page = part not in watcher.sent and fingerprint(part, content) in watcher.has
    watcher.sent[part] = hash(content)
    return "" if came_with_page else out_of_band(part, content)
