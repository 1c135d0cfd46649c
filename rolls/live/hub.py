"""The in-process fan-out: one task for each campaign that anyone is watching."""

import asyncio
import logging
import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from django.db import InterfaceError, OperationalError, close_old_connections

from rolls.live import relay

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 15
FOLLOW_UP_SECONDS = 0.01  # Long enough for the cards and the POST's answer to have left.
LONGEST_BACKLOG = 100

# Close codes. The first sends the browser back to the table, and the second reloads its page.
# It reconnects after any other.
UNWELCOME, OUTDATED, FAULT, TRY_LATER = 4403, 4409, 1011, 1013

Frame = str | int  # Text to send, or a code to close with.


@dataclass(eq=False)
class Watcher:
    """One socket."""

    page: Any
    session_key: str
    has: Sequence[str] = ()  # Fingerprints of the fragments that came with the page.
    frames: asyncio.Queue[Frame] = field(default_factory=asyncio.Queue)
    # A hash of each fragment as last sent. Empty until the socket has been let in.
    sent: dict[str, int] = field(default_factory=dict)


Frames = Iterable[tuple[Watcher, Frame]]


class Reader(Protocol):
    """Says what each watcher is owed. Its methods run in a thread, one call at a time."""

    owed: set[str]  # Whatever `read` has left for `follow_up`.

    def read(self, watchers: Sequence[Watcher], heartbeat: bool, recheck: bool) -> Frames:
        """On a heartbeat or a recheck, it also looks for changes that leave no entry."""

    def follow_up(self, watchers: Sequence[Watcher]) -> Frames: ...


class _Channel:
    def __init__(self, reader: Reader, threads: ThreadPoolExecutor) -> None:
        self.watchers: list[Watcher] = []
        self.loop = asyncio.get_running_loop()
        self._woken = asyncio.Event()
        self._recheck = False
        self._reader, self._threads = reader, threads
        self.task = self.loop.create_task(self._run())

    def wake(self, recheck: bool = False) -> None:
        self._recheck |= recheck
        self._woken.set()

    async def _run(self) -> None:
        # Reading on a timer too picks up what a command in another terminal has written.
        next_beat, follow_up_at = self.loop.time() + HEARTBEAT_SECONDS, math.inf
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(min(next_beat, follow_up_at)):
                    await self._woken.wait()
            woken = self._woken.is_set()
            self._woken.clear()
            recheck, self._recheck = self._recheck, False
            if heartbeat := self.loop.time() >= next_beat:
                next_beat = self.loop.time() + HEARTBEAT_SECONDS
            if woken or heartbeat:
                await self._send(self._reader.read, heartbeat, recheck)
            if self.loop.time() >= follow_up_at:
                follow_up_at = math.inf
                await self._send(self._reader.follow_up)
            elif self._reader.owed:
                follow_up_at = min(follow_up_at, self.loop.time() + FOLLOW_UP_SECONDS)

    async def _send(self, read: Callable[..., Frames], *details: Any) -> None:
        watchers = list(self.watchers)

        def in_thread() -> list[tuple[Watcher, Frame]]:
            try:
                close_old_connections()
                return list(read(watchers, *details))
            except (OperationalError, InterfaceError) as error:
                logger.error("Could not read a campaign's history: %r", error)
            except Exception:
                logger.exception("Could not read a campaign's history")
            # Nothing is lost by closing: every connection begins with the whole page.
            return [(watcher, FAULT) for watcher in watchers]

        for watcher, frame in await self.loop.run_in_executor(self._threads, in_thread):
            self._deliver(watcher, frame)

    def _deliver(self, watcher: Watcher, frame: Frame) -> None:
        if watcher not in self.watchers:
            return
        if watcher.frames.qsize() >= LONGEST_BACKLOG:
            frame = TRY_LATER
        if isinstance(frame, int):
            self.watchers.remove(watcher)
            self.wake()
            while not watcher.frames.empty():
                watcher.frames.get_nowait()
        watcher.frames.put_nowait(frame)


class Hub:
    def __init__(self) -> None:
        self._channels: dict[int, _Channel] = {}
        self._threads = ThreadPoolExecutor(max_workers=2, thread_name_prefix="reader")

    def start(self) -> None:
        """Begin hearing from other processes."""
        relay.start(self._wake_here, self._watching)

    def wake(self, campaign_id: int) -> None:
        """Tell every process of a commit. Call it from the thread that made the commit."""
        self._wake_here(campaign_id)
        relay.tell_others(campaign_id)

    def recheck(self, campaign_id: int) -> None:
        """Like `wake`, for a change to who may watch or who is waiting, which leaves no entry."""
        self._wake_here(campaign_id, recheck=True)
        relay.tell_others(campaign_id, recheck=True)

    def _wake_here(self, campaign_id: int, recheck: bool = False) -> None:
        if channel := self._channels.get(campaign_id):
            # A commit may finish after the loop has closed, and is no less a commit.
            with suppress(RuntimeError):
                channel.loop.call_soon_threadsafe(channel.wake, recheck)

    def _watching(self) -> relay.Seats:
        # Copies, since the loop changes these while the relay's thread reads them.
        return {
            (campaign_id, watcher.page.seat.pk)
            for campaign_id, channel in self._channels.copy().items()
            for watcher in channel.watchers.copy()
        }

    def join(self, campaign_id: int, watcher: Watcher, new_reader: Callable[[], Reader]) -> None:
        if campaign_id not in self._channels:
            self._channels[campaign_id] = _Channel(new_reader(), self._threads)
        self._channels[campaign_id].watchers.append(watcher)
        # Its owner may have signed out since the handshake.
        self._wake_here(campaign_id, recheck=True)

    def leave(self, campaign_id: int, watcher: Watcher) -> None:
        channel = self._channels.get(campaign_id)
        if channel is None:
            return
        if watcher in channel.watchers:
            channel.watchers.remove(watcher)
        if channel.watchers:
            self._wake_here(campaign_id)
        else:
            self._channels.pop(campaign_id).task.cancel()


hub = Hub()
