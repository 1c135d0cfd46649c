"""The GM's requests for rolls, and changes to the whole table."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.campaigns.access import gm_only
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.views.responses import empty_response
from rolls.actions import requests, table
from rolls.forms import AskForm, PinForm


@gm_only
@require_POST
def ask(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = AskForm(request.POST)
    attempt, who = form.attempt(), form.read()["who"]
    roll_now = form.read()["now"] or bool(attempt.gm.automatic)
    once(request, requests.ask, seat, who, attempt, reason=form.read()["reason"], roll_now=roll_now)
    return empty_response(request, seat)


@gm_only
@require_POST
def waive(request: HttpRequest, seat: Seat, answer_id: str) -> HttpResponse:
    once(request, requests.waive, seat, answer_id)
    return empty_response(request, seat)


@gm_only
@require_POST
def close_request(request: HttpRequest, seat: Seat, request_id: str) -> HttpResponse:
    once(request, requests.close_request, seat, request_id)
    return empty_response(request, seat)


@gm_only
@require_POST
def new_encounter(request: HttpRequest, seat: Seat) -> HttpResponse:
    once(request, table.new_encounter, seat)
    return empty_response(request, seat)


@gm_only
@require_POST
def rest(request: HttpRequest, seat: Seat) -> HttpResponse:
    once(request, table.rest, seat)
    return empty_response(request, seat)


@gm_only
@require_POST
def allow_real_dice(request: HttpRequest, seat: Seat) -> HttpResponse:
    once(request, table.allow_real_dice, seat, allowed="allowed" in request.POST)
    return empty_response(request, seat)


@gm_only
@require_POST
def pin_skill(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = PinForm(request.POST).read()
    once(request, table.pin_skill, seat, form["skill"], pinned=form["pin"])
    return empty_response(request, seat)
