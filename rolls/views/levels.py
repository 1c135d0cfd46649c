"""The question that a change of level asks first, its answer, and rolling for health."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from characters.campaigns.access import seated
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.fields import number_field
from characters.levels import changes, progress
from characters.numbers import read_amount
from characters.systems import sheet_of
from characters.views.responses import sheet_response
from characters.visibility import open_character
from rolls.actions import levels
from rolls.forms import FacesForm
from rolls.play.hit_dice import hit_dice
from skills.rules.catalogue import HIGHEST_LEVEL


class LevelForm(FacesForm):
    level = number_field(1, HIGHEST_LEVEL)
    was = number_field(1, HIGHEST_LEVEL, label="Level")


@seated
@require_http_methods(["GET", "POST"])
def change_level(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    sheet = sheet_of(open_character(seat, character_id))
    if request.method == "POST":
        character = once(
            request, levels.change_level, seat, character_id, **LevelForm(request.POST).read()
        )
        return sheet_response(request, seat, character)
    was = sheet.character.level
    number, is_change = read_amount(request.GET.get("level", "+1"))
    level = was + number if is_change else number
    levels.check_level(seat, sheet, level)
    dice = hit_dice(sheet, range(was + 1, level + 1))
    context = {
        "campaign": seat.campaign,
        "sheet": sheet,
        "character": sheet.character,
        "level": level,
        "changes": {"lines": changes(sheet, level)},
        "owed": sheet.build.moved_to(level).owed(),
        "progress": progress(sheet),
        "hit_dice": dice,
        "has_dice": any(check.sides for check in dice.values()),
    }
    return render(request, "rolls/panels/_level.html", context)


@seated
@require_POST
def roll_health(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    faces = FacesForm(request.POST).read()["faces"]
    character = once(request, levels.roll_health, seat, character_id, faces)
    return sheet_response(request, seat, character)
