"""SQLite files: made privately, put in place whole, and opened beside the main database.

Each is opened by its path. SQLite refuses the `file:` URI of a Windows network path.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from config.sqlite import PATIENCE_SECONDS

# Until it is folded in, a journal is part of its database: it holds commits, or undoes half of one.
JOURNALS = ("-wal", "-journal")
COMPANIONS = (*JOURNALS, "-shm")
DRAFT = ".draft"
PAGES_AT_A_TIME = 1000


def backups_folder() -> Path:
    """Where Boxcars keeps the backups that it makes unasked."""
    folder: Path = settings.DATA_DIR / "backups"
    return folder


def beside(file: Path, suffix: str) -> Path:
    return Path(f"{file}{suffix}")


def has_content(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def journal_of(file: Path) -> Path | None:
    journals = (beside(file, suffix) for suffix in JOURNALS)
    return next(filter(has_content, journals), None)


def is_sqlite(file: Path) -> bool:
    """Not for a database that this process has open: closing any handle drops all its locks."""
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return opened.read(16) == b"SQLite format 3\0"


def connect(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(file, timeout=PATIENCE_SECONDS, isolation_level=None))


def look_up(file: Path, query: str, *parameters: Any) -> Any:
    """The query's first value, or None if the file has none to give, for whatever reason."""
    with suppress(sqlite3.Error), connect(file) as database:
        for (value,) in database.execute(query, parameters):
            return value
    return None


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read. It is deleted unless it has been published."""
    descriptor, name = tempfile.mkstemp(prefix=".boxcars-", suffix=DRAFT, dir=folder)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        for suffix in ("", *COMPANIONS):
            beside(Path(name), suffix).unlink(missing_ok=True)


def publish(draft: Path, file: Path) -> None:
    """A crash leaves the old file or the new one, never half of either."""
    with draft.open("rb+") as opened:
        os.fsync(opened.fileno())
    draft.replace(file)


def copy_with_journal(file: Path, draft: Path) -> None:
    """Opening the draft folds the journal in. The original, perhaps read-only, is left as it is."""
    shutil.copyfile(file, draft)
    for suffix in JOURNALS:
        with suppress(FileNotFoundError):
            shutil.copyfile(beside(file.resolve(), suffix), beside(draft, suffix))


def snapshot(database: Path, draft: Path) -> None:
    """Copy a database as it stood at one moment, whoever is writing to it."""
    steps = count()

    def give_up_in_the_end(status: int, remaining: int, pages: int) -> None:
        if remaining and next(steps) > 5 * pages / PAGES_AT_A_TIME:
            raise TimeoutError

    try:
        # Without WAL, a commit waits for the step in hand. It also makes the copy start again.
        _copy(database, draft, pages=PAGES_AT_A_TIME, progress=give_up_in_the_end)
    except TimeoutError:
        _copy(database, draft)


def _copy(database: Path, draft: Path, **pace: Any) -> None:
    draft.write_bytes(b"")  # With no journal, a copy that was given up leaves no valid file.
    with connect(database) as source, connect(draft) as target:
        target.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        source.backup(target, **pace)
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
