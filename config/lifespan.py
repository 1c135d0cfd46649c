"""What a process does around its serving."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from django.core.management import CommandError
from django.db import connection

from config import housekeeping
from config.guards import App, Message, Receive, Send
from config.prepare import data_folder, prepare
from config.storage import daily, live
from config.storage.locks import sole_server
from rolls.discord import background as discord
from rolls.live.hub import hub


def start_background_work() -> None:
    live.is_in_place()  # It notes which file is there now.
    housekeeping.start()
    daily.start()
    hub.start()
    discord.start()


def stop_background_work() -> None:
    discord.stop()


def lifespan(when_prepared: Callable[[], None]) -> App:
    """Under another ASGI server, this does what `serve` does before and after it serves."""

    async def answer(scope: Message, receive: Receive, send: Send) -> None:
        # Django refuses to query on the loop's thread. Nothing is being served, so it can wait.
        with ThreadPoolExecutor(1) as thread:
            stack = ExitStack()
            await receive()
            try:
                thread.submit(stack.enter_context, _serving()).result()
            except CommandError as error:
                return await send({"type": "lifespan.startup.failed", "message": str(error)})
            when_prepared()
            await send({"type": "lifespan.startup.complete"})
            await receive()
            thread.submit(stack.close).result()
            return await send({"type": "lifespan.shutdown.complete"})

    return answer


@contextmanager
def _serving() -> Iterator[None]:
    with data_folder(), sole_server():
        prepare()
        connection.close()
        start_background_work()
        yield
        stop_background_work()
        if connection.vendor == "sqlite":
            live.fold_journal()
