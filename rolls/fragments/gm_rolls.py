"""The GM's saved rolls."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat


def render(seat: Seat) -> SafeString:
    return render_to_string("rolls/screen/_gm_rolls.html", {"campaign": seat.campaign})
