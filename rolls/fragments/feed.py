"""The feed: cards, and the lines between them."""

from collections.abc import Iterable
from heapq import merge

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.campaigns.models import Seat
from characters.templatetags.remembered import remembered
from rolls.fragments.cards import drawn
from rolls.visibility.entries import SeenEntry
from rolls.visibility.feed import SeenCard, latest_cards
from rolls.visibility.feed_lines import latest_lines


def into_feed(slug: str, items: Iterable[SeenCard | SeenEntry]) -> str:
    """Tell the browser to put each in its place by time, or over its earlier self."""
    content = _drawn(slug, items)
    return content and format_html('<div hx-swap-oob="cards:#feed">{}</div>', content)


def feed(seat: Seat, character_id: str | None) -> SafeString:
    cards = latest_cards(seat, character_id)
    items: Iterable[SeenCard | SeenEntry] = merge(
        cards, latest_lines(seat, cards), key=_time_of, reverse=True
    )
    return _drawn(seat.campaign.slug, items)


def _time_of(item: SeenCard | SeenEntry) -> float:
    return (item.first if isinstance(item, SeenCard) else item).at.timestamp()


def _drawn(slug: str, items: Iterable[SeenCard | SeenEntry]) -> SafeString:
    draw = (
        drawn(slug, each) if isinstance(each, SeenCard) else _line(slug, each) for each in items
    )
    return mark_safe("".join(draw))


def _line(slug: str, entry: SeenEntry) -> SafeString:
    return remembered("notes/_line.html", slug=slug, entry=entry, at=f"{_time_of(entry):.6f}")
