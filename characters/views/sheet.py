"""Edits to a sheet. Each answers with the sheet as it now is."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.actions import creation, health, items, marks, sheet
from characters.campaigns.access import seated
from characters.campaigns.models import Seat
from characters.fields import MOST_HEALTH, feat_fields, name_field, number_field, read
from characters.models import LARGEST_NUMBER
from characters.views.answers import answer_with_sheet
from skills.rules.builds import Move


@seated
@require_POST
def set_field(request: HttpRequest, seat: Seat, character_id: str, name: str) -> HttpResponse:
    typed, was = request.POST.get("value"), request.POST.getlist("was")
    return answer_with_sheet(
        request, seat, lambda: sheet.set_field(seat, character_id, name, typed, *was)
    )


@seated
@require_POST
def choose(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    posted = request.POST
    move = Move(
        kind=posted.get("kind", ""),
        keys=tuple(posted.getlist("key")),
        rank=read(number_field(0, 99), "Rank", posted.get("rank", 0)),
        by=read(number_field(-1, 1), "Change", posted.get("by", 0)),
        level=read(number_field(0, 99), "Level", posted.get("level", 0)),
        skill=posted.get("skill", ""),
        **{
            name: read(field, name.title(), posted.get(name))
            for name, field in feat_fields().items()
        },
    )
    return answer_with_sheet(request, seat, lambda: sheet.choose(seat, character_id, move))


@seated
@require_POST
def finish(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    return answer_with_sheet(request, seat, lambda: creation.finish(seat, character_id))


@seated
@require_POST
def change_health(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    amount = read(number_field(1, MOST_HEALTH), "Amount", request.POST.get("amount") or 1)
    change = health.heal if "heal" in request.POST else health.damage
    return answer_with_sheet(request, seat, lambda: change(seat, character_id, amount))


@seated
@require_POST
def add_item(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    kind, typed = request.POST.get("kind", ""), request.POST.dict()
    return answer_with_sheet(request, seat, lambda: items.add_item(seat, character_id, kind, typed))


@seated
@require_POST
def set_item_field(
    request: HttpRequest, seat: Seat, character_id: str, item_id: str, name: str
) -> HttpResponse:
    typed, was = request.POST.get("value"), request.POST.getlist("was")
    return answer_with_sheet(
        request, seat, lambda: items.set_item_field(seat, character_id, item_id, name, typed, *was)
    )


@seated
@require_POST
def count_item(request: HttpRequest, seat: Seat, character_id: str, item_id: str) -> HttpResponse:
    by = read(number_field(-LARGEST_NUMBER, LARGEST_NUMBER), "Change", request.POST.get("by"))
    return answer_with_sheet(
        request, seat, lambda: items.count_item(seat, character_id, item_id, by)
    )


@seated
@require_POST
def remove_item(request: HttpRequest, seat: Seat, character_id: str, item_id: str) -> HttpResponse:
    return answer_with_sheet(request, seat, lambda: items.remove_item(seat, character_id, item_id))


@seated
@require_POST
def add_native_tongue(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    skill, name = (
        request.POST.get("skill", ""),
        read(name_field(), "Name", request.POST.get("name")),
    )
    return answer_with_sheet(
        request, seat, lambda: marks.add_native_tongue(seat, character_id, skill, name)
    )


@seated
@require_POST
def lift_mark(request: HttpRequest, seat: Seat, character_id: str, mark_id: str) -> HttpResponse:
    return answer_with_sheet(request, seat, lambda: marks.lift_mark(seat, character_id, mark_id))
