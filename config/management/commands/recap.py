from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.management.campaigns import find_campaign
from config.management.output import add_output_argument, write_output
from config.prepare import prepare
from rolls.sessions.markdown import table_markdown


class Command(BaseCommand):
    help = "Write a campaign's latest play session in Markdown, as every player may see it."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its name as it stands in the address, after /c/")
        add_output_argument(parser)

    def handle(self, *args: Any, campaign: str, output: Path | None, **options: Any) -> None:
        prepare()
        if not (markdown := table_markdown(find_campaign(campaign))):
            raise CommandError(f"{campaign} has no play session yet. The first roll starts one.")
        write_output([markdown.encode()], output)
