"""One request to Discord, and what its answer means. Nothing here touches the database."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from http.client import HTTPException, HTTPMessage
from importlib.metadata import version
from ssl import SSLError
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

from django.conf import settings
from django.utils.encoding import iri_to_uri

from config.names import tidy_line
from rolls.discord.addresses import ID, Address

DISCORD = "https://discord.com"
TIMEOUT_SECONDS = 15.0
LONGEST_ANSWER = 256 * 1024
LONGEST_WAIT = 24 * 60 * 60.0

# Discord's own error codes.
_UNKNOWN_MESSAGE, _THREAD_IS_ARCHIVED, _NEEDS_A_THREAD = 10008, 50083, 220001
# An invalid body, and two filters. Other errors, such as a locked thread, meet every message.
_ABOUT_ONE_MESSAGE = (50035, 200000, 240000)


class Fate(Enum):
    SENT = auto()
    LIMITED = auto()
    REJECTED = auto()  # The fault lies in this one message.
    DELETED = auto()  # The message that was to be edited is no longer there.
    PUT_OFF = auto()  # The message that was to be edited is in an archived thread.
    GONE = auto()  # The webhook is no longer there.
    FAILED = auto()


@dataclass(frozen=True)
class Reply:
    fate: Fate
    trouble: str = ""  # For the GM to read.
    message_id: str = ""
    wait: float = 0  # The seconds that Discord wants before the next request.
    is_global: bool = False  # That goes for every webhook.


def send(address: Address, body: dict[str, Any], message_id: str = "") -> Reply:
    """Post a message, or edit the one with this id."""
    url = f"{settings.DISCORD_STAND_IN or DISCORD}/api/v10/webhooks"
    url += f"/{address.discord_id}/{address.token}"
    query = {"thread_id": address.thread_id} if address.thread_id else {}
    if message_id:
        url += f"/messages/{message_id}"
        body = {name: value for name, value in body.items() if name != "username"}
    else:
        query["wait"] = "true"  # Otherwise Discord gives no id, and may drop the message unsaid.
    request = Request(
        f"{url}?{urlencode(query)}".removesuffix("?"),
        # An edit that left this out would have its mentions read afresh.
        json.dumps(body | {"allowed_mentions": {"parse": []}}).encode(),
        {
            "Content-Type": "application/json",
            "User-Agent": f"DiscordBot ({iri_to_uri(settings.SITE_URL)}, {_version()}) Boxcars",
        },
        method="PATCH" if message_id else "POST",
    )
    try:
        with _opener(bool(settings.DISCORD_STAND_IN)).open(request, None, TIMEOUT_SECONDS) as got:
            status, headers, said = got.status, got.headers, _object(got.read(LONGEST_ANSWER))
    except (OSError, HTTPException) as error:
        return Reply(Fate.FAILED, _why_unanswered(error))
    is_put_off = message_id and said.get("code") == _THREAD_IS_ARCHIVED
    reply = Reply(Fate.PUT_OFF) if is_put_off else _meaning(status, said, address)
    is_global = said.get("global") is True or "X-RateLimit-Global" in headers
    return replace(reply, wait=_wait(status, headers, said), is_global=is_global)


@cache
def _version() -> str:
    return version("boxcars")


@cache
def _opener(is_for_loopback: bool) -> OpenerDirector:
    """It has no handler for redirects, so it follows none."""
    opener = OpenerDirector()
    for handler in [HTTPHandler()] if is_for_loopback else [ProxyHandler(), HTTPSHandler()]:
        opener.add_handler(handler)
    return opener


def _object(answer: bytes) -> dict[str, Any]:
    """An error page from a proxy on the way is not JSON."""
    with suppress(ValueError, RecursionError):
        if isinstance(said := json.loads(answer), dict):
            return said
    return {}


def _why_unanswered(error: Exception) -> str:
    """In words of our own, since an exception's may quote the address."""
    cause = getattr(error, "reason", error)
    if isinstance(cause, TimeoutError):
        return f"Discord did not answer within {TIMEOUT_SECONDS:g} seconds."
    if isinstance(cause, SSLError):
        return "The server could not make a secure connection to Discord. Tell the host."
    return "The server could not reach Discord. One of the two may be offline."


def _meaning(status: int, said: dict[str, Any], address: Address) -> Reply:
    code = said.get("code")
    if 200 <= status < 300:
        message_id = str(said.get("id"))
        return Reply(Fate.SENT, message_id=message_id if ID.fullmatch(message_id) else "")
    if status == 429:
        return Reply(Fate.LIMITED, "Discord has asked Boxcars to wait, for sending too much.")
    if code == _UNKNOWN_MESSAGE:
        return Reply(Fate.DELETED)
    if status in (401, 404):
        return Reply(Fate.GONE, "Discord does not know this webhook. It was deleted, or mistyped.")
    if code == _NEEDS_A_THREAD:
        return Reply(Fate.FAILED, "That channel is a forum, so the address must name a thread.")
    if 300 <= status < 400:
        return Reply(Fate.FAILED, f"The answer was a redirect ({status}), which is not followed.")
    words = tidy_line(str(said.get("message", "")).replace(address.token, "…").replace("\0", ""))
    words = words[:150].encode(errors="replace").decode()
    trouble = f"Discord answered with error {status}" + (f": “{words}”." if words else ".")
    return Reply(Fate.REJECTED if code in _ABOUT_ONE_MESSAGE else Fate.FAILED, trouble)


def _wait(status: int, headers: HTTPMessage, said: dict[str, Any]) -> float:
    """Discord's limits change, so its documentation says to go by its answers alone."""
    is_used_up = headers["X-RateLimit-Remaining"] == "0"
    until_reset = _seconds(headers["X-RateLimit-Reset-After"]) if is_used_up else 0
    asked = _seconds(said.get("retry_after")) or _seconds(headers["Retry-After"])
    return max(until_reset, asked) or (1 if status == 429 else 0)


def _seconds(told: Any) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        if math.isfinite(seconds := float(told)):
            return min(max(seconds, 0), LONGEST_WAIT)
    return 0
