import asyncio
from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.exceptions import PermissionDenied
from django.http import Http404, QueryDict

from characters.campaigns.access import find_seat, require_gm
from characters.visibility import open_character
from rolls.fragments.page import Page
from rolls.live.hub import OUTDATED, UNWELCOME, Frame, Watcher, hub
from rolls.live.reader import HistoryReader


def _differs(query: QueryDict, **now: object) -> bool:
    """Whether the page says that it was drawn when one of these was otherwise."""
    return any(query.get(name, str(value)) != str(value) for name, value in now.items())


def _open_page(user_id: int | None, slug: str, query: QueryDict) -> Page:
    seat = find_seat(user_id, slug)
    if _differs(query, seat=seat.pk, gm=seat.is_gm):
        raise PermissionDenied
    if "screen" in query:
        require_gm(seat)
        return Page(seat, is_screen=True, is_editor="edit" in query)
    if "character" not in query:
        return Page(seat, is_elsewhere="elsewhere" in query)
    # PostgreSQL takes a NUL in a query for an error, not for a mismatch.
    if not (character_id := query.get("character", "")).isalnum():
        raise Http404
    return Page(seat, open_character(seat, character_id).pk, is_editor="edit" in query)


class PageConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A live page's socket. It only sends: every action is an ordinary POST."""

    watcher: Watcher | None = None

    async def connect(self) -> None:
        # Accepted first, since a browser is not told why a handshake failed.
        await self.accept()
        slug = self.scope["url_route"]["kwargs"]["slug"]
        query = QueryDict(self.scope["query_string"])
        try:
            page = await database_sync_to_async(_open_page)(self.scope["user"].pk, slug, query)
        except Http404, PermissionDenied:
            await self.close(UNWELCOME)
            return
        seat = page.seat
        if _differs(query, archived=seat.campaign.archived):
            await self.close(OUTDATED)
            return
        has = query.get("has", "").split(".")
        self.watcher = Watcher(page, self.scope["session"].session_key, has)
        self.sender = asyncio.create_task(self.send_frames(self.watcher.frames))
        hub.join(seat.campaign_id, self.watcher, lambda: HistoryReader(seat.campaign))

    async def send_frames(self, frames: asyncio.Queue[Frame]) -> None:
        # Either error means that the browser has gone, and `disconnect` is on its way.
        with suppress(OSError, RuntimeError):
            # A frame can be a whole page, so none is held while waiting for the next.
            while await self.send_frame(await frames.get()):
                pass

    async def send_frame(self, frame: Frame) -> bool:
        """Whether the socket is still open."""
        await (self.close(frame) if isinstance(frame, int) else self.send(frame))
        return not isinstance(frame, int)

    async def disconnect(self, code: Any) -> None:
        if self.watcher:
            self.sender.cancel()
            hub.leave(self.watcher.page.seat.campaign_id, self.watcher)
