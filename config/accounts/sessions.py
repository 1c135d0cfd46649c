"""How long a sign-in lasts."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

Handler = Callable[[HttpRequest], HttpResponse]

VOUCHED_FOR = timedelta(minutes=15)


class SessionStore(db.SessionStore):
    """A session lasts until it is deleted, because the server's clock may be wrong.

    `config.housekeeping` deletes the expired ones, once it has reason to trust the clock.
    """

    def load(self) -> dict[str, Any]:
        stored = self.model.objects.filter(pk=self.session_key).first()
        return self.decode(stored.session_data) if stored else super().load()


def vouch_for(request: HttpRequest) -> None:
    """Someone who came by the host's link may have forgotten their password."""
    request.session["vouched_until"] = (timezone.now() + VOUCHED_FOR).timestamp()


def is_vouched_for(request: HttpRequest) -> bool:
    return bool(request.session.get("vouched_until", 0) > timezone.now().timestamp())


def renew_daily(get_response: Handler) -> Handler:
    """Start a session's year afresh when it is used, at the cost of one write a day."""

    def renew(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Release 0.1.0 kept the date as text, so its cookies are all renewed on their first use.
        session, today = request.session, timezone.localdate().toordinal()
        if session.accessed and SESSION_KEY in session and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return renew
