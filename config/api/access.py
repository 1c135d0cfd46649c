"""Whose token a request bears, and their seat at a table."""

from math import ceil

from django.http import Http404, HttpRequest
from ninja.security import HttpBearer

from characters.campaigns.access import departure_from, find_seat
from characters.campaigns.models import Seat
from config.accounts import tokens
from config.accounts.allowances import Allowance, turns
from config.accounts.models import Token, User
from config.api.refusals import Denied
from config.limits import count_write

WRONG_TOKENS, SECONDS_TO_FORGIVE = 20, 6


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        found = _checked(request, token.strip())
        tokens.note_use(found)
        if request.method != "GET":
            if found.read_only:
                raise Denied("read_only", "This token can only read. Make another to roll with.")
            if excess := count_write(found.user_id):
                wait, reason = excess
                raise Denied("too_often", reason, wait)
        return found.user


def _checked(request: HttpRequest, text: str) -> Token:
    """Each token has tries of its own, so a script with a dead one holds up no neighbour."""
    token, address = tokens.named_by(text), request.META.get("REMOTE_ADDR", "")
    tries = Allowance(f"token {address} {token and token.pk}", WRONG_TOKENS, SECONDS_TO_FORGIVE)
    if wait := ceil(turns.take(tries)):
        reason = f"Too many tokens from here were mistyped or revoked. Try again in {wait} s."
        raise Denied("too_often", reason, wait)
    if not (token and tokens.is_text_of(token, text)):
        raise Denied("bad_token", "That token is mistyped or revoked, or its account is shut.")
    turns.give_back(tries)
    return token


def owner(request: HttpRequest) -> User:
    user: User = request.auth  # type: ignore[attr-defined]
    return user


def seat_at(request: HttpRequest, slug: str) -> Seat:
    try:
        return find_seat(owner(request).pk, slug)
    except Http404:
        if departure := departure_from(owner(request), slug):
            raise Denied("seat_lost", f"{departure}.") from None
        raise
