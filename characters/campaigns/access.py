"""Who may open a campaign's pages: 404 for an outsider, 403 for too little authority."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, render

from characters.campaigns.models import Departure, Seat
from config.accounts.models import User
from config.accounts.visitors import signed_in
from skills.rules.refusal import Refusal

View = Callable[..., HttpResponseBase]


class Archived(Refusal):
    def __init__(self) -> None:
        super().__init__("This campaign is archived. A GM can reopen it on the People page.")


def find_seat(user_id: int | None, slug: str) -> Seat:
    if user_id is None:
        raise Http404
    seats = Seat.objects.of(user_id).select_related("campaign__ruleset")
    return get_object_or_404(seats, campaign__slug=slug)


def departures(user: User) -> QuerySet[Departure]:
    """From the tables where they have no seat now, oldest first."""
    seated_at = Seat.objects.of(user).values("campaign")
    gone = Departure.objects.filter(user=user).exclude(seat__campaign__in=seated_at)
    return gone.select_related("seat__campaign")


def departure_from(user: User, slug: str) -> Departure | None:
    return departures(user).filter(seat__campaign__slug=slug).last()


def require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise PermissionDenied("Only the GM can do that.")


def seated_even_if_archived(view: View) -> View:
    """Turn a URL's campaign slug into the visitor's seat at that table."""

    @wraps(view)
    @login_required
    def with_seat(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        try:
            seat = find_seat(request.user.pk, slug)
        except Http404:
            if departure := departure_from(signed_in(request), slug):
                return render(request, "campaigns/gone.html", {"departure": departure}, status=403)
            raise
        return view(request, seat, **kwargs)

    return with_seat


def seated(view: View) -> View:
    """All play is a POST that passes here, so this is what makes an archived campaign read-only."""

    @seated_even_if_archived
    @wraps(view)
    def unless_archived(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponseBase:
        if seat.campaign.archived and request.method not in ("GET", "HEAD"):
            raise Archived
        return view(request, seat, **kwargs)

    return unless_archived


def gm_only(view: View) -> View:
    @seated
    @wraps(view)
    def with_gm(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponseBase:
        require_gm(seat)
        return view(request, seat, **kwargs)

    return with_gm
