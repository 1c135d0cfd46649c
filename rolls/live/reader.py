"""Turn a campaign's new entries into what each open page must be sent."""

from collections.abc import Hashable, Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import Max
from django.http import Http404
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.campaigns.models import Campaign, Seat
from characters.fragments import out_of_band
from characters.templatetags.remembered import remembered
from characters.visibility import open_character
from rolls.fragments.feed import into_feed
from rolls.fragments.page import Page, fingerprint
from rolls.live import relay
from rolls.live.hub import OUTDATED, UNWELCOME, Frames, Watcher
from rolls.live.news import News, news_in
from rolls.live.sessions import seats_of_sessions
from rolls.visibility.feed import Gathering
from rolls.visibility.feed_lines import lines_among

# Past this many new entries, pages are rendered afresh, at one cost however many there are.
LONGEST_BATCH = 200
NOTHING_NEW = " "


class HistoryReader:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._number: int | None = None
        self._seats: dict[int, Seat] = {}
        self._rendered: dict[
            Hashable, SafeString
        ] = {}  # Good for one reading, and too big to keep.
        self.owed: set[str] = set()

    def read(self, watchers: Sequence[Watcher], heartbeat: bool, recheck: bool = False) -> Frames:
        news, self._rendered = self._catch_up(), {}
        newcomers = any(not watcher.sent for watcher in watchers)
        recheck |= heartbeat
        if newcomers or recheck or news.goes_beyond_rolls or news.everything:
            revision = self._campaign.ruleset.revision
            self._reload_seats()
            news.everything |= self._campaign.ruleset.revision != revision
        self.owed |= news.later
        strangers: set[Watcher] = set()
        if recheck:
            strangers = self._strangers(watchers)
            # Claims on seats come and lapse with no entry, and so does trouble with Discord.
            self.owed |= {"queue", "discord"}
        gathering = Gathering(self._campaign, news.rolls)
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
                frame = self._frame(watcher, news, gathering)
            except Http404, PermissionDenied:
                yield watcher, UNWELCOME
                continue
            # On PostgreSQL this takes a query, which a roll need not wait for.
            if watcher.page.is_screen and (recheck or not news.rolls):
                frame += _if_changed(watcher, "presence", self._presence(watchers))
            # Scripts cannot see pings, and need to know silence from a dead line.
            if frame := frame or (NOTHING_NEW if heartbeat or is_new else ""):
                yield watcher, frame
        self._rendered.clear()

    def follow_up(self, watchers: Sequence[Watcher]) -> Frames:
        owed, self.owed, self._rendered = self.owed, set(), {}
        # A newcomer has not been let in yet, and will be sent everything when it is.
        for watcher in watchers:
            if watcher.sent and (frame := self._fragments(watcher, owed)):
                yield watcher, frame
        self._rendered.clear()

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

    def _frame(self, watcher: Watcher, news: News, gathering: Gathering) -> str:
        page: Page = watcher.page
        if not watcher.sent:
            return self._fragments(watcher, set(page.fragments))
        stale = set(page.fragments) if news.everything else set(news.fragments)
        if page.character_id in news.characters:
            stale.add("sheet")
        if "feed" not in page.fragments:
            if "order" in stale:
                stale.add("prompts")  # On such a page, a player's turn is one of them.
            return self._fragments(watcher, stale)
        cards = gathering.cards(page.seat, news.rolls_for(page.seat))
        lines = lines_among(page.seat, news.lines)
        frame = into_feed(self._campaign.slug, [*lines, *cards]) + self._fragments(watcher, stale)
        if announcement := news.for_seats.get(page.seat.pk, news.announcement):
            frame += out_of_band("news", format_html("<p>{}</p>", announcement))
        return frame

    def _fragments(self, watcher: Watcher, stale: set[str]) -> str:
        page: Page = watcher.page
        due = (fragment for fragment in page.fragments if fragment in stale)
        return "".join(
            _if_changed(watcher, fragment, self._fragment(page, fragment)) for fragment in due
        )

    def _fragment(self, page: Page, fragment: str) -> SafeString:
        key = (fragment, page.audience(fragment))
        if key not in self._rendered:
            self._rendered[key] = page.render(fragment)
        elif fragment == "sheet":
            # A sheet that was rendered for one seat must not be handed to another unchecked.
            open_character(page.seat, page.character_id or "")
        return self._rendered[key]

    def _presence(self, watchers: Sequence[Watcher]) -> SafeString:
        here = {watcher.page.seat.pk for watcher in watchers} | relay.seats_present()
        players = (seat for seat in self._seats.values() if seat.user_id and not seat.is_gm)
        presence = tuple((seat.name, seat.pk in here) for seat in players)
        return remembered("rolls/screen/_presence.html", players=presence)


def _if_changed(watcher: Watcher, fragment: str, content: SafeString) -> str:
    """Sending a fragment that has not changed would hint that something unseen has."""
    if watcher.sent.get(fragment) == hash(content):
        return ""
    came_with_page = fragment not in watcher.sent and fingerprint(fragment, content) in watcher.has
    watcher.sent[fragment] = hash(content)
    return "" if came_with_page else out_of_band(fragment, content)
