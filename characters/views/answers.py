"""How a POST from a live page is carried out and answered."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from characters import parts
from characters.campaigns.models import Seat
from characters.campaigns.repeats import M, carry_out
from characters.models import Character
from characters.visibility import may_open
from config.accounts.visitors import is_htmx


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def answer_with_sheet(
    request: HttpRequest, seat: Seat, write: Callable[[], Character]
) -> HttpResponse:
    character = carry_out(request, seat, Character, write)
    if not may_open(seat, character):
        return go_to(request, seat.campaign.get_absolute_url())
    if not is_htmx(request):
        return redirect(character)
    return HttpResponse(parts.out_of_band("sheet", parts.sheet(seat, character)))


def answer_by_push(
    request: HttpRequest, seat: Seat, model: type[M], write: Callable[[], M]
) -> HttpResponse:
    """For a write whose result is all in parts that the socket brings."""
    carry_out(request, seat, model, write)
    return HttpResponse(status=204) if is_htmx(request) else redirect(seat.campaign)
