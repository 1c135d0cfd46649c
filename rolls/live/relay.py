"""How processes that share a PostgreSQL database hear of each other. On SQLite it does nothing."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Set
from contextlib import suppress
from typing import Any

from django.db import DatabaseError, connection

logger = logging.getLogger(__name__)

CHANNEL = "boxcars"
LISTENER_NAME = "boxcars relay"
# A listener holds the advisory lock (PRESENT, seat) for each seat that has a page open on it.
# PostgreSQL lets go of those when the process dies, which no table of our own would do.
PRESENT = 0x0B0CCA26
LOOK_SECONDS = 0.25
RETRY_SECONDS = 0.5

Seats = Set[tuple[int, int]]  # Pairs of a campaign's id and a seat's.
Wake = Callable[[int, bool], None]  # Takes a campaign's id, and whether to recheck its watchers.

_this_process = secrets.token_hex(4)


def tell_others(campaign_id: int, recheck: bool = False) -> None:
    # What was committed stays committed, and a heartbeat will find it.
    with suppress(DatabaseError):
        _ask("SELECT pg_notify(%s, %s)", CHANNEL, f"{campaign_id} {_this_process} {recheck:d}")


def seats_present() -> set[int]:
    locks = _ask(
        "SELECT objid FROM pg_locks JOIN pg_database ON pg_database.oid = database"
        " WHERE locktype = 'advisory' AND classid = %s AND datname = current_database()",
        PRESENT,
    )
    return set(locks)


def servers() -> int:
    """How many processes are serving this database."""
    listeners = _ask(
        "SELECT pid FROM pg_stat_activity"
        " WHERE application_name = %s AND datname = current_database()",
        LISTENER_NAME,
    )
    return len(listeners)


def start(wake: Wake, watching: Callable[[], Seats]) -> None:
    if connection.vendor == "postgresql":
        threading.Thread(target=_persist, args=(wake, watching), name="relay", daemon=True).start()


def _ask(sql: str, *parameters: Any) -> list[Any]:
    if connection.vendor != "postgresql":
        return []
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return [value for (value,) in cursor.fetchall()]


def _persist(wake: Wake, watching: Callable[[], Seats]) -> None:
    while True:
        try:
            with connection.wrap_database_errors:
                _listen(wake, watching)
        except Exception as error:
            if connection.connection:
                logger.warning("Lost PostgreSQL, and will keep trying: %r", error)
            connection.close()
            time.sleep(RETRY_SECONDS)


def _listen(wake: Wake, watching: Callable[[], Seats]) -> None:
    _ask("SELECT set_config('application_name', %s, false)", LISTENER_NAME)
    connection.connection.execute(f"LISTEN {CHANNEL}")
    # Starting from none, this wakes every watched campaign for whatever was missed.
    held: Seats = set()
    while True:
        wanted = watching()
        for _, seat in wanted - held:
            _ask("SELECT pg_advisory_lock_shared(%s, %s)", PRESENT, seat)
        for _, seat in held - wanted:
            _ask("SELECT pg_advisory_unlock_shared(%s, %s)", PRESENT, seat)
        for campaign_id in {campaign_id for campaign_id, _ in wanted ^ held}:
            tell_others(campaign_id)
            wake(campaign_id, True)
        held = wanted
        for notice in connection.connection.notifies(timeout=LOOK_SECONDS):
            campaign, process, *recheck = notice.payload.split()
            if process != _this_process:
                wake(int(campaign), recheck == ["1"])
