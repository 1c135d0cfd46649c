"""A fight's order, as players see it."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from rolls.visibility.fights import seen_order


def render(seat: Seat) -> SafeString:
    return render_to_string("fights/_order.html", {"order": seen_order(seat)})
