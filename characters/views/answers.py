"""How a POST from a live page is carried out and answered."""

import hashlib
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from characters import parts
from characters.campaigns.models import Seat
from characters.campaigns.writes import M, once
from characters.fields import number_field, read
from characters.models import Character
from characters.visibility import may_open
from config.accounts.visitors import is_htmx
from skills.rules.refusal import Refusal


def carry_out(request: HttpRequest, seat: Seat, model: type[M], write: Callable[[], M]) -> M:
    do_by = read(number_field(0, 10**15, required=False), "Do-By", request.headers.get("Do-By"))
    return once(seat, _key(request), model, write, do_by)


def _key(request: HttpRequest) -> str:
    """A page that comes back from the browser's cache sends its old key with new contents."""
    if not (key := request.POST.get("request_key", "")):
        return ""
    if len(key) > 64 or not key.isprintable():
        raise Refusal("That request's key is not valid. Reload the page.")
    fields = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
    digest = hashlib.blake2s(repr((request.path, fields)).encode(), digest_size=16)
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            digest.update(upload.read())
            upload.seek(0)
    return digest.hexdigest()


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
