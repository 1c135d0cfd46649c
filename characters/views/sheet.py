"""Edits to a sheet. Each responds with the sheet as it now is.

What a field or an item may hold depends on the sheet, so the action reads those under the lock.
"""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from characters.actions import creation, health, marks, sheet
from characters.campaigns.access import seated
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.forms import HealthForm, MoveForm, TongueForm
from characters.systems import sheet_of
from characters.views.responses import sheet_response
from characters.visibility import open_character
from skills.rules.refusal import Refusal


@seated
@require_POST
def set_field(request: HttpRequest, seat: Seat, character_id: str, name: str) -> HttpResponse:
    typed, was = request.POST.get("value"), request.POST.getlist("was")
    character = once(request, sheet.set_field, seat, character_id, name, typed, *was)
    return sheet_response(request, seat, character)


@seated
@require_safe
def stat_panel(request: HttpRequest, seat: Seat, character_id: str, key: str) -> HttpResponse:
    character = open_character(seat, character_id)
    if (row := sheet_of(character).stats.get(key)) is None:
        raise Refusal("These rules have no such stat. Reload the page to see the current list.")
    context = {"slug": seat.campaign.slug, "character": character, "row": row}
    return render(request, "characters/_stat.html", context)


@seated
@require_POST
def choose(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    move = MoveForm(request.POST).move()
    character = once(request, sheet.choose, seat, character_id, move)
    return sheet_response(request, seat, character)


@seated
@require_POST
def finish(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    ticked = MoveForm(request.POST).move().keys
    character = once(request, creation.finish, seat, character_id, ticked)
    return sheet_response(request, seat, character)


@seated
@require_POST
def change_health(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    form = HealthForm(request.POST).read()
    change = health.heal if form["heal"] else health.damage
    character = once(request, change, seat, character_id, form["amount"] or 1)
    return sheet_response(request, seat, character)


@seated
@require_POST
def add_native_tongue(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    form = TongueForm(request.POST).read()
    character = once(
        request, marks.add_native_tongue, seat, character_id, form["skill"], form["name"]
    )
    return sheet_response(request, seat, character)


@seated
@require_POST
def lift_mark(request: HttpRequest, seat: Seat, character_id: str, mark_id: str) -> HttpResponse:
    character = once(request, marks.lift_mark, seat, character_id, mark_id)
    return sheet_response(request, seat, character)
