from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.management.output import add_output_argument
from config.management.rules import add_ruleset_argument, output_workbook, ruleset_called
from skills.files.exports import write_workbook


class Command(BaseCommand):
    help = "Write a whole ruleset as an xlsx workbook, with a sheet for each list."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_ruleset_argument(parser)
        add_output_argument(parser)

    def handle(self, *args: Any, ruleset: str, output: Path | None, **options: Any) -> None:
        if output and output.suffix.lower() in (".csv", ".json", ".ods", ".xls"):
            raise CommandError(f"A workbook is xlsx. Name the file {output.with_suffix('.xlsx')}.")
        output_workbook(write_workbook(ruleset_called(ruleset)), output)
