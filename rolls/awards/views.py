"""The Award dialog, its preview, and the award."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from characters.campaigns.access import gm_only
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.views.responses import empty_response
from rolls.awards.actions import give_award
from rolls.awards.forms import LONGEST_REASON, AwardForm
from rolls.awards.shares import share_out
from skills.catalogues import catalogue_of
from skills.rules.builds import offered
from skills.rules.refusal import Refusal


@gm_only
@require_http_methods(["GET", "POST"])
def award(request: HttpRequest, seat: Seat) -> HttpResponse:
    catalogue = catalogue_of(seat.campaign.ruleset)
    if request.method == "POST":
        once(request, give_award, seat, AwardForm(request.POST, catalogue).award())
        return empty_response(request, seat)
    if "preview" in request.GET:
        lines = _preview(seat, AwardForm(request.GET, catalogue))
        return render(request, "rolls/awards/_preview.html", {"lines": lines})
    context = {
        "slug": seat.campaign.slug,
        "counters": offered(catalogue.counters),
        "party": seat.campaign.characters.party().select_related("owner", "borrower"),
        "longest_reason": LONGEST_REASON,
    }
    return render(request, "rolls/awards/_dialog.html", context)


def _preview(seat: Seat, form: AwardForm) -> list[str]:
    try:
        return [str(shares) for shares in share_out(seat.campaign, form.award())]
    except Refusal as refusal:
        return [str(refusal)]
