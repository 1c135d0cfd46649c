"""The GM's voids and undos, and anyone's undo of their own slip."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_POST

from characters.campaigns.access import gm_only, seated
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.fragments import out_of_band
from characters.views.responses import sheet_response
from characters.visibility import open_character
from config.requests import is_htmx
from rolls.actions import corrections
from rolls.forms import ReasonForm
from rolls.history.moments import read_moment, write_moment
from rolls.history.words import Wording
from rolls.views.responses import card_response
from rolls.visibility.history import seen_entry


@gm_only
@require_POST
def void(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    reason = ReasonForm(request.POST).read()["reason"]
    roll = once(request, corrections.void, seat, roll_id, reason)
    return card_response(request, seat, roll)


@gm_only
@require_POST
def undo(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    reason = ReasonForm(request.POST).read()["reason"]
    once(request, corrections.undo, seat, number, reason)
    return HttpResponse(status=204) if is_htmx(request) else redirect("history", seat.campaign.slug)


@seated
@require_http_methods(["GET", "POST"])
def undo_slip(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    character = open_character(seat, character_id)
    if request.method == "POST":
        made_at = read_moment(request.POST.get("made_at", ""))
        entry = once(request, corrections.undo_slip, seat, character_id, made_at)
        response = sheet_response(request, seat, open_character(seat, character_id))
        if is_htmx(request):
            undoing = seen_entry(seat, entry, Wording(seat.campaign), only=character_id)
            said = render_to_string("rolls/_undone.html", {"entry": undoing})
            response.write(out_of_band("news", said))
        return response
    entries, wording = corrections.slips(seat, character), Wording(seat.campaign)
    slips = {write_moment(e.at): seen_entry(seat, e, wording, only=character.pk) for e in entries}
    context = {"slug": seat.campaign.slug, "character": character, "slips": slips}
    return render(request, "rolls/panels/_slips.html", context)
