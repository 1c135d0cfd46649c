"""A campaign's People page: its seats, with their characters."""

import hashlib
from collections import defaultdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh

from characters.campaigns.access import seated
from characters.campaigns.claims import pending_claims
from characters.campaigns.models import Invitation, Seat
from characters.models import Character
from characters.visibility import may_open


@seated
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "campaigns/people.html", _people(seat))


@seated
def news(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Polled by the People page, which reloads when it is out of date."""
    current = request.GET.get("seen") == _people(seat)["edition"]
    return HttpResponse(status=204) if current else HttpResponseClientRefresh()


def _characters(seat: Seat) -> dict[int | None, list[tuple[Character, bool]]]:
    """The players' characters by owner, each with whether this seat may open it."""
    by_owner = defaultdict(list)
    owned = seat.campaign.characters.active().of_players()
    for character in owned.select_related("borrower").defer("notes", "gm_notes"):
        opens = may_open(seat, character)
        # The table meets a character once it is finished.
        if opens or character.finished:
            by_owner[character.owner_id].append((character, opens))
    return by_owner


def _people(seat: Seat) -> dict[str, Any]:
    campaign = seat.campaign
    seats = list(campaign.seats.prefetch_related("devices"))
    characters = _characters(seat)
    gms = [each for each in seats if each.is_gm and each.user_id]
    claims = pending_claims(campaign) if seat.is_gm else []
    invitation = Invitation.objects.open().filter(campaign=campaign).first() if seat.is_gm else None
    shown = (
        [(each.pk, each.name, each.is_gm, bool(each.user_id)) for each in seats],
        [list(each.sitters) for each in seats if seat.is_gm or each == seat],
        [
            (owner, each.pk, each.name, each.colour, each.finished, each.borrower_id)
            for owner, owned in characters.items()
            for each, _ in owned
        ],
        [claim.pk for claim in claims],
        invitation and invitation.expires,
        campaign.name,
        campaign.archived,
    )
    return {
        "seat": seat,
        "campaign": campaign,
        "seats": [(each, characters.get(each.pk, [])) for each in seats],
        "only_gm": gms[0] if len(gms) == 1 else None,
        "claims": claims,
        "invitation": invitation,
        "edition": hashlib.sha256(repr(shown).encode()).hexdigest()[:16],
    }
