"""Listening, and stopping."""

import asyncio
import errno
import gc
import os
import socket
import sys
import threading
from contextlib import suppress
from typing import Any

import uvicorn
from django.core.management import CommandError
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from config import housekeeping
from rolls.live.hub import hub

GRACE_SECONDS = 0.6
HEADER_SECONDS = 30.0
OPEN_FILES = 10_240  # The most that macOS grants.


class ImpatientProtocol(HttpToolsProtocol):
    """uvicorn waits for ever for a request's headers, and a process has only so many sockets."""

    _hang_up: asyncio.TimerHandle

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._hang_up = self.loop.call_later(HEADER_SECONDS, transport.abort)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._hang_up.cancel()
        self._hang_up = self.loop.call_later(HEADER_SECONDS, self.transport.abort)

    def on_headers_complete(self) -> None:
        self._hang_up.cancel()
        super().on_headers_complete()


class ForgetfulProtocol(WebSocketsSansIOProtocol):
    """Compresses each frame by itself. A compressor that is kept costs every socket 45 kB."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.conn.available_extensions = [
            ServerPerMessageDeflateFactory(
                server_no_context_takeover=True,
                client_no_context_takeover=True,
                server_max_window_bits=13,
                compress_settings={"level": 3, "memLevel": 5},
            )
        ]


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # A sleeping phone never answers a goodbye, and a thread cannot be interrupted. Leaving
        # without them is safe: nobody has been shown anything that was not committed.
        deadline = threading.Timer(GRACE_SECONDS, os._exit, [0])
        deadline.daemon = True
        deadline.start()
        await super().shutdown(sockets)


def listen(port: int, lan: bool) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"{port} is not a port. Choose one from 1024 to 65535.")
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        problem = "is in use: is Boxcars already running?" if busy else "cannot be opened."
        raise CommandError(
            f"Port {port} {problem} Choose another with --port (or make run PORT=…)."
        ) from error
    # asyncio's own loop sets this only on sockets that it opened.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_sockets() -> None:
    """Many systems start a program with room for 256 or 1,024 files, sockets included."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        if 0 <= soft < most:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _keep_pauses_short() -> None:
    # A roll gives up the interpreter at each query, and waits this long to get it from an export.
    sys.setswitchinterval(0.001)
    # A full collection stops every table for as long as it takes to walk every socket's objects.
    gc.freeze()
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 200)


def run(listener: socket.socket) -> None:
    _allow_many_sockets()
    housekeeping.start()
    hub.start()
    config = uvicorn.Config(
        "config.asgi:application",
        http=ImpatientProtocol,
        ws=ForgetfulProtocol,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=4096,  # Browsers only listen; their actions are POSTs.
        timeout_keep_alive=75,  # Longer than a proxy's, so that the proxy closes first.
    )
    config.load()
    _keep_pauses_short()
    # uvicorn raises Ctrl-C again once it has stopped.
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])
