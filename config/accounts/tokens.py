"""Tokens for the API. Only a hash is stored, so a token's text is shown just once."""

import re
import secrets
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from config.accounts.links import digest_of
from config.accounts.models import Token, User

MOST_TOKENS = 20
_TEXT = re.compile(r"boxcars_([0-9a-f]{16})_[0-9a-f]{48}")
_JUST_MADE = "new-token"


@transaction.atomic
def issue(user: User, name: str, *, read_only: bool = False) -> str:
    """Returns its text. A name is used once, so a form that is sent twice makes one token."""
    held = User.objects.select_for_update(no_key=True).get(pk=user.pk).tokens
    if held.filter(name=name).exists():
        raise ValidationError(
            f"You already have a token called “{name}”, and it cannot be shown again. "
            "Revoke it, or choose another name."
        )
    if held.count() >= MOST_TOKENS:
        raise ValidationError(
            f"An account can have {MOST_TOKENS} tokens. Revoke one on the Account page first."
        )
    token_id = secrets.token_hex(8)
    text = f"boxcars_{token_id}_{secrets.token_hex(24)}"
    held.create(id=token_id, digest=digest_of(text), name=name, read_only=read_only)
    return text


def named_by(text: str) -> Token | None:
    """The token that the text claims to be. `is_text_of` says whether it is."""
    usable = Token.objects.select_related("user").filter(user__is_active=True)
    parts = _TEXT.fullmatch(text)
    return usable.filter(pk=parts[1]).first() if parts else None


def is_text_of(token: Token, text: str) -> bool:
    return secrets.compare_digest(token.digest, digest_of(text))


def note_use(token: Token) -> None:
    """At the cost of one write an hour. A full disk is no reason to withhold an answer."""
    if not token.is_in_use:
        with suppress(OperationalError):
            Token.objects.filter(pk=token.pk).update(used=timezone.now())


def show_once(response: HttpResponse, text: str) -> HttpResponse:
    """Carry a new token over a redirect. The session would put its text in the database."""
    response.set_cookie(
        _JUST_MADE,
        text,
        max_age=300,
        path=reverse("account"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


def just_made(request: HttpRequest) -> str:
    text = request.COOKIES.get(_JUST_MADE, "")
    token = named_by(text)
    return text if token and token.user == request.user and is_text_of(token, text) else ""


def forget(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if _JUST_MADE in request.COOKIES:
        response.delete_cookie(_JUST_MADE, path=reverse("account"), samesite="Strict")
    return response
