"""The pieces of a page that show characters. A page, an answer and a push all draw them here."""

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from characters.models import Character
from characters.visibility import glimpses, sheet_context


def out_of_band(part: str, content: SafeString) -> SafeString:
    """Tell the browser to make the element with this id hold this content."""
    return format_html('<div id="{}" hx-swap-oob="morph">{}</div>', part, content)


def sheet(seat: Seat, character: Character) -> SafeString:
    template = "characters/_sheet.html" if character.finished else "characters/_draft.html"
    return render_to_string(template, sheet_context(seat, character))


def party(seat: Seat) -> SafeString:
    return render_to_string("characters/_party.html", {"glimpses": glimpses(seat)})


def own_characters(seat: Seat, current_id: str | None) -> SafeString:
    characters = seat.campaign.characters.played_by(seat)
    context = {"campaign": seat.campaign, "characters": characters, "current_id": current_id}
    return render_to_string("characters/_own.html", context)
