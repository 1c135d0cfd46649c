import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from config.logs import one_line
from config.storage.backups import back_up
from config.storage.files import is_boxcars_database


class Command(BaseCommand):
    help = "Copy the whole installation into one file. People can go on playing."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            if _is_an_installations_own(file.resolve()) or _holds_something_else(file):
                raise CommandError(f"{file} exists and is not a backup. Choose another name.")
            back_up(file)
        except (OSError, DatabaseError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or one_line(error)
            raise CommandError(f"Could not back up to {file} ({reason}).") from error
        self.stdout.write(f"Backed up to {file}. It can sign anyone in, so keep it private.")


def _is_an_installations_own(file: Path) -> bool:
    """A live database reads just as its backup does, so only where it lies tells them apart."""
    in_a_data_folder = (file.parent / settings.SECRET_KEY_FILE.name).exists()
    is_named_so = file.name == settings.SQLITE_FILE.name
    return file == settings.SQLITE_FILE or (in_a_data_folder and is_named_so)


def _holds_something_else(file: Path) -> bool:
    if not file.exists():
        return False
    try:
        return not file.is_file() or (file.stat().st_size > 0 and not is_boxcars_database(file))
    except sqlite3.DatabaseError:
        return True
