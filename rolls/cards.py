"""A roll's card, and the feed of them."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.campaigns.models import Seat
from rolls.seen import SeenRoll
from rolls.visibility import seen_by, visible_rolls

FEED_LENGTH = 20


@lru_cache(maxsize=1024)
def card(slug: str, roll: SeenRoll) -> SafeString:
    """Cached, since a roll's answer, its push and the next page load all want the same card."""
    return render_to_string("rolls/_card.html", {"slug": slug, "roll": roll})


def into_feed(cards: SafeString) -> SafeString:
    """Tell the browser to put each card in its place by time, or over its earlier self."""
    return format_html('<div hx-swap-oob="cards:#feed">{}</div>', cards)


def feed(seat: Seat) -> SafeString:
    latest = visible_rolls(seat).order_by("-rolled_at")[:FEED_LENGTH]
    rolls = filter(None, (seen_by(seat, roll) for roll in latest))
    return mark_safe("".join(card(seat.campaign.slug, roll) for roll in rolls))
