"""The play session, the Turn and the timers, at the head of the GM's screen."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from rolls.clock.turns import clock_of


def reading(seat: Seat) -> dict[str, Any]:
    """The Turn, and each timer with the Turns that it has left."""
    turn = clock_of(seat).turn
    timers = [(timer, max(0, timer.ends - turn)) for timer in seat.campaign.timers.all()]
    return {"campaign": seat.campaign, "turn": turn, "timers": timers}


def render(seat: Seat) -> SafeString:
    context = reading(seat) | {"play_session": seat.campaign.play_sessions.last()}
    return render_to_string("rolls/screen/_clock.html", context)
