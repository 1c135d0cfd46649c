"""How Boxcars processes keep out of each other's way. A process that dies lets go of its locks."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from rolls.live import relay

PREPARING = 0x0B0CCA25  # Any number that nothing else uses as an advisory lock.


@contextmanager
def preparing() -> Iterator[None]:
    """Wait for whoever else is preparing this folder or this database."""
    with FileLock(settings.DATA_DIR / "preparing.lock"):
        if connection.vendor != "postgresql":
            yield
            return
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [PREPARING])
        try:
            yield
        finally:
            with suppress(DatabaseError), connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [PREPARING])


@contextmanager
def sole_server() -> Iterator[None]:
    """A second server on one SQLite file would not hear of the first one's rolls."""
    if connection.vendor == "postgresql":
        yield
        return
    try:
        held = FileLock(settings.DATA_DIR / "serving.lock").acquire(blocking=False)
    except Timeout:
        raise CommandError(
            f"Boxcars is already running on {settings.DATA_DIR}. Stop it first."
        ) from None
    with held:
        yield


@contextmanager
def no_server() -> Iterator[None]:
    if relay.servers():
        raise CommandError("Boxcars is running on that database. Stop every process first.")
    with sole_server():
        yield
