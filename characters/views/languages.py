from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.actions import languages
from characters.campaigns.access import gm_only
from characters.campaigns.models import Seat
from characters.fields import name_field, read


@gm_only
@require_POST
def set_language(request: HttpRequest, seat: Seat) -> HttpResponse:
    posted = request.POST
    name = read(name_field(), "Name", posted.get("name"))
    skill, kind = posted.get("skill", ""), posted.get("kind", "")
    languages.set_language(seat, skill, name, kind, met="met" in posted)
    return HttpResponse(status=204)


@gm_only
@require_POST
def remove_language(request: HttpRequest, seat: Seat, language_id: str) -> HttpResponse:
    languages.remove_language(seat, language_id)
    return HttpResponse(status=204)
