"""What the GM decides about a roll."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.campaigns.access import gm_only
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.views.responses import empty_response
from rolls.actions import applying, rulings
from rolls.forms import ObserverForm, TargetForm, VerdictForm
from rolls.views.responses import card_response


@gm_only
@require_POST
def declare(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    form = VerdictForm(request.POST).read()
    roll = once(request, rulings.declare, seat, roll_id, form["outcome"], form["target"])
    return card_response(request, seat, roll)


@gm_only
@require_POST
def share_verdict(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    roll = once(request, rulings.share_verdict, seat, roll_id)
    return card_response(request, seat, roll)


@gm_only
@require_POST
def share_verdicts(request: HttpRequest, seat: Seat, request_id: str) -> HttpResponse:
    once(request, rulings.share_verdicts, seat, request_id)
    return empty_response(request, seat)


@gm_only
@require_POST
def apply_all(request: HttpRequest, seat: Seat, request_id: str) -> HttpResponse:
    roll = once(request, applying.apply_all, seat, request_id)
    return card_response(request, seat, roll)


@gm_only
@require_POST
def tie(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    target_id = TargetForm(request.POST).read()["target"]
    roll = once(request, rulings.tie, seat, roll_id, target_id)
    return card_response(request, seat, roll)


@gm_only
@require_POST
def name_observer(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    form = ObserverForm(request.POST).read()
    observer = form["target"], form["observer_skill"], form["observer_number"]
    roll = once(request, rulings.name_observer, seat, roll_id, *observer)
    return card_response(request, seat, roll)


@gm_only
@require_POST
def reveal(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    roll = once(request, rulings.reveal, seat, roll_id)
    return card_response(request, seat, roll)
