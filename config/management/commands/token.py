from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from config.accounts import tokens
from config.management.people import PersonCommand
from config.names import first_free


class Command(PersonCommand):
    help = "Print a new API token for a user. They can revoke it on their Account page."
    makes = "token"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--read-only", action="store_true", help="it may read, and never roll")

    def handle(
        self, *args: Any, user: str, username: bool, read_only: bool, **options: Any
    ) -> None:
        person = self.find(user, is_username=username)
        taken = set(person.user.tokens.values_list("name", flat=True))
        name = first_free("From the host", taken, " ")
        try:
            text = tokens.issue(person.user, name, read_only=read_only)
        except ValidationError as error:
            raise CommandError(error.message) from error
        does = "only reads" if read_only else "reads and rolls"
        self.stderr.write(f"The token “{name}” {does} as {person}", style_func=str)
        self.stdout.write(text)
