from typing import Any

from django import template

from characters.campaigns.models import Seat
from rolls.fragments.card_words import card_as_text
from rolls.visibility import find_roll
from rolls.visibility.feed import Gathering
from rolls.visibility.seen_cards import SeenCard

register = template.Library()


@register.inclusion_tag("rolls/_copy.html")
def copy_as_text(seat: Seat, roll_id: str, place: str) -> dict[str, Any]:
    """Buttons that copy a roll, and the group's card that it is on. `place` starts their ids."""
    roll, slug = find_roll(seat, roll_id), seat.campaign.slug
    [card] = Gathering(seat.campaign, [roll]).cards(seat, [roll])
    own = tuple(part for part in card.parts if any(side.id == roll_id for side in part))
    return {
        "place": place,
        "text": card_as_text(slug, SeenCard(own)),
        "of_group": card_as_text(slug, card) if len(card.parts) > 1 else "",
    }
