"""Making characters, and passing them around."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from characters.actions import creation, sheet
from characters.campaigns.access import gm_only, seated
from characters.campaigns.models import Seat
from characters.campaigns.repeats import carry_out
from characters.fields import number_field, read
from characters.models import LARGEST_NUMBER, Character
from characters.views.answers import answer_by_push, answer_with_sheet, go_to
from characters.visibility import open_character
from config.accounts.visitors import is_htmx


@seated
@require_http_methods(["GET", "POST"])
def new_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "GET":
        return render(request, "characters/_new.html", {"campaign": seat.campaign})
    name = request.POST.get("name", "")
    character = carry_out(request, seat, Character, lambda: creation.create_character(seat, name))
    return go_to(request, character.get_absolute_url())


@gm_only
@require_POST
def new_npc(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = request.POST.get("name", "")
    npc = carry_out(
        request, seat, Character, lambda: creation.create_character(seat, name, npc=True)
    )
    return HttpResponse(status=204) if is_htmx(request) else go_to(request, npc.get_absolute_url())


@gm_only
@require_POST
def duplicate(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    copy = carry_out(request, seat, Character, lambda: creation.duplicate_npc(seat, character_id))
    stay = is_htmx(request) and "open" not in request.POST
    return HttpResponse(status=204) if stay else go_to(request, copy.get_absolute_url())


@gm_only
@require_POST
def stage(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    name = "shown" if "shown" in request.POST else "on_stage"
    typed = request.POST.get(name)
    return answer_by_push(
        request, seat, Character, lambda: sheet.set_field(seat, character_id, name, typed)
    )


@seated
@require_http_methods(["GET", "POST"])
def pass_character(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    if request.method == "GET":
        character = open_character(seat, character_id)
        others = seat.campaign.seats.filter(user__isnull=False).exclude(pk=character.owner_id or 0)
        context = {"character": character, "others": others, "seat": seat}
        return render(request, "characters/_pass.html", context)
    ending = "end" in request.POST
    to = None if ending else read(number_field(1, LARGEST_NUMBER), "Player", request.POST.get("to"))
    for_good = "for_good" in request.POST
    return answer_with_sheet(
        request, seat, lambda: creation.pass_character(seat, character_id, to, for_good=for_good)
    )
