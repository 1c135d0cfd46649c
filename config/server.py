"""Listening, and stopping."""

import errno
import os
import socket
import threading
from contextlib import suppress

import uvicorn
from django.core.management import CommandError

GRACE_SECONDS = 0.6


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


def run(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "config.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=4096,  # Browsers only listen; their actions are POSTs.
        timeout_keep_alive=75,  # Longer than a proxy's, so that the proxy closes first.
    )
    # uvicorn raises Ctrl-C again once it has stopped.
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])
