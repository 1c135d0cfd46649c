from csp.constants import UNSAFE_INLINE
from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponse, HttpResponseBase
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


class ContentPolicyMiddleware(CSPMiddleware):
    """The admin's change list has an inline style. Nothing else is excused."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        match = request.resolver_match
        if match and match.app_name == "admin" and not report_only:
            parts.update = {"style-src": [UNSAFE_INLINE]}
        return parts
