"""A backup is a SQLite file, whichever database it came from or goes into."""

import shutil
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections

from config.models import SecretKey
from config.storage import files, live
from config.storage.checks import check_and_migrate
from config.storage.copying import replace_rows
from config.storage.faults import the_database
from config.storage.schema import Schema


def back_up(file: Path) -> str:
    """Changes nothing in the installation, and is safe while people play. Says what it holds."""
    if _is_in_use(file) or (file.exists() and not _is_replaceable(file)):
        raise CommandError(f"{file} exists and is not a backup. Choose another name.")
    with files.draft_in(file.parent) as draft:
        _copy_into(draft)
        contents = _check(draft)
        if files.has_content(file) and installation_of(file) != installation_of(draft):
            raise CommandError(
                f"{file} is a backup of another installation than {the_database()}, which holds "
                f"{contents}. Check BOXCARS_DATA and DATABASE_URL, or choose another name."
            )
        files.publish(draft, file)
    return contents


def keep_as_it_is(file: Path) -> None:
    """Unchecked: this is the way back from an upgrade or a restore, whatever state it is in."""
    with files.draft_in(file.parent) as draft:
        _copy_into(draft)
        files.publish(draft, file)


def kept_file(name: str) -> Path:
    files.backups_folder().mkdir(mode=0o700, exist_ok=True)
    return files.backups_folder() / f"{name}.sqlite3"


def installation_of(file: Path) -> str | None:
    """An installation is known by its secret key, which its backups carry."""
    key: str | None = files.look_up(file, f"SELECT value FROM {SecretKey._meta.db_table}")
    return key


def _is_in_use(file: Path) -> bool:
    """A live database reads just as its backup does, so only what is around it tells them apart."""
    in_a_data_folder = (file.parent / settings.SECRET_KEY_FILE.name).exists()
    is_named_so = file.name == settings.SQLITE_FILE.name
    is_ours = file == settings.SQLITE_FILE
    return is_ours or (in_a_data_folder and is_named_so) or bool(files.journal_of(file))


def _is_replaceable(file: Path) -> bool:
    return file.is_file() and (not files.has_content(file) or bool(installation_of(file)))


def _copy_into(draft: Path) -> None:
    if connection.vendor == "sqlite":
        if not live.exists():
            raise CommandError(
                f"There is nothing to back up in {settings.DATA_DIR}. Check BOXCARS_DATA."
            )
        files.snapshot(live.file(), draft)
        return
    source = connections[DEFAULT_DB_ALIAS]
    if Schema(source).is_behind:
        raise CommandError(
            "This release has not yet started on that database. "
            "Back it up with the release that last did, or with pg_dump."
        )
    with files.opened(draft) as copy:
        Schema(copy).migrate()
        replace_rows(source, copy)


def _check(draft: Path) -> str:
    """The checks migrate what they are given, and an earlier release must still open its backup."""
    with files.opened(draft) as copy:
        is_behind = Schema(copy).is_behind
    with files.draft_in(draft.parent) as spare:
        trial = shutil.copyfile(draft, spare) if is_behind else draft
        return check_and_migrate(trial, "The database")
