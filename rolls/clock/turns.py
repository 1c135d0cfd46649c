"""Moving the clock, whoever or whatever moves it. Call these inside `writing`."""

from django.db.models import F

from characters.campaigns.events import Event, announce
from characters.campaigns.models import Seat
from rolls.models import Clock

MINUTES_IN_A_TURN = 10
TURNS_IN_AN_HOUR = 6
LAST_TURN = 999_999


def clock_of(seat: Seat) -> Clock:
    """A campaign has no row until its clock first moves."""
    return Clock.objects.filter(pk=seat.campaign_id).first() or Clock(campaign=seat.campaign)


def move(seat: Seat, clock: Clock, by: int, **facts: str) -> None:
    """Save the clock, some Turns on or back. It refuses nothing, as a player may be the cause."""
    was, timers = clock.turn, seat.campaign.timers
    clock.turn = now = max(0, min(was + by, LAST_TURN))
    clock.save()
    if now != was:
        announce(seat, Event.CLOCK_MOVED, turn=now, **facts)
    if now > was:
        for timer in timers.filter(ends__gt=was, ends__lte=now):
            announce(seat, Event.TIMER_RAN_OUT, name=timer.name)
    elif now < was:
        # Going back to before a torch was lit does not make it longer.
        timers.filter(ends__gt=F("turns") + now).update(ends=F("turns") + now)
