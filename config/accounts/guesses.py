"""Slow down the guessing of passwords, without letting a guesser lock anyone out."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from config.accounts.allowances import Allowance, turns
from config.accounts.models import User

KNOWN_BROWSER = "known-browser"


def remember_browser(response: HttpResponse, user: User) -> HttpResponse:
    """A browser that has been signed in as someone does not share their tries with strangers."""
    response.set_signed_cookie(
        KNOWN_BROWSER,
        user.username.encode().hex(),
        max_age=settings.SESSION_COOKIE_AGE,
        path=reverse("sign-in"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


def _allowances(request: HttpRequest, username: str) -> list[Allowance]:
    is_known = request.get_signed_cookie(KNOWN_BROWSER, None) == username.encode().hex()
    if is_known or request.user.get_username() == username:
        return [Allowance(f"known {username}", 10, 60)]
    address = request.META.get("REMOTE_ADDR", "")
    # The first comes back most slowly, so that guesses at one name from one address
    # can use up neither of the others.
    return [
        Allowance(f"pair {address} {username}", 10, 60),
        Allowance(f"name {username}", 30, 30),
        Allowance(f"address {address}", 100, 6),
    ]


@contextmanager
def guessing(request: HttpRequest, username: str) -> Iterator[None]:
    """Check a password inside this, and raise if it is wrong. A right one costs nothing."""
    allowances = _allowances(request, User.normalize_username(username))
    # Taken first, so that guesses sent together cannot all slip through.
    if wait := turns.take(*allowances):
        raise ValidationError(
            f"There have been too many wrong passwords. Try again in {ceil(wait)} s, "
            "or use a sign-in link."
        )
    yield
    turns.give_back(*allowances)
