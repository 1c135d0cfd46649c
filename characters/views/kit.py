"""The lists on a sheet. An edit responds with the sheet as it now is."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.actions import giving, items
from characters.campaigns.access import seated
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.forms import CountForm, GiveForm, ListForm, PlaceForm
from characters.kit import dialogs
from characters.systems import sheet_of
from characters.views.responses import sheet_response
from characters.visibility import open_character


@seated
@require_POST
def add_item(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    kind, typed = request.POST.get("kind", ""), request.POST.dict()
    character = once(request, items.add_item, seat, character_id, kind, typed)
    return sheet_response(request, seat, character)


@seated
@require_safe
def list_panel(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    context = {"slug": seat.campaign.slug, "character": open_character(seat, character_id)}
    return render(request, "characters/kit/_add.html", context)


@seated
@require_http_methods(["GET", "POST"])
def add_list(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    """A GET shows what a POST of the same fields would add."""
    sheet = sheet_of(open_character(seat, character_id))
    if request.method == "GET":
        form = ListForm(request.GET).read()
        context = dialogs.preview(sheet, form["kind"], form["text"])
        return render(request, "characters/kit/_preview.html", context)
    character = once(request, items.add_list, seat, character_id, **ListForm(request.POST).read())
    return sheet_response(request, seat, character)


@seated
@require_http_methods(["GET", "POST"])
def edit_item(request: HttpRequest, seat: Seat, character_id: str, item_id: str) -> HttpResponse:
    if request.method == "GET":
        sheet = sheet_of(open_character(seat, character_id))
        item = items.find_item(sheet, item_id)
        context: dict[str, Any] = dialogs.editor(sheet, item) | {
            "slug": seat.campaign.slug,
            "usual": items.with_known_numbers(sheet, item),
            "neighbours": items.neighbours_of(sheet, item),
            "receivers": giving.receivers(seat, sheet.character),
        }
        return render(request, "characters/kit/_item.html", context)
    if "known" in request.POST:
        character = once(request, items.take_known_numbers, seat, character_id, item_id)
    else:
        typed = dialogs.changed_in(request.POST.dict())
        character = once(request, items.edit_item, seat, character_id, item_id, typed)
    return sheet_response(request, seat, character)


@seated
@require_POST
def set_item_field(
    request: HttpRequest, seat: Seat, character_id: str, item_id: str, name: str
) -> HttpResponse:
    typed, was = request.POST.get("value"), request.POST.getlist("was")
    character = once(request, items.set_item_field, seat, character_id, item_id, name, typed, *was)
    return sheet_response(request, seat, character)


@seated
@require_POST
def count_item(request: HttpRequest, seat: Seat, character_id: str, item_id: str) -> HttpResponse:
    by = CountForm(request.POST).change()
    character = once(request, items.count_item, seat, character_id, item_id, by)
    return sheet_response(request, seat, character)


@seated
@require_POST
def move_item(request: HttpRequest, seat: Seat, character_id: str, item_id: str) -> HttpResponse:
    after = PlaceForm(request.POST).read()["after"]
    character = once(request, items.move_item, seat, character_id, item_id, after)
    return sheet_response(request, seat, character)


@seated
@require_POST
def give_item(request: HttpRequest, seat: Seat, character_id: str, item_id: str) -> HttpResponse:
    form = GiveForm(request.POST).read()
    character = once(request, giving.give_item, seat, character_id, item_id, **form)
    return sheet_response(request, seat, character)


@seated
@require_POST
def remove_item(request: HttpRequest, seat: Seat, character_id: str, item_id: str) -> HttpResponse:
    character = once(request, items.remove_item, seat, character_id, item_id)
    return sheet_response(request, seat, character)
