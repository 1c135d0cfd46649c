"""Who may open a campaign's pages: 404 for an outsider, 403 for too little authority."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase

from characters.campaigns.models import Seat
from characters.campaigns.prepared import prepared
from skills.rules.refusal import Refusal

View = Callable[..., HttpResponseBase]


@prepared
def _seats(user_id: int, slug: str) -> QuerySet[Seat]:
    return Seat.objects.select_related("campaign__ruleset").filter(
        user=user_id, campaign__slug=slug
    )


def find_seat(user_id: int | None, slug: str) -> Seat:
    if user_id is None or not (seats := _seats(user_id, slug)):
        raise Http404
    return seats[0]


def require_gm(seat: Seat) -> None:
    if not seat.is_gm:
        raise PermissionDenied("Only the GM can do that.")


def seated(view: View) -> View:
    """Turn a URL's campaign slug into the visitor's seat at that table.

    Every change to a campaign is a POST that passes here, so this is what makes an archived one
    read-only.
    """

    @wraps(view)
    @login_required
    def with_seat(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        seat = find_seat(request.user.pk, slug)
        if seat.campaign.archived and request.method not in ("GET", "HEAD"):
            raise Refusal("This campaign is archived. A GM can reopen it on the People page.")
        return view(request, seat, **kwargs)

    return with_seat


def gm_only(view: View) -> View:
    @seated
    @wraps(view)
    def with_gm(request: HttpRequest, seat: Seat, **kwargs: Any) -> HttpResponseBase:
        require_gm(seat)
        return view(request, seat, **kwargs)

    return with_gm
