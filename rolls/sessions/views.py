from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.campaigns.access import gm_only, seated
from characters.campaigns.models import Seat
from characters.campaigns.repeats import once
from characters.views.responses import empty_response
from rolls.models import Webhook
from rolls.sessions import actions
from rolls.sessions.forms import PlaySessionForm
from rolls.sessions.listing import EARLIER, sessions_to_choose
from rolls.sessions.markdown import as_markdown, table_markdown
from rolls.sessions.recap import Recap

LISTED = 6  # The sessions that are in view, around the one that is open.


@seated
@require_safe
def recap(request: HttpRequest, seat: Seat, session_id: str = "") -> HttpResponse:
    by_id = sessions_to_choose(seat)
    if session_id and session_id not in by_id:
        raise Http404
    sessions = list(by_id.values())
    context: dict[str, Any] = {
        "seat": seat,
        "is_recap": True,
        "may_change": seat.is_gm and not seat.campaign.archived,
        "current": next((each for each in sessions if each.pk != EARLIER), None),
    }
    if sessions:
        session = by_id.get(session_id, sessions[0])
        own, for_all = Recap(seat, session), table_markdown(seat.campaign, session)
        with_secrets = as_markdown(own)
        start = max(0, min(sessions.index(session) - LISTED // 2, len(sessions) - LISTED))
        context |= {
            "recap": own,
            "has_name": session.pk != EARLIER,
            "may_post": context["may_change"]
            and Webhook.objects.filter(pk=seat.campaign_id).exists(),
            "sessions": sessions,
            "near": sessions[start : start + LISTED],
            "markdown": for_all,
            "secret_markdown": with_secrets if with_secrets != for_all else "",
        }
    return render(request, "sessions/page.html", context)


@gm_only
@require_http_methods(["GET", "HEAD", "POST"])
def rename_session(request: HttpRequest, seat: Seat, session_id: str) -> HttpResponse:
    if request.method == "POST":
        name = PlaySessionForm(request.POST).read()["name"]
        once(request, actions.rename_session, seat, session_id, name)
        return empty_response(request, seat)
    session = get_object_or_404(seat.campaign.play_sessions, pk=session_id)
    return render(request, "sessions/_rename.html", {"seat": seat, "session": session})


@gm_only
@require_POST
def start_play_session(request: HttpRequest, seat: Seat) -> HttpResponse:
    name = PlaySessionForm(request.POST).read()["name"]
    once(request, actions.start_play_session, seat, name, after=request.POST.get("after"))
    return empty_response(request, seat)
