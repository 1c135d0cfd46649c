"""Listening, and stopping."""

import asyncio
import errno
import gc
import logging
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import Any, NoReturn

import uvicorn
from django.core.management import CommandError
from django.db import connection
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from config.lifespan import start_background_work, stop_background_work
from config.logs import one_line
from config.storage import live
from config.storage.faults import DATABASE_ERRORS, how_to_restore

logger = logging.getLogger(__name__)

GRACE_SECONDS = 0.6
HEADER_SECONDS = 30.0
# Longer than a proxy's (Caddy's is 120), or it could send a request just as we hang up.
KEEP_ALIVE_SECONDS = 150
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
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE_SECONDS):
                await super().shutdown(sockets)
        stop_background_work()
        _leave()


def _leave() -> NoReturn:
    """Threads still hold connections, so SQLite will not fold its journal in by itself."""
    if connection.vendor != "sqlite":
        os._exit(0)
    if not live.is_in_place():
        logger.error("The database file is gone. %s", how_to_restore())
        os._exit(1)
    try:
        with live.whole():
            os._exit(0)
    except DATABASE_ERRORS as error:
        logger.error(
            "The journal could not be folded into %s (%s). Keep the files beside it: "
            "they may hold the latest play, which the next start takes in.",
            live.file(),
            one_line(error),
        )
        os._exit(1)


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


def _catch_signals(server: Server) -> None:
    """uvicorn catches the first two only once it runs, which is after we have said "Ctrl-C"."""
    stops = [signal.SIGINT, signal.SIGTERM]
    # Closing the terminal is a way to stop too, except under nohup, which has that ignored.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        stops.append(signal.SIGHUP)
    for stop in stops:
        signal.signal(stop, server.handle_exit)


def run(listener: socket.socket, welcome: str) -> None:
    _allow_many_sockets()
    config = uvicorn.Config(
        "config.asgi:application",
        http=ImpatientProtocol,
        ws=ForgetfulProtocol,
        lifespan="off",  # `serve` has prepared the data folder, and `_leave` tidies it.
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=4096,  # Browsers only listen; their actions are POSTs.
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
    )
    config.load()
    _keep_pauses_short()
    server = Server(config)
    _catch_signals(server)
    start_background_work()
    print(welcome, flush=True)
    server.run([listener])
