from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.actions import languages
from characters.campaigns.access import gm_only
from characters.campaigns.models import Campaign, Seat
from characters.fields import name_field, read
from characters.views.answers import answer_by_push


@gm_only
@require_POST
def set_language(request: HttpRequest, seat: Seat) -> HttpResponse:
    posted = request.POST
    name = read(name_field(), "Name", posted.get("name"))
    skill, kind = posted.get("skill", ""), posted.get("kind", "")
    met = "met" in posted
    return answer_by_push(
        request, seat, Campaign, lambda: languages.set_language(seat, skill, name, kind, met=met)
    )


@gm_only
@require_POST
def remove_language(request: HttpRequest, seat: Seat, language_id: str) -> HttpResponse:
    return answer_by_push(
        request, seat, Campaign, lambda: languages.remove_language(seat, language_id)
    )
