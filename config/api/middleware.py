from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from config.api.refusals import for_status, is_for_api


class ApiMiddleware(MiddlewareMixin):
    """Keeps the API apart from the pages. It goes outside whatever reads a cookie."""

    def process_request(self, request: HttpRequest) -> None:
        if is_for_api(request.path):
            # Among the pages' addresses, django-ninja would be imported by every `reverse`.
            request.urlconf = "config.api.urls"
            request.COOKIES = {}

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """A wrong host name and a wrong method are refused where no handler can word it."""
        is_unworded = response.status_code in (400, 405) and not isinstance(response, JsonResponse)
        if not (is_unworded and is_for_api(request.path)):
            return response
        refusal = for_status(response.status_code)
        if allowed := response.get("Allow"):
            refusal["Allow"] = allowed
        return refusal
