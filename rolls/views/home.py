"""The home page: a person's campaigns, what waits on them in each, and starting another."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from characters.campaigns import actions, claims
from characters.campaigns.access import departures
from characters.campaigns.forms import CampaignForm
from characters.campaigns.models import Departure, Seat
from config.accounts.models import User
from config.accounts.visitors import signed_in
from config.requests import posted
from rolls.fragments.home import Overview, overview
from rolls.fragments.page import fingerprint
from skills.models import Ruleset

# For this long, the page says why a table has gone from its list.
DEPARTURE_SHOWN = timedelta(days=30)


@login_required
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = CampaignForm(posted(request), initial={"ruleset": Ruleset.objects.order_by("pk").first})
    if form.is_valid():
        return redirect(actions.create_campaign(user, **form.cleaned_data).campaign)
    return render(request, "campaigns/home.html", _campaigns(user) | {"form": form})


@require_safe
def news(request: HttpRequest) -> HttpResponse:
    """Polled by the home page, which is sent its list and its title when they are out of date."""
    if not request.user.is_authenticated:
        # After a redirect, htmx would put the sign-in page in place of the list.
        return HttpResponseClientRefresh()
    context = _campaigns(signed_in(request))
    if request.GET.get("seen") == context["edition"]:
        return HttpResponse(status=204)
    return render(request, "campaigns/_home_news.html", context)


def _campaigns(user: User) -> dict[str, Any]:
    seats = Seat.objects.of(user).select_related("campaign__ruleset").order_by("-pk")
    recent = departures(user).filter(at__gt=timezone.now() - DEPARTURE_SHOWN)
    latest = {each.seat.campaign_id: each for each in recent}.values()
    listed = {
        "overviews": (overviews := [overview(s) for s in seats if not s.campaign.archived]),
        "claims": list(claims.waiting().filter(user=user).select_related("seat__campaign")),
        "departures": [each for each in latest if each.reason != Departure.Reason.LEFT],
    }
    listing = render_to_string("campaigns/_listing.html", listed)
    return {
        "listing": listing,
        "edition": fingerprint("home", listing),
        "lists_any": any(listed.values()),
        "has_campaign": bool(overviews),
        "waiting": sum(each.waiting for each in overviews),
        "archived": [Overview(seat) for seat in seats if seat.campaign.archived],
    }
