"""What the GM sets up between scenes."""

from typing import Any

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from characters.models import Character, CharacterQuerySet
from characters.visibility import known_languages
from config.names import unnumbered
from skills.catalogues import catalogue_of
from skills.rules.builds import offered
from skills.rules.names import name_key

MOST_RETIRED = 100
_CAST_FIELDS = ("campaign", "name", "finished", "shown", "on_stage")


def _in_order(character: Character) -> tuple[str, int, str]:
    """Goblin 2 comes before Goblin 10."""
    return name_key(unnumbered(character.name)), len(character.name), character.name


def _retired(characters: CharacterQuerySet) -> dict[str, Any]:
    """Slain monsters are numbered, and would crowd out those whom the GM may want back."""
    retired = characters.filter(retired=True)
    ranked = retired.alias(unowned=Q(owner__isnull=True), numbered=Q(name__regex=r" [0-9]+$"))
    listed = list(ranked.order_by("unowned", "numbered", "-created_at")[:MOST_RETIRED])
    count = retired.count() if len(listed) == MOST_RETIRED else len(listed)
    return {"retired": listed, "retired_count": count, "unlisted": count - len(listed)}


def render(seat: Seat) -> SafeString:
    catalogue, languages = catalogue_of(seat.campaign.ruleset), known_languages(seat)
    characters = seat.campaign.characters.only(*_CAST_FIELDS)
    context = {
        "campaign": seat.campaign,
        "cast": sorted(
            characters.active().filter(Q(finished=False) | Q(owner=None)), key=_in_order
        ),
        **_retired(characters),
        "kinds": offered(catalogue.language_kinds),
        "lists": [
            (skill, [language for language in languages if language.skill == skill.key])
            for skill in offered(catalogue.skills)
            if skill.learns
        ],
    }
    return render_to_string("rolls/screen/_setup.html", context)
