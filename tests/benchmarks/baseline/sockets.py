"""Pushing with no reader, no queue and no consumer."""

import asyncio
from collections import defaultdict

_watchers = defaultdict(list)
_loop = None


async def watch(scope, receive, send):
    global _loop
    _loop = asyncio.get_running_loop()
    watchers = _watchers[scope["url_route"]["kwargs"]["slug"]]
    await receive()
    await send({"type": "websocket.accept"})
    watchers.append(send)
    try:
        await send({"type": "websocket.send", "text": "watching"})
        await receive()
    finally:
        watchers.remove(send)


def push(slug, html):
    """Called from the view's thread."""
    _loop.call_soon_threadsafe(_loop.create_task, _send(slug, html))


async def _send(slug, html):
    for send in _watchers[slug]:
        await send({"type": "websocket.send", "text": html})
