"""What `serve` runs: Django's WSGI handler for pages, and Channels for sockets."""

from typing import Any

from a2wsgi import WSGIMiddleware
from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.handlers.wsgi import WSGIHandler
from django.urls import re_path

from config.guards import Message, Receive, Send, refuse_socket, same_origin, whole_body
from rolls.live.routing import websocket_urlpatterns

_django: Any = WSGIHandler()
# With no limit on the send queue, a thread never waits for a slow reader.
_reads: Any = WSGIMiddleware(_django, workers=4, send_queue_size=0)
_writes: Any = WSGIMiddleware(_django, workers=4, send_queue_size=0)


async def _pages(scope: Message, receive: Receive, send: Send) -> None:
    """Rolls are POSTs. They have threads of their own, so no download can hold them up."""
    await (_writes if scope["method"] == "POST" else _reads)(scope, receive, send)


_any_other_path: Any = refuse_socket
_sockets = URLRouter([*websocket_urlpatterns, re_path("", _any_other_path)])

application = ProtocolTypeRouter(
    {"http": whole_body(_pages), "websocket": same_origin(AuthMiddlewareStack(_sockets))}
)
