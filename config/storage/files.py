"""SQLite files: made privately, put in place whole, and opened beside the main database."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from rolls.models import Entry


def is_boxcars_database(file: Path) -> bool:
    """Takes no lock and leaves no trace, whoever's the file is. A damaged one raises an error."""
    with file.open("rb") as opened:
        if opened.read(16) != b"SQLite format 3\0":
            return False
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)) as database:
        tables = database.execute("SELECT name FROM sqlite_master").fetchall()
    return (Entry._meta.db_table,) in tables


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It is deleted unless it has been published."""
    descriptor, name = tempfile.mkstemp(prefix=".boxcars-", suffix=".draft", dir=folder)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def publish(draft: Path, file: Path) -> None:
    """A crash leaves the old file or the new one, never half of either."""
    with draft.open("rb+") as opened:
        os.fsync(opened.fileno())
    draft.replace(file)


def snapshot(database: Path, draft: Path) -> None:
    """Copy a database as it stood at one moment, whoever is writing to it."""
    with (
        closing(sqlite3.connect(database, timeout=20)) as source,
        closing(sqlite3.connect(draft)) as target,
    ):
        # Without WAL, commits wait for this copy. So it does not wait for the disk.
        target.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        # In one step, since a copy in several starts again after every commit.
        source.backup(target)
        # A copy of a WAL database would otherwise grow companions whenever it is opened.
        target.execute("PRAGMA journal_mode=DELETE")


@contextmanager
def opened(draft: Path) -> Iterator[BaseDatabaseWrapper]:
    """A Django connection to a draft, which `publish` will sync."""
    options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
    given = {"ENGINE": "django.db.backends.sqlite3", "NAME": draft, "OPTIONS": options}
    alias = draft.name
    database = ConnectionHandler({"default": {}, alias: given})[alias]
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]
