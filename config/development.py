"""The settings of `make dev`. Its debug pages show the server's insides to whoever meets one."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from config import settings
from config.settings import *  # noqa: F403

DEBUG = True
# With DEBUG, pages ask for static files by their plain names, which other commands would delete.
STATIC_ROOT = settings.DATA_DIR / "static-dev"
WHITENOISE_KEEP_ONLY_HASHED_FILES = False
MIDDLEWARE = ["config.development.excuse_debug_pages", *settings.MIDDLEWARE]

View = Callable[[HttpRequest], HttpResponse]


def excuse_debug_pages(get_response: View) -> View:
    """They have inline styles and scripts. Every other page keeps its content policy."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code in (404, 500):
            del response["Content-Security-Policy"]
        return response

    return middleware
