"""What a view returns after an action: a fragment for a live page, and otherwise a redirect."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from characters import fragments
from characters.campaigns.models import Seat
from characters.models import Character
from characters.visibility import may_open
from config.requests import is_htmx


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def sheet_response(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    if not may_open(seat, character):
        return go_to(request, seat.campaign.get_absolute_url())
    if not is_htmx(request):
        return redirect(character)
    if "from_screen" in request.POST:
        return empty_response(request, seat)
    editor = reverse("edit-sheet", args=[seat.campaign.slug, character.pk])
    sheet = fragments.sheet(
        seat, character, to_edit=editor in request.headers.get("HX-Current-URL", "")
    )
    return HttpResponse(fragments.out_of_band("sheet", sheet))


def empty_response(request: HttpRequest, seat: Seat) -> HttpResponse:
    """For an action whose result is all in fragments that the socket brings."""
    return HttpResponse(status=204) if is_htmx(request) else redirect(seat.campaign)
