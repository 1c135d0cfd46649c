"""The GM's saved rolls."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from rolls.gm_rolls.saved import saved_rolls


def render(seat: Seat) -> SafeString:
    context = {"slug": seat.campaign.slug, "rolls": saved_rolls(seat.campaign)}
    return render_to_string("rolls/screen/_gm_rolls.html", context)
