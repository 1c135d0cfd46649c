from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.prepare import data_folder, prepare
from config.storage.faults import the_database
from config.storage.restoring import restore


class Command(BaseCommand):
    help = "Check a backup, then put it in place of this installation, which is kept."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="made by `boxcars backup`")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            file.open("rb").close()
        except OSError as error:
            raise CommandError(f"Cannot read {file} ({error.strerror}).") from error
        with data_folder():
            contents, kept = restore(file)
        self.stdout.write(f"Restored {file} as {the_database()}")
        self.stdout.write(f"It holds {contents}.")
        if kept:
            self.stdout.write(f"What it replaced is kept as {kept}")
        prepare()
