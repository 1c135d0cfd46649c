"""Checks that a connection passes before Django sees it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http.request import split_domain_port, validate_host
from django.template.loader import render_to_string
from django.utils.crypto import salted_hmac

from config.api.refusals import for_status, is_for_api
from rolls.live.hub import FAULT

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

BODY_BYTES: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
BODY_SECONDS = 30.0


def own_cookies(app: App) -> App:
    """Mark the name of each cookie on its way out, and take the mark off on its way in.

    A browser sends a host's cookies to every port, and to whatever is served there next. The
    mark comes from the secret key, which a backup carries. The settings cannot name the cookies
    so, because they are read before the database that holds the key.

    Scripts set cookies with no mark, as release 0.1.0 did. A marked one takes the place of those.
    """

    async def rename(scope: Message, receive: Receive, send: Send) -> None:
        digest = salted_hmac("boxcars.cookies", "", algorithm="sha256").hexdigest()
        mark = f"boxcars-{digest[:8]}-".encode()
        jar = b";".join(value for name, value in scope["headers"] if name == b"cookie")
        cookies = [cookie.strip() for cookie in jar.split(b";")]
        # An unmarked message could never be deleted, and would be shown on every page.
        ours = [cookie for cookie in cookies if not cookie.startswith((b"boxcars-", b"messages="))]
        # Of two cookies with one name, Django reads the later.
        ours += [cookie.removeprefix(mark) for cookie in cookies if cookie.startswith(mark)]
        others = [header for header in scope["headers"] if header[0] != b"cookie"]

        async def send_marked(message: Message) -> None:
            if "headers" in message:
                message["headers"] = [
                    (name, mark + value.lstrip() if name.lower() == b"set-cookie" else value)
                    for name, value in message["headers"]
                ]
            await send(message)

        headers = [*others, (b"cookie", b"; ".join(ours))]
        await app({**scope, "headers": headers}, receive, send_marked)

    return rename


def whole_body(app: App) -> App:
    """Wait for all of a request here, where a half-sent one holds no thread."""

    async def buffer(scope: Message, receive: Receive, send: Send) -> None:
        body = bytearray()
        try:
            async with asyncio.timeout(BODY_SECONDS):
                more = True
                while more:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return None
                    # The excess is read and dropped: a browser that is cut off while it
                    # sends shows an error of its own, and not the answer.
                    if len(body) <= BODY_BYTES:
                        body += message.get("body", b"")
                    more = message.get("more_body", False)
        except TimeoutError:
            if len(body) <= BODY_BYTES:
                reason = "That took too long to arrive. Check your connection."
                return await _refuse(scope, send, HTTPStatus.REQUEST_TIMEOUT, reason)
        if len(body) > BODY_BYTES:
            reason = "That is over the limit of 5 MB. Send something smaller."
            return await _refuse(scope, send, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, reason)

        unread = [{"type": "http.request", "body": bytes(body), "more_body": False}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        # Django reads only as much as Content-Length says, and a chunked request has none.
        framing = (b"content-length", b"transfer-encoding")
        headers = [header for header in scope["headers"] if header[0] not in framing]
        headers.append((b"content-length", b"%d" % len(body)))
        return await app({**scope, "headers": headers}, replay, send)

    return buffer


def behind_https(app: App) -> App:
    """With an https address, a request came by HTTPS unless the proxy says that it did not.

    Not every tunnel says anything, and redirecting those would never end.
    """

    async def mark(scope: Message, receive: Receive, send: Send) -> None:
        if settings.SECURE_SSL_REDIRECT and (b"x-forwarded-proto", b"http") not in scope["headers"]:
            scope = {**scope, "scheme": "https"}
        await app(scope, receive, send)

    return mark


def closing_in_outages(app: App) -> App:
    """Close a socket that finds the database away. The browser will try again."""

    async def attempt(scope: Message, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        except OperationalError, InterfaceError:
            with suppress(OSError):
                await send({"type": "websocket.close", "code": FAULT})

    return attempt


def same_origin(app: App) -> App:
    """Refuse a socket opened by another site's page, even one on another port of this host."""

    async def check(scope: Message, receive: Receive, send: Send) -> None:
        headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
        host = headers.get(b"host", "")
        scheme = "https" if scope["scheme"] == "wss" else "http"
        ours = (f"{scheme}://{host}", *settings.CSRF_TRUSTED_ORIGINS)
        known_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
        await (app if known_host and headers.get(b"origin") in ours else refuse_socket)(
            scope, receive, send
        )

    return check


async def refuse_socket(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


async def _refuse(scope: Message, send: Send, status: HTTPStatus, reason: str) -> None:
    if is_for_api(scope["path"]):
        kind, body = b"application/json", for_status(status, reason).content
    else:
        is_htmx = (b"hx-request", b"true") in scope["headers"]
        page = render_to_string("_refusal.html" if is_htmx else "refusal.html", {"refusal": reason})
        kind, body = b"text/html; charset=utf-8", page.encode()
    headers = [(b"content-type", kind), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": body})
