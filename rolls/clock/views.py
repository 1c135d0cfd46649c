"""The clock's dialog, and what its buttons post."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from characters.campaigns.access import gm_only
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.fields import name_field, number_field
from characters.forms import ActionForm, key_field
from characters.views.responses import empty_response
from rolls.clock import actions
from rolls.clock.offers import offers
from rolls.clock.turns import LAST_TURN, TURNS_IN_AN_HOUR
from rolls.fragments.clock import reading

LONGEST_TIMER = 9_999


class PassForm(ActionForm):
    by = number_field(-TURNS_IN_AN_HOUR, TURNS_IN_AN_HOUR, label="Turns")


class TurnForm(ActionForm):
    turn = number_field(0, LAST_TURN)


class TimerForm(ActionForm):
    name = name_field(40)
    turns = number_field(1, LONGEST_TIMER)


class RemovalForm(ActionForm):
    timer = key_field("Timer")


@gm_only
@require_http_methods(["GET", "POST"])
def clock(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "POST":
        once(request, actions.set_clock, seat, **TurnForm(request.POST).read())
        return empty_response(request, seat)
    context = reading(seat) | {"offers": offers(seat.campaign), "hour": TURNS_IN_AN_HOUR}
    return render(request, "rolls/clock/_dialog.html", context)


@gm_only
@require_POST
def pass_turns(request: HttpRequest, seat: Seat) -> HttpResponse:
    once(request, actions.pass_turns, seat, **PassForm(request.POST).read())
    return empty_response(request, seat)


@gm_only
@require_POST
def start_timer(request: HttpRequest, seat: Seat) -> HttpResponse:
    once(request, actions.start_timer, seat, **TimerForm(request.POST).read())
    return empty_response(request, seat)


@gm_only
@require_POST
def remove_timer(request: HttpRequest, seat: Seat) -> HttpResponse:
    once(request, actions.remove_timer, seat, RemovalForm(request.POST).read()["timer"])
    return empty_response(request, seat)
