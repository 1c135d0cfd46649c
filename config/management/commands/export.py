import io
import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.http import QueryDict

from characters.campaigns.models import Seat
from config.management.campaigns import find_campaign
from config.prepare import prepare
from rolls.history.export import FORMATS
from rolls.history.filters import Filters


class Command(BaseCommand):
    help = "Write a campaign's history, as its GM sees it, to standard output."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its name as it stands in the address, after /c/")
        parser.add_argument("--format", choices=FORMATS, default="csv")
        parser.add_argument(
            "--filter",
            default="",
            help="as in the history page's address, such as 'skill=climb&outcome=failure'",
        )

    def handle(self, *args: Any, campaign: str, **options: Any) -> None:
        prepare()
        query = QueryDict(options["filter"].removeprefix("?"))
        filters = Filters(Seat(campaign=find_campaign(campaign), is_gm=True), query)
        if unknown := ", ".join(name for name in query if name not in filters.fields):
            raise CommandError(f"No filter is called {unknown}. Try: {', '.join(filters.fields)}")
        if not filters.is_valid():
            raise CommandError(" ".join(filters.problems))
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        try:
            for piece in FORMATS[options["format"]].write(filters.selection()):
                self.stdout.write(piece, ending="")
            self.stdout.flush()
        except BrokenPipeError:
            # As after `| head`. Python flushes once more on its way out, and would complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
