"""The thread that keeps the courier at work, in one process of however many there are."""

import logging
import threading

from django.db import DatabaseError, InterfaceError, connection

from rolls.discord.courier import Courier
from rolls.models import Webhook

logger = logging.getLogger(__name__)

# A roll does not wake the thread. That would cost it time just as its card is being pushed.
LOOK_SECONDS = 0.5
IDLE_SECONDS = 5.0  # With no webhook at all, or while another process sends.
GRACE_SECONDS = 2.0
_SENDER = 0x0B0CCA28  # Any number that nothing else uses as an advisory lock.

_woken, _stopping = threading.Event(), threading.Event()
_threads: list[threading.Thread] = []


def start() -> None:
    _stopping.clear()
    _threads.append(threading.Thread(target=_keep_sending, name="discord", daemon=True))
    _threads[-1].start()


def wake() -> None:
    _woken.set()


def stop() -> None:
    """Give the requests that are on their way a moment, so that a restart does not repeat them."""
    _stopping.set()
    wake()
    while _threads:
        _threads.pop().join(GRACE_SECONDS + 1)


def _keep_sending() -> None:
    courier, is_sender, pause = Courier(on_reply=wake), False, 0.0
    while True:
        _woken.wait(pause)
        _woken.clear()
        was_sender, is_last, pause = is_sender, _stopping.is_set(), IDLE_SECONDS
        try:
            if is_last:
                courier.finish(GRACE_SECONDS)
            elif Webhook.objects.exists() and (is_sender := is_sender or _take_the_lead()):
                pause = 0 if courier.look() else LOOK_SECONDS
        except Exception as error:
            if not isinstance(error, DatabaseError | InterfaceError):
                logger.exception("Could not post to Discord")
            elif was_sender:
                logger.warning("Posts to Discord must wait for the database: %r", error)
            is_sender = False
            # Connecting to SQLite again would make an empty database, if its file had been moved.
            if connection.vendor == "postgresql":
                connection.close()
        if is_last:
            return connection.close()


def _take_the_lead() -> bool:
    """PostgreSQL frees the lock when its holder's connection ends, so no clock has to be trusted.

    SQLite is only ever served by one process.
    """
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [_SENDER])
        [is_taken] = cursor.fetchone()
    return bool(is_taken)
