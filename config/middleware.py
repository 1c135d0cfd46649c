from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from skills.rules.refusal import Refusal


class RefusalMiddleware(MiddlewareMixin):
    """Answer a refused action with its reason: in place for htmx, otherwise as a page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        template = "_refusal.html" if getattr(request, "htmx", False) else "refusal.html"
        return render(request, template, {"refusal": error}, status=422)
