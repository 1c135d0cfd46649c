from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from config.models import SecretKey


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """Open to anyone, for proxies and monitors: whether the database can be read."""
    try:
        SecretKey.objects.exists()
    except DatabaseError:
        return HttpResponse("no database\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
