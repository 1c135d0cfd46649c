from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from characters.campaigns import actions, claims
from characters.campaigns.access import departures
from characters.campaigns.forms import CampaignForm
from characters.campaigns.models import Departure, Seat
from config.accounts.visitors import signed_in
from config.requests import posted
from skills.models import Ruleset

# For this long, the page says why a table has gone from its list.
DEPARTURE_SHOWN = timedelta(days=30)


@login_required
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = CampaignForm(posted(request), initial={"ruleset": Ruleset.objects.order_by("pk").first})
    if form.is_valid():
        return redirect(actions.create_campaign(user, **form.cleaned_data).campaign)
    seats = Seat.objects.of(user).select_related("campaign__ruleset").order_by("-pk")
    recent = departures(user).filter(at__gt=timezone.now() - DEPARTURE_SHOWN)
    latest = {each.seat.campaign_id: each for each in recent}.values()
    context = {
        "form": form,
        "seats": [seat for seat in seats if not seat.campaign.archived],
        "archived": [seat for seat in seats if seat.campaign.archived],
        "claims": claims.waiting().filter(user=user).select_related("seat__campaign"),
        "departures": [each for each in latest if each.reason != Departure.Reason.LEFT],
    }
    return render(request, "campaigns/home.html", context)
