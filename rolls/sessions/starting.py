"""Where a play session begins. Every function here is called inside `writing`."""

from datetime import datetime, timedelta

from django.utils import timezone

from characters.campaigns.events import Event
from characters.campaigns.models import Campaign, Seat
from rolls.history.chain import append
from rolls.models import PlaySession, Roll, Visibility
from rolls.play.settling import settle
from rolls.visibility.party import party_now

LONG_GAP = timedelta(hours=6)
_STALE = timedelta(minutes=5)


def begin(seat: Seat, name: str = "", first: int | None = None) -> PlaySession:
    """`first` is the number of an earlier entry for it to begin with."""
    sessions = seat.campaign.play_sessions
    name = name or f"Session {sessions.count() + 1}"
    # An entry holds only what changed, so a recap needs to be told where the party started from.
    entry = append(seat, Event.SESSION_STARTED, {"name": name, "party": party_now(seat.campaign)})
    # The time of its first entry would not do, since that may be a secret one.
    return sessions.create(name=name, number=first or entry.number, started_at=entry.at)


def before_throwing(seat: Seat, roll: Roll) -> None:
    """Start a play session if this is the first roll after a long gap.

    A session that a secret roll started, or kept going, would give that roll away. An observer
    only completes a contest, which a new session would settle from under them.
    """
    if roll.number or roll.visibility != Visibility.EVERYONE or roll.is_observer:
        return
    now = timezone.now()
    if _is_near(seat.campaign.played_at, now, _STALE):
        return
    # Another roll may have had the lock first. The instance is left alone, since what is set on
    # it would outlive the rollback of a roll that is refused.
    stored = Campaign.objects.filter(pk=seat.campaign_id)
    played_at = stored.values_list("played_at", flat=True).get()
    if not _is_near(played_at, now, _STALE):
        stored.update(played_at=now)
    if not _is_near(played_at, now, LONG_GAP):
        _begin_after_a_gap(seat, roll, now)


def _is_near(then: datetime | None, now: datetime, within: timedelta) -> bool:
    return then is not None and abs(now - then) < within


def _begin_after_a_gap(seat: Seat, roll: Roll, now: datetime) -> None:
    campaign = seat.campaign
    seen = campaign.rolls.filter(visibility=Visibility.EVERYONE, is_observer=False)
    last = seen.filter(stored_result__isnull=False).order_by("number").last()
    played, current = last.number if last else 0, campaign.play_sessions.last()
    # One that the GM has started is still waiting for its first roll.
    if (current and current.number > played) or (last and now - last.rolled_at < LONG_GAP):
        return
    # What is done between two evenings, such as a note, belongs to the nearer one.
    since = now - min(LONG_GAP, (now - last.rolled_at) / 2 if last else LONG_GAP)
    lead_in = campaign.entries.filter(at__gte=since).order_by("at")
    first = lead_in.values_list("number", flat=True).first()
    # A clock that was once ahead must not let it reach into the last session.
    first = first and max(first, played + 1)
    # A roll of the lead-in stays open. It may be an NPC's part in this very request.
    left_open = [each for each in campaign.rolls.open() if not first or each.number < first]
    for each in left_open:
        settle(seat, each, Event.SETTLED)
    if left_open and roll.character:
        roll.character.refresh_from_db(fields=["pools"])
    begin(seat, first=first)
