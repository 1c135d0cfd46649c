"""Who is behind a request."""

from typing import cast

from django.http import HttpRequest
from django.middleware.csrf import get_token

from config.accounts.actions import Visitor
from config.accounts.models import User


def signed_in(request: HttpRequest) -> User:
    """For views behind `login_required`."""
    return cast(User, request.user)


def visitor(request: HttpRequest) -> Visitor:
    # The CSRF secret tells browsers apart before they have a session, and signing in changes it.
    get_token(request)
    user = request.user if request.user.is_authenticated else None
    return Visitor(user, request.META["CSRF_COOKIE"])
