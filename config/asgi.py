"""The ASGI application: Django's WSGI handler for pages, and Channels for sockets."""

# ruff: noqa: E402 (Models can be imported only once Django is set up.)

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.handlers.wsgi import WSGIHandler
from django.urls import re_path

from config import guards
from config.downloads import threaded
from config.guards import Message, Receive, Send
from config.lifespan import lifespan
from config.limits import counting_sockets
from rolls.live.routing import websocket_urlpatterns

_django = WSGIHandler()
_reads = threaded(_django, workers=4)
_writes = threaded(_django, workers=4)
# Checking a password is slow on purpose, and anyone can ask for it.
_sign_ins = threaded(_django, workers=1)


async def _pages(scope: Message, receive: Receive, send: Send) -> None:
    """Rolls are POSTs. They have threads of their own, so no page can hold them up."""
    posts = _sign_ins if scope["path"] == "/sign-in/" else _writes
    await (posts if scope["method"] == "POST" else _reads)(scope, receive, send)


_any_other_path: Any = guards.refuse_socket
_sockets = counting_sockets(URLRouter([*websocket_urlpatterns, re_path("", _any_other_path)]))
_signed_in_sockets = guards.closing_in_outages(AuthMiddlewareStack(_sockets))

application = ProtocolTypeRouter(
    {
        # WhiteNoise lists the static files as it loads, and they may only now be collected.
        "lifespan": lifespan(when_prepared=_django.load_middleware),
        "http": guards.whole_body(guards.own_cookies(guards.behind_https(_pages))),
        "websocket": guards.same_origin(guards.own_cookies(_signed_in_sockets)),
    }
)
