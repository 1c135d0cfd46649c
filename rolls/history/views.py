from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from characters.campaigns.access import gm_only, seated
from characters.campaigns.models import Seat
from rolls.history.export import FORMATS
from rolls.history.filters import Filters
from rolls.history.pagination import turn_to
from rolls.history.posted_hashes import stands
from rolls.history.story import story
from rolls.history.verify import verify
from rolls.models import Visibility
from rolls.visibility import find_roll
from skills.rules.refusal import Refusal


@seated
@require_safe
def history(request: HttpRequest, seat: Seat) -> HttpResponse:
    filters, page = Filters(seat, request.GET), None
    if filters.is_valid():
        page = turn_to(filters.selection(), filters.sessions, request.GET)
    context = {"seat": seat, "filters": filters, "page": page, "audiences": Visibility.choices}
    return render(request, "history/timeline.html", context, status=200 if page else 400)


@seated
@require_safe
def roll(request: HttpRequest, seat: Seat, roll_id: str) -> HttpResponse:
    context = {"seat": seat} | story(seat, find_roll(seat, roll_id))
    return render(request, "history/roll.html", context)


@seated
@require_safe
def export(request: HttpRequest, seat: Seat, extension: str) -> StreamingHttpResponse:
    if extension not in FORMATS:
        raise Http404
    filters = Filters(seat, request.GET)
    if not filters.is_valid():
        raise Refusal(" ".join(filters.problems))
    content_type, write = FORMATS[extension]
    download = content_disposition_header(True, f"{seat.campaign.slug}-history.{extension}")
    headers = {"Content-Disposition": download}
    return StreamingHttpResponse(write(filters.selection()), content_type, headers=headers)


@gm_only
@require_safe
def check(request: HttpRequest, seat: Seat) -> HttpResponse:
    """A GET, which keeps a long check off the threads that serve rolls."""
    noted = request.GET.get("hash", "")
    context = {"seat": seat, "report": verify(seat.campaign, noted), "noted": noted}
    return render(request, "history/verify.html", context)


@seated
@require_safe
def check_hash(request: HttpRequest, seat: Seat) -> HttpResponse:
    noted = request.GET.get("hash", "").strip()
    context = {"seat": seat, "noted": noted, "stands": noted and stands(seat.campaign, noted)}
    return render(request, "history/hash.html", context)
