"""The play session, the Turn and the timers, at the head of the GM's screen."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat


def render(seat: Seat) -> SafeString:
    return render_to_string("rolls/screen/_clock.html", {"campaign": seat.campaign})
