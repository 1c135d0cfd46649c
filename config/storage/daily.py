"""Backups that a server makes by itself: one for each of the last few days with play.

They are numbered as well as dated, and only the numbers decide which are the oldest, so a wrong
clock can do no more than put a wrong date in a name.
"""

import logging
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from filelock import FileLock, Timeout

from config.models import SecretKey
from config.storage import files, live
from config.storage.backups import back_up, installation_of
from config.storage.faults import DATABASE_ERRORS, explain
from rolls.models import Entry

logger = logging.getLogger(__name__)

KEPT = 5
FIRST_LOOK_SECONDS = 60.0
LOOK_SECONDS = 60.0 * 60
SPARE_BYTES = 100_000_000


def start() -> None:
    threading.Thread(target=_keep_looking, name="daily backups", daemon=True).start()


def _keep_looking() -> None:
    time.sleep(FIRST_LOOK_SECONDS)
    while True:
        try:
            back_up_new_play()
        except CommandError as error:
            logger.error("The daily backup was not made. %s", error)
        except (OSError, *DATABASE_ERRORS) as error:
            logger.error("The daily backup was not made. %s", explain(error))
        connection.close()
        time.sleep(LOOK_SECONDS)


def back_up_new_play() -> None:
    folder = files.backups_folder() / "daily"
    for each in (folder.parent, folder):
        each.mkdir(mode=0o700, exist_ok=True)
    # Processes on PostgreSQL may share a data folder. One of them is enough.
    with suppress(Timeout), FileLock(folder / ".lock", blocking=False):
        for left_by_a_stop in folder.glob(f".*{files.DRAFT}*"):
            left_by_a_stop.unlink()
        latest, kept = Entry.objects.order_by("pk").last(), _own_backups(folder)
        if latest and not (kept and _holds(kept[-1], latest)):
            _check_room(folder)
            back_up(_file_for(latest, folder, kept))
            for old in _own_backups(folder)[:-KEPT]:
                old.unlink()


def _numbered(folder: Path) -> dict[Path, int]:
    numbers = {file: file.name.partition("-")[0] for file in folder.glob("*-????-??-??.sqlite3")}
    return {file: int(number) for file, number in numbers.items() if number.isdecimal()}


def _own_backups(folder: Path) -> list[Path]:
    """Oldest first. Those of an installation that had this folder before are left alone."""
    numbers, key = _numbered(folder), SecretKey.objects.get().value
    return sorted((f for f in numbers if installation_of(f) == key), key=numbers.__getitem__)


def _holds(backup: Path, entry: Entry) -> bool:
    query = f"SELECT hash FROM {Entry._meta.db_table} WHERE id = ?"
    return bool(files.look_up(backup, query, entry.pk) == entry.hash)


def _file_for(latest: Entry, folder: Path, kept: list[Path]) -> Path:
    """More play on the same day replaces that day's backup."""
    # The latest entry may have been made under a fast clock.
    ending = f"-{min(latest.at, timezone.now()):%Y-%m-%d}.sqlite3"
    if kept and kept[-1].name.endswith(ending):
        return kept[-1]
    return folder / f"{max(_numbered(folder).values(), default=0) + 1:04}{ending}"


def _check_room(folder: Path) -> None:
    """After the backup, the database must still have room to double."""
    if connection.vendor == "sqlite":
        size = live.file().stat().st_size
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            [size] = cursor.fetchone()
    if (lacking := 2 * size + SPARE_BYTES - shutil.disk_usage(folder).free) > 0:
        raise CommandError(f"Free {lacking // 10**6 + 1} MB on the disk that holds {folder}.")
