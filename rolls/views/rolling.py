"""What players post: rolls, answers to requests, and Skill Points."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from characters.campaigns.access import seated
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.views.responses import go_to, sheet_response
from characters.visibility import open_character
from rolls.actions import applying, creation, from_screen, points, requests, rolling
from rolls.forms import ApplyForm, AttemptForm, FacesForm, RandomCharacterForm, RollForm
from rolls.views.panels import targets
from rolls.views.responses import card_response
from rolls.visibility import find_roll, seen_by


@seated
@require_POST
def new_roll(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = RollForm(request.POST)
    attempt, character_id, item_id = form.attempt(), form.read()["character"], form.read()["saved"]
    if character_id and form.read()["from_screen"]:
        roll = once(request, from_screen.roll, seat, character_id, item_id, attempt)
    elif item_id:
        roll = once(request, rolling.roll_saved, seat, character_id, item_id, attempt)
    else:
        roll = once(request, rolling.roll, seat, character_id, attempt)
    return card_response(request, seat, roll)


@seated
@require_POST
def answer(request: HttpRequest, seat: Seat, answer_id: str) -> HttpResponse:
    own = AttemptForm(request.POST).attempt()
    roll = once(request, requests.answer_request, seat, answer_id, own)
    return card_response(request, seat, roll)


@seated
@require_POST
def spend(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    faces = FacesForm(request.POST).read()["faces"]
    roll = once(request, points.spend_point, seat, roll_id, faces)
    return card_response(request, seat, roll)


@seated
@require_POST
def keep(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    roll = once(request, points.keep, seat, roll_id)
    return card_response(request, seat, roll)


@seated
@require_http_methods(["GET", "POST"])
def apply(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    if request.method == "POST":
        form = ApplyForm(request.POST).read()
        target, does, half = form["target"], form["does"], form["half"]
        roll = once(request, applying.apply_roll, seat, roll_id, target, does, half=half)
        return card_response(request, seat, roll)
    seen = seen_by(seat, find_roll(seat, roll_id))
    present = targets(seat, seen.character_id if seen and seen.aim.is_attack else None)
    context = {"slug": seat.campaign.slug, "roll": seen, "targets": present}
    return render(request, "rolls/panels/_apply.html", context)


@seated
@require_POST
def roll_attributes(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    once(request, creation.roll_attributes, seat, character_id)
    return sheet_response(request, seat, open_character(seat, character_id))


@seated
@require_POST
def choose_the_rest(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    character = once(request, creation.choose_the_rest, seat, character_id)
    return sheet_response(request, seat, character)


@seated
@require_POST
def random_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = RandomCharacterForm(request.POST).read()["name"]
    character = once(request, creation.random_character, seat, name)
    return go_to(request, character.get_absolute_url())
