from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.management.output import add_output_argument, write_output
from config.management.rules import add_ruleset_argument, output_workbook, ruleset_called
from skills.files.exports import skill_rows
from skills.files.spreadsheets import CONTENT_TYPES, write_csv, write_spreadsheet


class Command(BaseCommand):
    help = "Write a ruleset's skills as a spreadsheet: CSV on standard output, unless told."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_ruleset_argument(parser)
        add_output_argument(parser)
        parser.add_argument("--format", choices=CONTENT_TYPES, help="default: by the file's name")

    def handle(self, *args: Any, ruleset: str, output: Path | None, **options: Any) -> None:
        rows = skill_rows(ruleset_called(ruleset))
        is_xlsx = output and output.suffix.lower() == ".xlsx"
        if (options["format"] or ("xlsx" if is_xlsx else "csv")) == "xlsx":
            return output_workbook(write_spreadsheet(rows, "xlsx"), output)
        # A file gets the byte-order mark that Excel needs. The next program in a pipe does not.
        data = write_spreadsheet(rows, "csv") if output else write_csv(rows).encode()
        return write_output([data], output)
