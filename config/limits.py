"""How much of the server one person may use. Counted in memory, so by each process separately."""

from collections import Counter
from math import ceil

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from config.accounts.allowances import Allowance, turns
from config.guards import App, Message, Receive, Send
from config.middleware import refuse
from rolls.live.hub import TRY_LATER

MOST_SOCKETS = 5000


def count_write(user_id: int | str) -> tuple[int, str] | None:
    """Take one of an account's turns. With none left, return the seconds to wait, and why."""
    most = settings.WRITES_PER_MINUTE
    wait = most and ceil(turns.take(Allowance(f"writes {user_id}", most, 60 / most)))
    if not wait:
        return None
    return wait, f"That is over {most:,} rolls and changes a minute. Try again in {wait} s."


class PaceMiddleware(MiddlewareMixin):
    """Every roll and every other change is a POST. Someone not signed in can make few of them."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if not settings.WRITES_PER_MINUTE or request.method != "POST":
            return None
        try:
            user_id = request.session.get(SESSION_KEY)
        except OperationalError, InterfaceError:
            return None  # The view will meet the same outage, and explain it.
        if not (excess := user_id and count_write(user_id)):
            return None
        wait, reason = excess
        response = refuse(request, reason, status=429)
        response["Retry-After"] = wait
        return response


def counting_sockets(app: App) -> App:
    """By account, of which a seat has only so many. Goes inside Channels' authentication."""
    held: Counter[int] = Counter()

    def objection(user_id: int) -> str:
        if 0 < (most := settings.PAGES_PER_PERSON) <= held[user_id]:
            return f"You have {most} live pages open. Close one to use this."
        return "The server has too many live pages open." if held.total() >= MOST_SOCKETS else ""

    async def count(scope: Message, receive: Receive, send: Send) -> None:
        # A stranger is turned away further in, and must not take anyone's place meanwhile.
        if (user_id := scope["user"].pk) is None:
            return await app(scope, receive, send)
        if reason := objection(user_id):
            # Accepted first, since a browser is not told why a handshake failed.
            await receive()
            await send({"type": "websocket.accept"})
            return await send({"type": "websocket.close", "code": TRY_LATER, "reason": reason})
        held[user_id] += 1
        try:
            return await app(scope, receive, send)
        finally:
            held[user_id] -= 1

    return count
