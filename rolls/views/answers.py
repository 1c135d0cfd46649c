"""How a POST that rolls or rules is answered."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.campaigns.models import Seat
from characters.campaigns.repeats import carry_out
from config.accounts.visitors import is_htmx
from rolls import cards
from rolls.models import Roll
from rolls.visibility import seen_by


def answer_with_card(request: HttpRequest, seat: Seat, write: Callable[[], Roll]) -> HttpResponse:
    roll = carry_out(request, seat, Roll, write)
    if not is_htmx(request):
        return redirect("roll", seat.campaign.slug, roll.pk)
    seen = seen_by(seat, roll)
    return HttpResponse(cards.into_feed(cards.card(seat.campaign.slug, seen)) if seen else "")
