import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_safe

from characters.campaigns.access import seated
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.files import arrival, printing
from characters.files.documents import write_character
from characters.files.losses import Losses
from characters.forms import ImportForm
from characters.ids import random_id
from characters.visibility import open_character
from skills.files.shapes import from_json, to_json
from skills.files.transfer import contents, download, faults_of
from skills.rules.refusal import Refusal


@seated
@require_safe
def export(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    character = open_character(seat, character_id)
    name = slugify(character.name, allow_unicode=True) or "character"
    return download(to_json(write_character(seat, character)), f"{name}.json", "application/json")


@seated
@require_safe
def print_sheet(request: HttpRequest, seat: Seat, character_id: str) -> HttpResponse:
    context = printing.filled(open_character(seat, character_id))
    return render(request, "files/print.html", {"seat": seat, **context})


@seated
@require_safe
def print_blank(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "files/print.html", {"seat": seat, **printing.blank(seat.campaign)})


@seated
@require_http_methods(["GET", "POST"])
def import_character(request: HttpRequest, seat: Seat) -> HttpResponse:
    faults, resent = [], ""
    if request.method == "POST":
        try:
            # A browser cannot offer a file again, so the page that asks about losses holds it.
            held = request.POST.get("document", "").encode()
            document = from_json(held or contents(request.FILES.get("file")))
            options = ImportForm(request.POST).read()
            return redirect(once(request, arrival.import_character, seat, document, **options))
        except Losses as losses:
            faults, resent = losses.faults, json.dumps(document)
        except Refusal as refusal:
            faults = faults_of(refusal)
    context = {
        "seat": seat,
        "players": arrival.possible_players(seat),
        "faults": faults,
        "resent": resent,
        "request_key": random_id(),
    }
    return render(request, "files/import.html", context, status=422 if faults else 200)
