"""The pages behind an invitation, for people who have no seat yet."""

from functools import wraps

from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django_htmx.http import HttpResponseClientRefresh

from characters.campaigns import actions, claims
from characters.campaigns.access import View, departures
from characters.campaigns.forms import ClaimForm
from characters.campaigns.models import Invitation, Seat
from config.accounts.forms import NameForm
from config.accounts.models import User
from config.accounts.visitors import signed_in, visitor
from config.requests import is_htmx, posted


def invited(view: View) -> View:
    """Turn a URL's token into its invitation, and send those already seated to the table."""

    # Joining changes the CSRF token, so the same form sent again would fail that check.
    # It is made once we know that there is something to do.
    @wraps(view)
    @csrf_exempt
    def with_invitation(request: HttpRequest, token: str) -> HttpResponseBase:
        invitations = Invitation.objects.select_related("campaign__ruleset").filter(token=token)
        if request.user.is_authenticated:
            own = Seat.objects.of(request.user).filter(campaign__in=invitations.values("campaign"))
            if seat := own.first():
                return redirect(seat.campaign)
        if invitation := invitations.open().first():
            return csrf_protect(view)(request, invitation)
        return render(request, "campaigns/dead_invitation.html", status=404)

    return with_invitation


@invited
def join(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = NameForm(posted(request), initial={"name": getattr(request.user, "name", "")})
    namesake = departure = None
    if request.user.is_authenticated:
        departure = departures(request.user).filter(seat__campaign=invitation.campaign).last()
    if form.is_valid():
        try:
            seat = actions.join(invitation, visitor(request), form.cleaned_data["name"])
        except actions.NameTaken as taken:
            form.add_error("name", f"{taken} To join as someone else, add an initial.")
            namesake = taken.seat
        else:
            _admit(request, seat.user)
            return redirect(invitation.campaign)
    context = {
        "invitation": invitation,
        "gms": invitation.campaign.seats.filter(is_gm=True, user__isnull=False),
        "form": form,
        "departure": departure,
        "old_seat": namesake or (departure and departure.seat),
    }
    return render(request, "campaigns/join.html", context)


@invited
def come_back(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    form = ClaimForm(posted(request))
    if form.is_valid():
        claim = actions.claim_seat(invitation, visitor(request), form.cleaned_data["seat"])
        _admit(request, claim.user)
        return redirect("waiting", invitation.campaign.slug)
    context = {"invitation": invitation, "seats": invitation.campaign.seats.filter(is_gm=False)}
    return render(request, "campaigns/come_back.html", context)


@login_required
def waiting(request: HttpRequest, slug: str) -> HttpResponse:
    user = signed_in(request)
    # Read before the seat: the other way round, an approval in between would look like a no.
    claim = claims.waiting().filter(user=user, seat__campaign__slug=slug).first()
    if is_htmx(request):
        return HttpResponse(status=204) if claim else HttpResponseClientRefresh()
    if Seat.objects.of(user).filter(campaign__slug=slug).exists():
        return redirect("table", slug)
    return render(request, "campaigns/waiting.html", {"claim": claim})


def _admit(request: HttpRequest, user: User | None) -> None:
    # Signing in again would change the CSRF token under the person's other open tables.
    if not request.user.is_authenticated:
        login(request, user)
