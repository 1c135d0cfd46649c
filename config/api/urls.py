from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from config.api.refusals import for_status
from config.api.views import api


def handler400(request: HttpRequest, exception: Exception) -> HttpResponse:
    return for_status(400)


def handler404(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return for_status(404)


def handler500(request: HttpRequest) -> HttpResponse:
    return for_status(500)


urlpatterns = [
    # This shadows django-ninja's own 404, which would ask a POST for its CSRF token first.
    path("api/v1/", csrf_exempt(handler404)),
    path("api/v1/", api.urls),
]
