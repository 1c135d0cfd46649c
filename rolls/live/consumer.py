import asyncio
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import Http404, QueryDict

from characters.campaigns.access import find_seat
from rolls.live.hub import HEARTBEAT_SECONDS, UNWELCOME, Frame, Watcher, hub
from rolls.live.reader import HistoryReader
from rolls.pages import Page


class PageConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A live page's socket. It only sends: every action is an ordinary POST."""

    watcher: Watcher | None = None

    async def connect(self) -> None:
        # Accepted first, since a browser is not told why a handshake failed.
        await self.accept()
        slug = self.scope["url_route"]["kwargs"]["slug"]
        try:
            seat = await database_sync_to_async(find_seat)(self.scope["user"].pk, slug)
        except Http404:
            await self.close(UNWELCOME)
            return
        query = QueryDict(self.scope["query_string"])
        page = Page(seat, query.get("character"), is_screen="screen" in query)
        if page.is_screen and not seat.is_gm:
            await self.close(UNWELCOME)
            return
        self.watcher = Watcher(page, self.scope["session"].session_key)
        self.sender = asyncio.create_task(self.send_frames(self.watcher.frames))
        hub.join(seat.campaign_id, self.watcher, lambda: HistoryReader(seat.campaign))

    async def send_frames(self, frames: asyncio.Queue[Frame]) -> None:
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    frame = await frames.get()
            except TimeoutError:
                frame = " "  # Scripts cannot see pings, and need to know silence from a dead line.
            try:
                await (self.close(frame) if isinstance(frame, int) else self.send(frame))
            except OSError:
                return  # The browser has gone, and `disconnect` is on its way.
            if isinstance(frame, int):
                return

    async def disconnect(self, code: Any) -> None:
        if self.watcher:
            self.sender.cancel()
            hub.leave(self.watcher.page.seat.campaign_id, self.watcher)
