import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.management.output import add_output_argument, write_output
from config.prepare import prepare
from skills.files.skill_lists import ruleset_called, skill_rows
from skills.files.spreadsheets import CONTENT_TYPES, write_csv, write_spreadsheet
from skills.rules.refusal import Refusal


class Command(BaseCommand):
    help = "Write a ruleset's skills as a spreadsheet: CSV on standard output, unless told."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ruleset", help="a ruleset's key or name, such as x-in-6 or trained")
        add_output_argument(parser)
        parser.add_argument("--format", choices=CONTENT_TYPES, help="default: by the file's name")

    def handle(self, *args: Any, ruleset: str, output: Path | None, **options: Any) -> None:
        prepare()
        is_xlsx = output and output.suffix.lower() == ".xlsx"
        kind = options["format"] or ("xlsx" if is_xlsx else "csv")
        try:
            rows = skill_rows(ruleset_called(ruleset))
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        if kind == "xlsx" and not output and sys.stdout.isatty():
            raise CommandError("A workbook cannot be shown here. Add --output FILE.")
        # A file gets the byte-order mark that Excel needs. The next program in a pipe does not.
        is_piped_text = kind == "csv" and not output
        data = write_csv(rows).encode() if is_piped_text else write_spreadsheet(rows, kind)
        write_output([data], output)
