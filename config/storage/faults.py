"""What has gone wrong with the data, and what the host can do about it, in one line."""

import sqlite3
import textwrap

from django.conf import settings
from django.db import DatabaseError, connection

from config.storage.files import backups_folder

DATABASE_ERRORS = (DatabaseError, sqlite3.Error)


class Damaged(DatabaseError):
    """A check of our own has failed."""


def sqlite_code(error: BaseException) -> str:
    """SQLite's name for the error, which Django may have wrapped."""
    return getattr(error.__cause__ or error, "sqlite_errorname", "")


def is_damage(error: BaseException) -> bool:
    unreadable = sqlite_code(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
    # Python finds this kind, and gives it no code.
    garbled = str(error).startswith("Could not decode to UTF-8")
    return unreadable or garbled or isinstance(error, Damaged)


def how_to_restore() -> str:
    return (
        "With the server stopped, run `boxcars restore FILE` on your latest backup "
        f"(Boxcars keeps its own in {backups_folder()})."
    )


def the_database() -> str:
    if connection.vendor == "postgresql":
        return f"the PostgreSQL database {connection.settings_dict['NAME']}"
    return f"the database in {settings.DATA_DIR}"


def explain(error: BaseException) -> str:
    reason = textwrap.shorten(str(error), 400)  # It may quote a whole row.
    if is_damage(error):
        return f"Cannot use {the_database()}: it is damaged ({reason}). {how_to_restore()}"
    if isinstance(error, DatabaseError) and connection.vendor == "postgresql":
        return f"Cannot use the database in DATABASE_URL ({reason})."
    return (
        f"Cannot use the data folder {settings.DATA_DIR} ({reason}). "
        "Put that right, or set BOXCARS_DATA to another folder."
    )
