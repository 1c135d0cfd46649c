"""What the GM posts: rulings, requests, and changes to the whole table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from characters.campaigns.access import gm_only
from characters.campaigns.models import Campaign, Seat
from characters.campaigns.repeats import carry_out
from characters.views.answers import answer_by_push
from config.accounts.visitors import is_htmx
from rolls.actions import requests, rulings, table
from rolls.forms import read_attempt, read_line, read_outcome
from rolls.models import Entry, PlaySession, Request
from rolls.views.answers import answer_with_card

REASON_LENGTH = 200


@gm_only
@require_POST
def declare(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    outcome, target = read_outcome(request.POST), read_attempt(request.POST).target
    return answer_with_card(request, seat, lambda: rulings.declare(seat, roll_id, outcome, target))


@gm_only
@require_POST
def share_verdict(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    return answer_with_card(request, seat, lambda: rulings.share_verdict(seat, roll_id))


@gm_only
@require_POST
def tie(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    target = read_attempt(request.POST).target
    return answer_with_card(request, seat, lambda: rulings.tie(seat, roll_id, target))


@gm_only
@require_POST
def name_observer(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    chosen = read_attempt(request.POST)
    observer = (chosen.target, chosen.observer_skill, chosen.observer_number)
    return answer_with_card(request, seat, lambda: rulings.name_observer(seat, roll_id, *observer))


@gm_only
@require_POST
def reveal(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    return answer_with_card(request, seat, lambda: rulings.reveal(seat, roll_id))


@gm_only
@require_POST
def void(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    reason = read_line(request.POST, "reason", REASON_LENGTH)
    return answer_with_card(request, seat, lambda: rulings.void(seat, roll_id, reason))


@gm_only
@require_POST
def undo(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    reason = read_line(request.POST, "reason", REASON_LENGTH)
    carry_out(request, seat, Entry, lambda: rulings.undo(seat, number, reason))
    return (
        HttpResponseClientRefresh() if is_htmx(request) else redirect("history", seat.campaign.slug)
    )


@gm_only
@require_POST
def ask(request: HttpRequest, seat: Seat) -> HttpResponse:
    who, attempt = request.POST.getlist("who"), read_attempt(request.POST)
    roll_now = "now" in request.POST or bool(attempt.automatic)
    return answer_by_push(
        request, seat, Request, lambda: requests.ask(seat, who, attempt, roll_now=roll_now)
    )


@gm_only
@require_POST
def waive(request: HttpRequest, seat: Seat, answer_id: str) -> HttpResponse:
    return answer_by_push(request, seat, Request, lambda: requests.waive(seat, answer_id))


@gm_only
@require_POST
def share_verdicts(request: HttpRequest, seat: Seat, request_id: str) -> HttpResponse:
    return answer_by_push(request, seat, Request, lambda: rulings.share_verdicts(seat, request_id))


@gm_only
@require_POST
def close_request(request: HttpRequest, seat: Seat, request_id: str) -> HttpResponse:
    return answer_by_push(request, seat, Request, lambda: requests.close_request(seat, request_id))


@gm_only
@require_POST
def new_encounter(request: HttpRequest, seat: Seat) -> HttpResponse:
    return answer_by_push(request, seat, Entry, lambda: table.new_encounter(seat))


@gm_only
@require_POST
def rest(request: HttpRequest, seat: Seat) -> HttpResponse:
    return answer_by_push(request, seat, Entry, lambda: table.rest(seat))


@gm_only
@require_POST
def start_play_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = read_line(request.POST, "name", 80)
    after = request.POST.get("after")
    return answer_by_push(
        request, seat, PlaySession, lambda: table.start_play_session(seat, name, after)
    )


@gm_only
@require_POST
def allow_real_dice(request: HttpRequest, seat: Seat) -> HttpResponse:
    allowed = "allowed" in request.POST
    return answer_by_push(
        request, seat, Campaign, lambda: table.allow_real_dice(seat, allowed=allowed)
    )


@gm_only
@require_POST
def pin_skill(request: HttpRequest, seat: Seat) -> HttpResponse:
    key, pinned = request.POST.get("skill", ""), "pin" in request.POST
    return answer_by_push(
        request, seat, Campaign, lambda: table.pin_skill(seat, key, pinned=pinned)
    )
