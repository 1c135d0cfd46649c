from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.http import QueryDict

from characters.campaigns.models import Seat
from config.management.campaigns import find_campaign
from config.management.output import add_output_argument, write_output
from config.prepare import prepare
from rolls.history.export import FORMATS
from rolls.history.filters import Filters


class Command(BaseCommand):
    help = "Write a campaign's history, as its GM sees it: CSV on standard output, unless told."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its name as it stands in the address, after /c/")
        add_output_argument(parser)
        parser.add_argument("--format", choices=FORMATS, help="default: by the file's name")
        parser.add_argument(
            "--filter",
            default="",
            help="as in the history page's address, such as 'skill=climb&outcome=failure'",
        )

    def handle(self, *args: Any, campaign: str, output: Path | None, **options: Any) -> None:
        prepare()
        query = QueryDict(options["filter"].removeprefix("?"))
        filters = Filters(Seat(campaign=find_campaign(campaign), is_gm=True), query)
        if unknown := ", ".join(name for name in query if name not in filters.fields):
            raise CommandError(f"No filter is called {unknown}. Try: {', '.join(filters.fields)}")
        if not filters.is_valid():
            raise CommandError(" ".join(filters.problems))
        is_json = output and output.suffix.lower() == ".json"
        kind = options["format"] or ("json" if is_json else "csv")
        write_output(map(str.encode, FORMATS[kind].write(filters.selection())), output)
