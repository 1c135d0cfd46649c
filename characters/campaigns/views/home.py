from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.campaigns import actions, claims
from characters.campaigns.forms import CampaignForm
from config.accounts.visitors import posted, signed_in
from skills.models import Ruleset


@login_required
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = CampaignForm(posted(request), initial={"ruleset": Ruleset.objects.order_by("pk").first})
    if form.is_valid():
        return redirect(actions.create_campaign(user, **form.cleaned_data).campaign)
    seats = user.seats.select_related("campaign__ruleset").order_by("-pk")
    context = {
        "form": form,
        "seats": [seat for seat in seats if not seat.campaign.archived],
        "archived": [seat for seat in seats if seat.campaign.archived],
        "claims": claims.waiting().filter(user=user).select_related("seat__campaign"),
    }
    return render(request, "campaigns/home.html", context)
