"""What can be done from a campaign's People page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.campaigns import actions
from characters.campaigns.access import gm_only, seated, seated_even_if_archived
from characters.campaigns.forms import CampaignNameForm
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from config.accounts.forms import NameForm
from config.accounts.visitors import signed_in
from config.requests import is_htmx, posted


@seated
def rename(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = NameForm(posted(request), initial={"name": seat.name})
    if form.is_valid():
        try:
            actions.rename_seat(seat, form.cleaned_data["name"])
        except actions.NameTaken as taken:
            form.add_error("name", str(taken))
        else:
            return _done(request, seat)
    return render(request, "campaigns/rename.html", {"seat": seat, "form": form})


@gm_only
def rename_campaign(request: HttpRequest, gm: Seat) -> HttpResponse:
    form = CampaignNameForm(posted(request), initial={"name": gm.campaign.name})
    if form.is_valid():
        actions.rename_campaign(gm, form.cleaned_data["name"])
        return _done(request, gm)
    return render(request, "campaigns/rename_campaign.html", {"seat": gm, "form": form})


@gm_only
@require_POST
def renew_invitation(request: HttpRequest, gm: Seat) -> HttpResponse:
    actions.renew_invitation(gm)
    return _done(request, gm)


@gm_only
@require_POST
def revoke_invitation(request: HttpRequest, gm: Seat) -> HttpResponse:
    actions.revoke_invitation(gm)
    return _done(request, gm)


@gm_only
@require_POST
def approve_claim(request: HttpRequest, gm: Seat, claim_id: int) -> HttpResponse:
    once(request, actions.approve_claim, gm, claim_id)
    return _done(request, gm)


@gm_only
@require_POST
def decline_claim(request: HttpRequest, gm: Seat, claim_id: int) -> HttpResponse:
    once(request, actions.decline_claim, gm, claim_id)
    return _done(request, gm)


@seated_even_if_archived
@require_POST
def cut_off(request: HttpRequest, gm: Seat, seat_id: int, user_id: int) -> HttpResponse:
    seat = actions.cut_off(gm, seat_id, user_id)
    messages.success(request, f"That device is cut off from the seat of {seat.name}.")
    return redirect("home") if user_id == request.user.pk else _done(request, gm)


@gm_only
@require_POST
def set_gm(request: HttpRequest, gm: Seat, seat_id: int, is_gm: bool) -> HttpResponse:
    seat = actions.set_gm(gm, seat_id, is_gm)
    messages.success(request, f"{seat.name} is now a {'GM' if is_gm else 'player'}.")
    return _done(request, gm)


@gm_only
@require_POST
def remove_player(request: HttpRequest, gm: Seat, seat_id: int) -> HttpResponse:
    seat = actions.remove_player(gm, seat_id)
    messages.success(request, f"{seat.name} has left the table. Their characters stay.")
    return redirect("home") if seat_id == gm.pk else _done(request, gm)


@seated_even_if_archived
def leave(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method != "POST":
        return render(request, "campaigns/leave.html", {"seat": seat})
    actions.leave(seat, signed_in(request))
    messages.success(request, f"You have left {seat.campaign}.")
    return redirect("home")


@seated_even_if_archived
@require_POST
def give_up_device(request: HttpRequest, seat: Seat) -> HttpResponse:
    actions.give_up_device(seat, signed_in(request))
    return redirect("home")


@gm_only
def archive(request: HttpRequest, gm: Seat) -> HttpResponse:
    if request.method != "POST":
        return render(request, "campaigns/archive.html", {"seat": gm})
    actions.archive(gm)
    return _done(request, gm)


@seated_even_if_archived
@require_POST
def reopen(request: HttpRequest, gm: Seat) -> HttpResponse:
    actions.reopen(gm)
    return _done(request, gm)


def _done(request: HttpRequest, seat: Seat) -> HttpResponse:
    if is_htmx(request):
        return HttpResponse(status=204)
    return redirect("people", seat.campaign.slug)
