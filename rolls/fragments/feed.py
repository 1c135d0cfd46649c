"""The feed of cards."""

from collections.abc import Iterable

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.campaigns.models import Seat
from rolls.fragments.cards import drawn
from rolls.visibility.feed import SeenCard, latest_cards


def into_feed(slug: str, cards: Iterable[SeenCard]) -> str:
    """Tell the browser to put each card in its place by time, or over its earlier self."""
    articles = _cards(slug, cards)
    return articles and format_html('<div hx-swap-oob="cards:#feed">{}</div>', articles)


def feed(seat: Seat, character_id: str | None) -> SafeString:
    return _cards(seat.campaign.slug, latest_cards(seat, character_id))


def _cards(slug: str, cards: Iterable[SeenCard]) -> SafeString:
    return mark_safe("".join(drawn(slug, each) for each in cards))
