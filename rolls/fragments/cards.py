"""A roll's card, and the feed of them."""

from dataclasses import replace
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.campaigns.models import Seat
from characters.templatetags.remembered import remembered
from rolls.visibility import latest_rolls
from rolls.visibility.redacted import Audience, SeenRoll


@lru_cache(maxsize=512)
def card(slug: str, roll: SeenRoll) -> SafeString:
    """Cached, since a roll's answer, its push and the next page load all want the same card."""
    # Audiences mostly differ only in their controls, so the rest is rendered once for them all.
    read_only = replace(
        roll, audience=Audience.TABLE, is_mine=False, points_left=None, to_apply=None
    )
    face = remembered("rolls/_card.html", slug=slug, roll=read_only, notes=tuple(roll.notes))
    controls = ""
    if roll.has_controls:
        controls = render_to_string("rolls/_controls.html", {"slug": slug, "roll": roll})
    classes = {"card": True, "void": roll.void_reason, "to-decide": roll.points_left is not None}
    return format_html(
        '<article id="roll-{}" class="{}" data-at="{}" data-place>{}{}</article>',
        roll.id,
        " ".join(name for name, applies in classes.items() if applies),
        f"{roll.rolled_at.timestamp():.6f}",
        face,
        controls,
    )


def into_feed(cards: SafeString) -> SafeString:
    """Tell the browser to put each card in its place by time, or over its earlier self."""
    return format_html('<div hx-swap-oob="cards:#feed">{}</div>', cards)


def feed(seat: Seat) -> SafeString:
    return mark_safe("".join(card(seat.campaign.slug, roll) for roll in latest_rolls(seat)))
