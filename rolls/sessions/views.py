from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.campaigns.access import gm_only
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.views.responses import empty_response
from rolls.sessions import actions
from rolls.sessions.forms import PlaySessionForm


@gm_only
@require_POST
def start_play_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = PlaySessionForm(request.POST).read()["name"]
    once(request, actions.start_play_session, seat, name, after=request.POST.get("after"))
    return empty_response(request, seat)
