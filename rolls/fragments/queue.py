"""What waits on the GM."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.claims import pending_claims
from characters.campaigns.models import Seat
from rolls.visibility import seen
from rolls.visibility.redacted import Audience

_LONGEST_QUEUE = 30


def queue(seat: Seat) -> dict[str, Any]:
    """Rolls that cannot go on without the GM, and then those that the GM may declare."""
    rolls = seat.campaign.rolls.select_related("seat", "character")
    waiting = [*rolls.waiting()[:_LONGEST_QUEUE], *rolls.open().filter(awaits="")[:_LONGEST_QUEUE]]
    return {
        "campaign": seat.campaign,
        "slug": seat.campaign.slug,
        "claims": pending_claims(seat.campaign),
        "rolls": [seen(roll, Audience.GM) for roll in waiting],
    }


def render(seat: Seat) -> SafeString:
    return render_to_string("rolls/screen/_queue.html", queue(seat))
