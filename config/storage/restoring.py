"""Put a backup in place of an installation. Nothing is touched until a copy has passed checks."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.utils import timezone

from config.storage import files, live, locks
from config.storage.backups import keep_as_it_is, kept_file
from config.storage.checks import NotBoxcars, check_and_migrate
from config.storage.copying import replace_rows
from config.storage.faults import Damaged
from config.storage.schema import Schema


def restore(file: Path) -> tuple[str, Path | None]:
    """Returns what the backup holds, and where what it replaced is kept, if there was anything."""
    with locks.no_server(), locks.preparing(), files.draft_in(settings.DATA_DIR) as draft:
        files.copy_with_journal(file, draft)
        try:
            contents = check_and_migrate(draft, str(file))
        except Damaged as error:
            verdict = "not a Boxcars backup" if isinstance(error, NotBoxcars) else "damaged"
            raise CommandError(f"{file} is {verdict} ({error}). Nothing has changed.") from error
        kept = kept_file(f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}")
        if connection.vendor == "postgresql":
            _replace_postgres(draft, kept)
        else:
            live.set_aside(kept)
            files.publish(draft, live.file())
    return contents, kept if kept.exists() else None


def _replace_postgres(draft: Path, kept: Path) -> None:
    target = connections[DEFAULT_DB_ALIAS]
    schema = Schema(target)
    schema.migrate()
    if schema.applied:
        keep_as_it_is(kept)
    with files.opened(draft) as copy:
        replace_rows(copy, target)
