"""The pieces of a page that show characters. A page, an answer and a push all render them here."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Any

from django.forms import model_to_dict
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from characters.models import Character
from characters.systems import sheet_of
from characters.visibility import glimpses, sheet_context
from skills.rules.catalogue import Catalogue


def out_of_band(fragment: str, content: SafeString) -> SafeString:
    """Tell the browser to make the element with this id hold this content."""
    return format_html('<div id="{}" hx-swap-oob="morph">{}</div>', fragment, content)


@dataclass(frozen=True)
class _Rendering:
    """Two are equal when every value that a sheet's templates can read is."""

    template: str
    values: str
    catalogue: Catalogue
    context: dict[str, Any] = field(compare=False)


@lru_cache(maxsize=16)
def _render(rendering: _Rendering) -> SafeString:
    return render_to_string(rendering.template, rendering.context)


def sheet(seat: Seat, character: Character, *, to_edit: bool = False) -> SafeString:
    """To play from, or to edit. A draft can only be edited."""
    part = ("editor" if to_edit else "sheet") if character.finished else "draft"
    whole = sheet_of(character)
    context = sheet_context(seat, whole)
    rows = (character, *context["marks"], *chain(*whole.items.values()))
    values = repr(
        (seat.campaign.slug, seat.is_gm, list(map(model_to_dict, rows)), [row.pk for row in rows])
    )
    return _render(_Rendering(f"characters/_{part}.html", values, whole.catalogue, context))


def party(seat: Seat) -> SafeString:
    return render_to_string("characters/_party.html", {"glimpses": glimpses(seat)})


def own_characters(seat: Seat, current_id: str | None) -> SafeString:
    others = seat.campaign.characters.active().played_by(seat).exclude(pk=current_id or "")
    return render_to_string("characters/_own.html", {"characters": others})
