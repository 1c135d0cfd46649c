from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.logs import one_line
from config.storage.backups import back_up
from config.storage.faults import DATABASE_ERRORS, explain, is_damage, the_database


class Command(BaseCommand):
    help = "Copy the whole installation into one file, and check it. People can go on playing."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="an earlier backup of this installation is replaced"
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            contents = back_up(file.resolve())
        except (OSError, *DATABASE_ERRORS) as error:
            if is_damage(error):
                raise CommandError(f"Nothing was backed up. {explain(error)}") from error
            reason = getattr(error, "strerror", None) or one_line(error)
            raise CommandError(f"Could not back up to {file} ({reason}).") from error
        self.stdout.write(f"Backed up {the_database()} to {file}")
        self.stdout.write(f"It holds {contents}. It can sign anyone in, so keep it private.")
