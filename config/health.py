from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from config.models import SecretKey
from config.storage import live
from config.storage.faults import is_damage


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """For proxies and monitors. It is open to anyone, so it names no file or address."""
    problem = _problem()
    status = 503 if problem else 200
    return HttpResponse(f"{problem or 'ok'}\n", content_type="text/plain", status=status)


def _problem() -> str | None:
    if connection.vendor == "sqlite" and not live.is_in_place():
        return (
            "The database file was moved, emptied or deleted while Boxcars was running. "
            "Put it back, or stop Boxcars and restore a backup."
        )
    try:
        SecretKey.objects.exists()
    except DatabaseError as error:
        if is_damage(error):
            return "The database is damaged. Stop Boxcars, and restore a backup."
        return "The database is not answering. Run `boxcars verify` to see why."
    return None
