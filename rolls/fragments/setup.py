"""What the GM sets up between scenes."""

from typing import Any

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from characters.visibility import known_languages
from skills.catalogues import catalogue_of
from skills.rules.builds import offered

_CAST_FIELDS = ("campaign", "name", "retired", "finished", "shown", "on_stage")


def setup(seat: Seat) -> dict[str, Any]:
    """Everyone but the party, the campaign's languages, and the play session in progress."""
    catalogue, languages = catalogue_of(seat.campaign.ruleset), known_languages(seat)
    not_in_party = Q(retired=True) | Q(finished=False) | Q(owner=None)
    cast = seat.campaign.characters.filter(not_in_party).only(*_CAST_FIELDS)
    return {
        "campaign": seat.campaign,
        "cast": cast.order_by("retired", "name"),
        "play_session": seat.campaign.play_sessions.last(),
        "kinds": offered(catalogue.language_kinds),
        "lists": [
            (skill, [language for language in languages if language.skill == skill.key])
            for skill in offered(catalogue.skills)
            if skill.learns
        ],
    }


def render(seat: Seat) -> SafeString:
    return render_to_string("rolls/screen/_setup.html", setup(seat))
