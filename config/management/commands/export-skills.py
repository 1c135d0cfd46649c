import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.prepare import prepare
from skills.files.skill_lists import ruleset_called, skill_table
from skills.files.tables import CONTENT_TYPES, write_csv, write_table
from skills.rules.refusal import Refusal


class Command(BaseCommand):
    help = "Write a ruleset's skills as a spreadsheet: CSV on standard output, unless told."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ruleset", help="a ruleset's key or name, such as x-in-6 or trained")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a file to write")
        parser.add_argument("--format", choices=CONTENT_TYPES, help="default: by the file's name")

    def handle(self, *args: Any, ruleset: str, output: Path | None, **options: Any) -> None:
        prepare()
        is_xlsx = output and output.suffix.lower() == ".xlsx"
        kind = options["format"] or ("xlsx" if is_xlsx else "csv")
        try:
            rows = skill_table(ruleset_called(ruleset))
            if output:
                output.write_bytes(write_table(rows, kind))
            elif kind == "csv":
                # As bytes, or Windows would change the encoding and double each line's end.
                sys.stdout.buffer.write(write_csv(rows).encode())
            elif sys.stdout.isatty():
                raise Refusal("A workbook cannot be shown here. Add --output FILE.")
            else:
                sys.stdout.buffer.write(write_table(rows, kind))
        except (Refusal, OSError) as error:
            raise CommandError(error) from error
