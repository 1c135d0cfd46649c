"""What the GM does to the clock and its timers."""

from django.db.models import F
from django.db.models.functions import Greatest

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event, announce
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from rolls.clock.turns import LAST_TURN, clock_of, move
from rolls.models import Timer
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

MOST_TIMERS = 12


def pass_turns(seat: Seat, by: int) -> None:
    """A negative number goes back."""
    require_gm(seat)
    with writing(seat.campaign_id):
        clock = clock_of(seat)
        if not 0 <= clock.turn + by <= LAST_TURN:
            raise Refusal(f"It is Turn {clock.turn:,}, and the clock runs from 0 to {LAST_TURN:,}.")
        if by:
            clock.last_spent = {}
            move(seat, clock, by)


def set_clock(seat: Seat, turn: int) -> None:
    """Number the present Turn anew. No time passes, so each timer keeps what it has left."""
    require_gm(seat)
    with writing(seat.campaign_id):
        clock = clock_of(seat)
        if turn != clock.turn:
            seat.campaign.timers.update(ends=Greatest(F("ends") + (turn - clock.turn), 0))
            clock.turn, clock.last_spent = turn, {}
            clock.save()
            announce(seat, Event.CLOCK_MOVED, turn=turn)


def start_timer(seat: Seat, name: str, turns: int) -> None:
    """A timer that has this name already starts again."""
    require_gm(seat)
    with writing(seat.campaign_id):
        timers = {name_key(timer.name): timer for timer in seat.campaign.timers.all()}
        timer = timers.setdefault(name_key(name), Timer(campaign=seat.campaign))
        if len(timers) > MOST_TIMERS:
            raise Refusal(f"There are {MOST_TIMERS} timers already. Remove one first.")
        timer.name, timer.turns, timer.ends = name, turns, clock_of(seat).turn + turns
        timer.save()
        announce(seat, Event.TIMER_STARTED, name=name, turns=turns)


def remove_timer(seat: Seat, timer_id: str) -> None:
    """If another GM has just removed it, there is nothing left to do."""
    require_gm(seat)
    with writing(seat.campaign_id):
        if timer := seat.campaign.timers.filter(pk=timer_id).first():
            timer.delete()
            announce(seat, Event.TIMER_REMOVED, name=timer.name, turns=timer.turns)
