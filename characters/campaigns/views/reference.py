from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.campaigns.access import seated
from characters.campaigns.models import Seat
from skills.reference import reference_context


@require_safe
@seated
def campaign_rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = reference_context(seat.campaign.ruleset)
    return render(request, "campaigns/rules.html", {**context, "seat": seat})
