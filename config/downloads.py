"""Streamed responses, made only as fast as they are read. A stalled reader holds no thread."""

import asyncio
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from a2wsgi import WSGIMiddleware
from django.db import close_old_connections
from django.http import StreamingHttpResponse
from whitenoise.middleware import WhiteNoiseFileResponse

from config.guards import App, Message, Receive, Send

PIECE_BYTES = 64 * 1024
PATIENCE_SECONDS = 60.0

# Downloads take turns on one thread, so that any number of them slow a table no more than one.
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="download")


def threaded(django: Any, workers: int) -> App:
    """Django's WSGI handler on threads of its own, none of which ever waits for a reader."""

    def hand_over_streams(environ: Message, start_response: Any) -> Iterable[bytes]:
        response: Iterable[bytes] = django(environ, start_response)
        is_static = isinstance(response, WhiteNoiseFileResponse)
        if is_static or not isinstance(response, StreamingHttpResponse):
            return response
        environ["asgi.scope"]["download"] = response
        return ()

    wsgi: Any = hand_over_streams
    pages: Any = WSGIMiddleware(wsgi, workers=workers, send_queue_size=0)

    async def serve(scope: Message, receive: Receive, send: Send) -> None:
        async def send_or_stream(message: Message) -> None:
            if message["type"] == "http.response.body" and "download" in scope:
                await _stream(scope.pop("download"), receive, send)
            else:
                await send(message)

        await pages(scope, receive, send_or_stream)

    return serve


async def _stream(response: StreamingHttpResponse, receive: Receive, send: Send) -> None:
    """One that is cut short lacks its last chunk, so the reader cannot take it for whole."""
    loop, chunks = asyncio.get_running_loop(), iter(response)
    gone = asyncio.create_task(_until_gone(receive))
    try:
        with suppress(TimeoutError):
            more = True
            while more and not gone.done():
                body = await loop.run_in_executor(_thread, _next_piece, chunks)
                more = bool(body)
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await send({"type": "http.response.body", "body": body, "more_body": more})
    finally:
        gone.cancel()
        _thread.submit(response.close)


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _next_piece(chunks: Iterator[bytes]) -> bytes:
    close_old_connections()
    piece = bytearray()
    for chunk in chunks:
        piece += chunk
        if len(piece) >= PIECE_BYTES:
            break
    return bytes(piece)
