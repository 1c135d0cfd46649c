from typing import Any

from config.accounts.links import sign_in_url
from config.management.people import PersonCommand


class Command(PersonCommand):
    help = "Print a link that signs a user in. It works once, within a day."
    makes = "link"

    def handle(self, *args: Any, user: str, username: bool, **options: Any) -> None:
        person = self.find(user, is_username=username)
        # Not to standard output, where a script expects the link alone.
        self.stderr.write(f"This link signs in {person}", style_func=str)
        self.stdout.write(sign_in_url(person.user))
