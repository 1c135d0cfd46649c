from collections.abc import Callable
from datetime import timedelta

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

Handler = Callable[[HttpRequest], HttpResponse]

VOUCHED_FOR = timedelta(minutes=15)


def vouch_for(request: HttpRequest) -> None:
    """Someone who came by the host's link may have forgotten their password."""
    request.session["vouched_until"] = (timezone.now() + VOUCHED_FOR).timestamp()


def is_vouched_for(request: HttpRequest) -> bool:
    return bool(request.session.get("vouched_until", 0) > timezone.now().timestamp())


def renew_daily(get_response: Handler) -> Handler:
    """Start a session's year afresh when it is used, at the cost of one write a day."""

    def renew(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, timezone.localdate().isoformat()
        if session.accessed and SESSION_KEY in session and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return renew
