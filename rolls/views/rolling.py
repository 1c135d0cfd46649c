"""What players post: rolls, answers to requests, and Skill Points."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from characters.campaigns.access import seated
from characters.campaigns.models import Seat
from characters.campaigns.repeats import carry_out
from characters.models import NAME_LENGTH, Character
from characters.views.answers import answer_with_sheet, go_to
from rolls.actions import creation, points, requests, rolling
from rolls.forms import read_attempt, read_line
from rolls.views.answers import answer_with_card


@seated
@require_POST
def roll(request: HttpRequest, seat: Seat) -> HttpResponse:
    posted: QueryDict = request.POST
    # The GM's screen keeps a separate choice for NPCs, so that theirs is secret by default.
    if "npc_visibility" in posted:
        posted = posted.copy()
        posted.setlist("visibility", posted.getlist("npc_visibility"))
    character_id, attempt = posted.get("character"), read_attempt(posted)
    if item_id := request.POST.get("saved"):
        return answer_with_card(
            request, seat, lambda: rolling.roll_saved(seat, character_id or "", item_id, attempt)
        )
    return answer_with_card(request, seat, lambda: rolling.roll(seat, character_id, attempt))


@seated
@require_POST
def answer(request: HttpRequest, seat: Seat, answer_id: str) -> HttpResponse:
    own = read_attempt(request.POST)
    return answer_with_card(request, seat, lambda: requests.answer_request(seat, answer_id, own))


@seated
@require_POST
def spend(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    faces = read_attempt(request.POST).faces
    return answer_with_card(request, seat, lambda: points.spend_point(seat, roll_id, faces))


@seated
@require_POST
def keep(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    return answer_with_card(request, seat, lambda: points.keep(seat, roll_id))


@seated
@require_POST
def roll_attributes(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    def write() -> Character:
        creation.roll_attributes(seat, character_id)
        return seat.campaign.characters.get(pk=character_id)

    return answer_with_sheet(request, seat, write)


@seated
@require_POST
def choose_the_rest(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    return answer_with_sheet(request, seat, lambda: creation.choose_the_rest(seat, character_id))


@seated
@require_POST
def random_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = read_line(request.POST, "name", NAME_LENGTH)
    character = carry_out(request, seat, Character, lambda: creation.random_character(seat, name))
    return go_to(request, character.get_absolute_url())
