"""Which rolls a seat's feed holds, and which of them share a card."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from operator import attrgetter

from django.db.models import FETCH_PEERS, Q, Subquery
from django.utils import timezone

from characters.campaigns.models import Campaign, Seat
from characters.models import Mark
from rolls.models import Roll
from rolls.visibility.answers import SeenRequest, not_closed, seen_requests
from rolls.visibility.history import known_to_be_by
from rolls.visibility.redacted import Audience, SeenRoll
from rolls.visibility.rolls import Played, audience, may_pair, seen, seen_by, visible_rolls
from rolls.visibility.seen_cards import SeenCard
from skills.catalogues import catalogue_of

__all__ = ["FEED_LENGTH", "Gathering", "SeenCard", "latest_cards", "request_cards"]

FEED_LENGTH = 20
# The longest that static/js/feed.js keeps a result, or damage that nobody has applied, in view.
RECENT = timedelta(hours=1)


class Gathering:
    """Some rolls, with all that could share a card with them. A plain roll takes no query."""

    def __init__(
        self, campaign: Campaign, rolls: Iterable[Roll], requests: Collection[str] = ()
    ) -> None:
        """The `requests` get their cards whether or not they have any rolls."""
        self._campaign, self._requests = campaign, requests
        self._rolls = {roll.pk: roll for roll in rolls}
        self._played: dict[int, Played] = {}
        self._seen: dict[tuple[str, Audience], SeenRoll] = {}
        self._fetch_opponents()
        if wanted := {*requests, *(r.request_id for r in self._rolls.values() if r.request_id)}:
            self._fetch(Q(request__in=wanted))
            self._fetch_opponents()
        for roll in self._rolls.values():
            if other := self._rolls.get(roll.opponent_id or ""):
                roll.opponent = other

    def _fetch_opponents(self) -> None:
        opponents = {roll.opponent_id for roll in self._rolls.values() if roll.opponent_id}
        if missing := opponents - self._rolls.keys():
            self._fetch(Q(pk__in=missing))

    def _fetch(self, which: Q) -> None:
        # With the campaign in the query, SQLite might walk all its rolls to find these few.
        for roll in Roll.objects.filter(which).select_related("seat", "character"):
            roll.campaign = self._campaign
            self._rolls.setdefault(roll.pk, roll)

    def cards(self, seat: Seat, rolls: Iterable[Roll]) -> list[SeenCard]:
        """The cards on which the seat sees any of these rolls, oldest first."""
        leads = [self._contest(seat, roll)[0] for roll in rolls if self._see(seat, roll)]
        together = {lead.pk: [lead] for lead in leads if not lead.request_id}
        asked = {*self._requests, *(lead.request_id for lead in leads if lead.request_id)}
        for pk in asked:
            together[pk] = [roll for roll in self._rolls.values() if roll.request_id == pk]
        requests = seen_requests(seat, asked)
        cards = (self._card(seat, its, requests.get(pk)) for pk, its in together.items())
        return sorted((card for card in cards if card.parts or card.request), key=self._number)

    def _number(self, card: SeenCard) -> int:
        return (card.request or self._rolls[card.first.id]).number

    def _card(self, seat: Seat, together: list[Roll], request: SeenRequest | None) -> SeenCard:
        sides = (
            tuple(side for each in self._contest(seat, roll) if (side := self._see(seat, each)))
            for roll in sorted(together, key=attrgetter("number"))
        )
        card = SeenCard(tuple(filter(None, sides)), request)
        if not card.is_group:
            return card
        named = catalogue_of(self._campaign.ruleset).rolls.get(card.first.skill)
        request_id = request.id if request else together[0].request_id
        return replace(
            card,
            request_id=request_id if seat.is_gm else None,
            heading=named.group if named else "",
        )

    def _contest(self, seat: Seat, roll: Roll) -> list[Roll]:
        """The actor and then the observer, or else the roll alone."""
        other = self._rolls.get(roll.opponent_id or "")
        if other is None or not may_pair(seat, roll, other):
            return [roll]
        return [other, roll] if roll.is_observer else [roll, other]

    def _see(self, seat: Seat, roll: Roll) -> SeenRoll | None:
        played = self._played.setdefault(seat.pk, Played(seat))
        if (by := audience(seat, roll, played)) is None:
            return None
        if (roll.pk, by) not in self._seen:
            self._seen[roll.pk, by] = seen(roll, by)
        return self._seen[roll.pk, by]


def latest_cards(seat: Seat, character_id: str | None) -> list[SeenCard]:
    """The feed of a page that shows this character's sheet, or none, with the newest first."""
    rolls = list(visible_rolls(seat).order_by("-number")[:FEED_LENGTH])
    if len(rolls) == FEED_LENGTH:
        rolls += _still_wanted(seat, character_id, rolls)
    return Gathering(seat.campaign, rolls, not_closed(seat)).cards(seat, rolls)[::-1]


def request_cards(seat: Seat) -> list[SeenCard]:
    """Those of the GM's cards that can change without a roll."""
    return Gathering(seat.campaign, [], not_closed(seat)).cards(seat, [])


def _still_wanted(seat: Seat, character_id: str | None, latest: list[Roll]) -> Iterator[Roll]:
    """Past the feed's end: the seat's own latest roll, and any that waits for its decision."""
    oldest = latest[-1]
    # These queries mostly find nothing, and it is their joins that would take the time.
    visible = visible_rolls(seat).select_related(None).fetch_mode(FETCH_PEERS)
    earlier = visible.filter(number__lt=oldest.number).order_by("-number")
    undecided = list(earlier.open().reverse()[:FEED_LENGTH])
    if oldest.rolled_at > (since := timezone.now() - RECENT):
        entries = seat.campaign.entries.filter(at__gt=since).order_by("at")
        recent = visible.filter(number__gte=Subquery(entries.values("number")[:1]))
        if all(roll.seat_id != seat.pk for roll in latest):
            own = Q(seat=seat) | (known_to_be_by(seat, character_id) if character_id else Q())
            yield from recent.filter(own).order_by("-number")[:1]
        if played := list(seat.campaign.characters.played_by(seat).values_list("pk", flat=True)):
            amounts = recent.filter(stored_aim__target__in=played, stored_aim__has_key="does")
            undecided += amounts.filter(number__lt=oldest.number)
    mine = Played(seat)
    yield from (r for r in undecided if (its := seen_by(seat, r, mine)) and its.waits_on_viewer)
    if character_id:
        marks = Mark.objects.filter(character=character_id, held=False)
        surprises = marks.filter(kind=Mark.Kind.SURPRISED)
        yield from earlier.filter(pk__in=list(surprises.values_list("roll_id", flat=True)))
