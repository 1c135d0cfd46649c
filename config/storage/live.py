"""The installation's own SQLite file, from its making to its being set aside."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from config.sqlite import PATIENCE_SECONDS
from config.storage import files
from config.storage.faults import how_to_restore


def file() -> Path:
    return Path(connection.settings_dict["NAME"])


def exists() -> bool:
    """Ask before connecting: SQLite takes what is left of a lost database for a new one."""
    if files.has_content(file()):
        return True
    if file().exists():
        remains = f"The database {file()} is empty (0 bytes)"
    elif journal := files.journal_of(file()):
        remains = f"The database is missing, and only its journal {journal} is left"
    else:
        return False
    raise CommandError(f"{remains}. {how_to_restore()} To start afresh, delete that file.")


def create() -> None:
    file().touch(mode=0o600)
    # This writes the first page, so that a first start which is cut short leaves no empty file.
    with files.connect(file()) as database:
        database.execute("VACUUM")


def is_in_place() -> bool:
    """Whether the file is still the one that was there when this was first asked.

    Open connections go on reading a file that has been deleted or replaced.
    """
    try:
        return os.path.samestat(_first_seen(file()), file().stat()) and files.has_content(file())
    except OSError:
        return False


@cache
def _first_seen(file: Path) -> os.stat_result:
    return file.stat()


@contextmanager
def whole() -> Iterator[None]:
    """Fold the journal in and keep writers out, so that the one file holds everything."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    with files.connect(file()) as database:
        while time.monotonic() < deadline:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            database.execute("BEGIN IMMEDIATE")
            if not files.has_content(files.beside(file(), "-wal")):
                yield
                return
            # A checkpoint cannot run under the write lock, so a commit can slip in between the two.
            database.execute("ROLLBACK")
    raise sqlite3.OperationalError("another program is using the database")


def fold_journal() -> None:
    with whole():
        pass


def set_aside(kept: Path) -> None:
    """Moved, not copied: it may be damaged. A journal that cannot be folded in goes with it."""
    connection.close()
    if files.has_content(file()):
        with suppress(sqlite3.Error):
            fold_journal()
    for suffix in ("", *files.JOURNALS):
        if files.has_content(old := files.beside(file(), suffix)):
            old.replace(files.beside(kept, suffix))
    for suffix in files.COMPANIONS:
        files.beside(file(), suffix).unlink(missing_ok=True)
