from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from characters.campaigns.models import Campaign
from config.management.campaigns import find_campaign
from config.prepare import prepare
from config.storage.checks import check_live_structure
from config.storage.faults import the_database
from rolls.history.verify import Report, verify
from skills.rules.refusal import Refusal


class Command(BaseCommand):
    help = "Check the database and each campaign's history, and replay the rolls."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", nargs="?", help="check only this one")
        parser.add_argument("--hash", default="", help="a hash of that campaign, noted earlier")

    def handle(self, *args: Any, campaign: str | None, **options: Any) -> None:
        if options["hash"] and not campaign:
            raise CommandError("Name the campaign that the hash belongs to.")
        prepare()
        check_live_structure()
        campaigns = [find_campaign(campaign)] if campaign else Campaign.objects.order_by("slug")
        if not campaigns:
            self.stdout.write(f"There are no campaigns yet in {the_database()}")
        failed = []
        for each in campaigns:
            try:
                report = verify(each, options["hash"])
            except Refusal as refusal:
                raise CommandError(refusal) from None
            self._tell(each, report)
            if report.faults:
                failed.append(f"{each.slug}: {report.faults[0]}")
        if failed:
            raise CommandError("\n".join(["The history does not check out.", *failed]))

    def _tell(self, campaign: Campaign, report: Report) -> None:
        verdict = "FAILED" if report.faults else "intact"
        lines = [f"{campaign.slug}: {verdict}. Entries: {report.entries}. Rolls: {report.rolls}."]
        lines += report.faults
        if report.more_faults:
            lines.append(f"Further faults: {report.more_faults}.")
        if report.not_replayed:
            lines.append(f"Not replayed, being from other rules code: {report.not_replayed}.")
        if report.noted_at:
            lines.append(f"The noted hash is that of entry {report.noted_at}.")
        if report.latest_hash:
            lines.append(f"Latest hash: {report.latest_hash}")
        self.stdout.write("\n  ".join(lines))
