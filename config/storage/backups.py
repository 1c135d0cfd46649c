"""A backup is a SQLite file, whichever database it came from or goes into."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections

from config.storage import files
from config.storage.copying import replace_rows
from config.storage.schema import Schema


def back_up(file: Path) -> None:
    """Changes nothing in the installation, and is safe while people play."""
    live = connections[DEFAULT_DB_ALIAS]
    with files.draft_in(file.parent) as draft:
        if live.vendor == "sqlite":
            if not settings.SQLITE_FILE.exists():
                raise CommandError(f"There is nothing to back up in {settings.DATA_DIR}.")
            files.snapshot(settings.SQLITE_FILE, draft)
        elif Schema(live).is_behind:
            raise CommandError(
                "This release has not yet started on that database. "
                "Back it up with the release that last did, or with pg_dump."
            )
        else:
            with files.opened(draft) as copy:
                Schema(copy).migrate()
                replace_rows(live, copy)
        files.publish(draft, file)


def kept_file(name: str) -> Path:
    """Where Boxcars keeps a backup that it makes unasked."""
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{name}.sqlite3"
