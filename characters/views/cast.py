"""Making characters, and passing them around."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from characters.actions import creation, staging
from characters.campaigns.access import gm_only, seated
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.forms import NameForm, PassForm, StageForm
from characters.views.responses import empty_response, go_to, sheet_response
from characters.visibility import open_character
from config.requests import is_htmx


@seated
@require_http_methods(["GET", "POST"])
def new_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "GET":
        own = seat.campaign.characters.played_by(seat).order_by("retired", "created_at")
        context = {"seat": seat, "campaign": seat.campaign, "characters": own}
        return render(request, "characters/_new.html", context)
    character = once(request, creation.create_character, seat, **NameForm(request.POST).read())
    return go_to(request, character.get_absolute_url())


@gm_only
@require_POST
def new_npc(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = NameForm(request.POST).read()["name"]
    npc = once(request, creation.create_character, seat, name, npc=True)
    return HttpResponse(status=204) if is_htmx(request) else redirect(npc)


@gm_only
@require_POST
def duplicate(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    copy = once(request, creation.duplicate_npc, seat, character_id)
    stay = is_htmx(request) and "open" not in request.POST
    return HttpResponse(status=204) if stay else go_to(request, copy.get_absolute_url())


@gm_only
@require_POST
def stage(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    form = StageForm(request.POST)
    (cell, to), ids = form.staging(), [character_id, *form.read()["also"]]
    once(request, staging.stage, seat, ids, cell, to=to)
    return empty_response(request, seat)


@seated
@require_http_methods(["GET", "POST"])
def pass_character(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    if request.method == "GET":
        character = open_character(seat, character_id)
        others = seat.campaign.seats.filter(user__isnull=False).exclude(pk=character.owner_id or 0)
        context = {"character": character, "others": others, "seat": seat}
        return render(request, "characters/_pass.html", context)
    form = PassForm(request.POST).read()
    to, for_good = form["to"], form["for_good"]
    character = once(request, creation.pass_character, seat, character_id, to, for_good=for_good)
    return sheet_response(request, seat, character)
