"""What a view returns after an action that rolls or rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.campaigns.models import Seat
from config.requests import is_htmx
from rolls.fragments.feed import into_feed
from rolls.models import Roll
from rolls.visibility.feed import Gathering


def card_response(request: HttpRequest, seat: Seat, roll: Roll) -> HttpResponse:
    if not is_htmx(request):
        return redirect("roll", seat.campaign.slug, roll.pk)
    seen = Gathering(seat.campaign, [roll]).cards(seat, [roll])
    return HttpResponse(into_feed(seat.campaign.slug, seen))
