import logging

from django.contrib import messages
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from config.api.refusals import in_json, is_for_api
from config.logs import one_line
from config.requests import is_htmx
from config.storage.faults import is_damage
from skills.rules.refusal import Refusal

logger = logging.getLogger(__name__)

# SQLite's names and PostgreSQL's code for a write that the disk would not take.
NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100")


def refuse(request: HttpRequest, reason: Refusal | str, status: int) -> HttpResponse:
    """In place for htmx, otherwise as a page."""
    template = "_refusal.html" if is_htmx(request) else "refusal.html"
    return render(request, template, {"refusal": reason}, status=status)


class PrivacyMiddleware(MiddlewareMixin):
    """No browser or proxy may store an answer, unless its view says for how long."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response


class PostOnlyMiddleware(MiddlewareMixin):
    """Lead on to a page from an address that takes only a POST.

    A browser opens one after a button has sent it to sign in, and from its own history.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_a_visit = request.method == "GET" and not (is_htmx(request) or is_for_api(request.path))
        if response.status_code != 405 or not is_a_visit:
            return response
        messages.info(
            request, "Nothing was done just now. If you pressed a button, press it again."
        )
        slug = request.resolver_match and request.resolver_match.kwargs.get("slug")
        return redirect("table", slug) if slug else redirect("home")


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refuse(request, error, status=422) if isinstance(error, Refusal) else None


class OutageMiddleware(MiddlewareMixin):
    """Say so when the database is full, damaged or away. Anything else is a fault in Boxcars."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (isinstance(error, OperationalError | InterfaceError) or is_damage(error)):
            return None
        cause = error.__cause__
        code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
        if code == "SQLITE_ERROR":
            return None
        logger.error("The database failed: %s", one_line(error))
        # Renewing the session on the way out would only fail again.
        request.session.accessed = False
        if code in NO_ROOM:
            reason = "That was not saved: the server's disk is full or failing. Tell the host."
        elif is_damage(error):
            reason = "The server's database is damaged. Ask the host to run “boxcars verify”."
        elif is_htmx(request):
            reason = "The database is not answering."  # The outbox asks again by itself.
        else:
            # The line may have broken just before a commit or just after it.
            reason = (
                "The database is not answering. See whether that was saved before trying again."
            )
        if is_for_api(request.path):
            return in_json("outage", reason)
        template = "_refusal.html" if is_htmx(request) else "outage.html"
        # Drawn without the request, whose user is in the database.
        return HttpResponse(render_to_string(template, {"refusal": reason}), status=503)


class SessionsMiddleware(SessionMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.session.is_empty():
            # Django would delete the cookie, which is all that a guest has. A restore may bring
            # its session back, and another tab may just have been given a new one in its place.
            return response
        try:
            return super().process_response(request, response)
        except SessionInterrupted as interrupted:
            # On a full disk a session cannot be renewed. That is no reason to withhold the page.
            failed_update = interrupted.__context__
            if failed_update and isinstance(failed_update.__context__, OperationalError):
                return response
            raise
