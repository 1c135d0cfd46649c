from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from characters.campaigns.writes import writing
from config.accounts.links import sign_in_url
from config.demo.evenings import found_weeks_ago, play_evenings
from config.demo.people import find_or_make_people, is_adopted
from config.demo.playing import play
from config.demo.stories import STORIES
from config.prepare import prepare
from skills.rules.builds import counted
from skills.rules.refusal import Refusal


class Command(BaseCommand):
    help = (
        "Make a demo campaign in each rule system, a few evenings into its story, and print "
        "sign-in links. A repeat removes nothing, and prints new links."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--rolls",
            type=int,
            metavar="N",
            help="in place of the story, add rolls of every kind until each campaign has N",
        )

    def handle(self, *args: Any, rolls: int | None, **options: Any) -> None:
        if rolls and rolls < 0:
            raise CommandError("--rolls takes a number from 0 up.")
        prepare()
        try:
            with writing(None):
                people = find_or_make_people()
                tables = [(found_weeks_ago(story, people), story) for story in STORIES]
            for gm, story in tables:
                before = gm.campaign.rolls.count()
                if rolls is None:
                    play_evenings(gm, story)
                else:
                    play(gm, story, rolls)
                now = gm.campaign.rolls.count()
                there = f" ({before} already there)" if before else ""
                self.stdout.write(f"{gm.campaign} ({story.slug}): {counted(now, 'roll')}{there}")
        except Refusal as refusal:
            raise CommandError(f"The demo cannot go on. {refusal}") from refusal
        self.stdout.write("\nWhile Boxcars is serving, each link signs in once, within a day:")
        for username, user in people.items():
            if is_adopted(user):
                self.stdout.write(f"  {username:8} has no link: someone has made it their own.")
            else:
                self.stdout.write(f"  {username:8} {sign_in_url(user)}")
