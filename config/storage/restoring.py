"""Put a backup in place of an installation. Nothing is touched until a copy has passed checks."""

import shutil
import sqlite3
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone

from config.logs import one_line
from config.storage import files, locks
from config.storage.backups import back_up, kept_file
from config.storage.copying import replace_rows
from config.storage.schema import Schema
from rolls.history.chain import link
from rolls.models import Entry


def restore(file: Path) -> Path | None:
    """Returns where the installation that was replaced is kept, if there was one."""
    live = connections[DEFAULT_DB_ALIAS]
    with locks.no_server(), locks.preparing(), files.draft_in(settings.DATA_DIR) as draft:
        shutil.copyfile(file, draft)
        with files.opened(draft) as copy:
            _check_and_migrate(copy, file)
            kept = kept_file(f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}")
            if live.vendor == "postgresql":
                _replace_postgres(live, copy, kept)
        if live.vendor == "sqlite":
            live.close()
            _set_sqlite_aside(kept)
            files.publish(draft, settings.SQLITE_FILE)
    return kept if kept.exists() else None


def _check_and_migrate(copy: BaseDatabaseWrapper, file: Path) -> None:
    try:
        if not files.is_boxcars_database(file):
            raise CommandError(f"{file} is not a Boxcars backup. Nothing has changed.")
        with copy.cursor() as cursor:
            [verdict] = cursor.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise DatabaseError(verdict)
        Schema(copy, str(file)).migrate()
        copy.check_constraints()
        _check_chains(copy)
    except (DatabaseError, sqlite3.Error) as error:
        reason = one_line(error)
        raise CommandError(f"{file} is damaged ({reason}). Nothing has changed.") from error


def _check_chains(copy: BaseDatabaseWrapper) -> None:
    """SQLite's own check passes a file in which only the text of a row has changed."""
    entries = Entry.objects.using(copy.alias).order_by("campaign_id", "number")
    heads: dict[str, str] = {}
    rows = entries.values_list("campaign__slug", "number", "text", "hash")
    for slug, number, text, stored in rows.iterator():
        heads[slug] = link(heads.get(slug, ""), text)
        if heads[slug] != stored:
            raise DatabaseError(f"entry {number} of {slug} does not match its hash")


def _replace_postgres(live: BaseDatabaseWrapper, copy: BaseDatabaseWrapper, kept: Path) -> None:
    schema = Schema(live)
    schema.migrate()
    if schema.applied:
        back_up(kept)
    replace_rows(copy, live)


def _set_sqlite_aside(kept: Path) -> None:
    """Moved, not read: it may be damaged. Its journal must not be applied to its successor."""
    for suffix in ("", "-journal", "-wal", "-shm"):
        old = Path(f"{settings.SQLITE_FILE}{suffix}")
        if old.exists() and old.stat().st_size:
            old.replace(f"{kept}{suffix}")
