from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.actions import languages
from characters.campaigns.access import gm_only
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.forms import LanguageForm
from characters.views.responses import empty_response


@gm_only
@require_POST
def set_language(request: HttpRequest, seat: Seat) -> HttpResponse:
    once(request, languages.set_language, seat, **LanguageForm(request.POST).read())
    return empty_response(request, seat)


@gm_only
@require_POST
def remove_language(request: HttpRequest, seat: Seat, language_id: str) -> HttpResponse:
    once(request, languages.remove_language, seat, language_id)
    return empty_response(request, seat)
