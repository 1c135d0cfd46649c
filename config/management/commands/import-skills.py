from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.prepare import prepare
from skills.files.columns import find_layout
from skills.files.skill_imports import Plan, import_skills
from skills.files.skill_lists import ruleset_called
from skills.files.spreadsheets import read_spreadsheet
from skills.files.transfer import contents
from skills.rules.refusal import Refusal


class Command(BaseCommand):
    help = "Add and change a ruleset's skills from a CSV or xlsx file: every row, or none."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ruleset", help="a ruleset's key or name, such as x-in-6 or trained")
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="only show what would change")
        parser.add_argument(
            "--retire-missing", action="store_true", help="retire skills that the file leaves out"
        )

    def handle(self, *args: Any, ruleset: str, file: Path, dry_run: bool, **options: Any) -> None:
        prepare()
        run = Plan if dry_run else import_skills
        try:
            with file.open("rb") as opened:
                layout = find_layout(read_spreadsheet(contents(opened)))
            plan = run(ruleset_called(ruleset), layout, retire_missing=options["retire_missing"])
        except (Refusal, OSError) as error:
            raise CommandError(f"Nothing was imported.\n{error}") from error
        for listing, is_new, cells in plan.differences:
            self.stdout.write(f"{'Add' if is_new else 'Change'} {listing.skill}")
            for column, before, after in cells:
                self.stdout.write(f"  {column}: {'' if is_new else f'{before!r} -> '}{after!r}")
        for category in plan.new_categories:
            self.stdout.write(f"Add the Basic category {category}")
        for note in plan.notes:
            self.stdout.write(note)
        self.stdout.write(f"{'Dry run, nothing saved: ' if dry_run else ''}{plan.summary}")
