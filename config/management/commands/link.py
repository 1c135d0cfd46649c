from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.accounts.links import sign_in_url
from config.accounts.models import User
from config.prepare import prepare


class Command(BaseCommand):
    help = "Print a link that signs a user in. It works once, within a day."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", help="a username")

    def handle(self, *args: Any, user: str, **options: Any) -> None:
        prepare()
        users = User.objects.filter(is_active=True).order_by("username")
        if found := users.filter(username=User.normalize_username(user)).first():
            self.stdout.write(sign_in_url(found))
            return
        # A guest may never have seen their username, so help the host to find it.
        likely = users.filter(name__icontains=user) or users
        known = ", ".join(f"{each.username} ({each})" for each in likely[:30])
        hint = f"Try: {known}" if known else "Nobody has an account yet."
        raise CommandError(f"No user is called {user!r}. {hint}")
