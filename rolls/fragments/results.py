"""The cards of the GM's requests, which change when one is made, waived or cannot be answered."""

from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from rolls.fragments.feed import into_feed
from rolls.visibility.feed import request_cards


def render(seat: Seat) -> SafeString:
    """This is never in view. static/js/panel.js passes the cards on to the feed."""
    return format_html(
        "<template>{}</template>", into_feed(seat.campaign.slug, request_cards(seat))
    )
