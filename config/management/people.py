"""Find the person whom the host names in a command."""

import sys
from argparse import ArgumentParser
from dataclasses import dataclass, field

from django.core.management import BaseCommand, CommandError

from characters.campaigns.models import Seat
from config.accounts.models import User
from config.names import tidy_line
from config.prepare import prepare

MOST_LISTED = 30


@dataclass
class Person:
    user: User
    seats: list[Seat] = field(default_factory=list)

    @property
    def names(self) -> set[str]:
        """A guest may never have seen their username, and the host knows them by their seats."""
        names = (self.user.username, self.user.name, *(seat.name for seat in self.seats))
        return {name.casefold() for name in names}

    def __str__(self) -> str:
        user = self.user
        facts = [
            *(["a host"] if user.is_superuser else []),
            *(f"{'GM' if s.is_gm else s.name} at {s.campaign}" for s in self.seats),
            *([] if self.seats else ["at no table"]),
            *(["has a password"] if user.has_usable_password() else []),
            f"account made {user.date_joined:%Y-%m-%d}",
        ]
        return f"{user.username} ({user}): {'; '.join(facts)}"


class PersonCommand(BaseCommand):
    makes: str  # The command is named after it.
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", help="a username, or the name that someone goes by")
        parser.add_argument(
            "--username", action="store_true", help="take it as a username only, and never ask"
        )

    def find(self, typed: str, *, is_username: bool) -> Person:
        prepare()
        return self._by_username(typed) if is_username else self._by_any_name(typed)

    def _by_username(self, typed: str) -> Person:
        for person in _everyone():
            if person.user.username == User.normalize_username(typed):
                return person
        raise CommandError(f"Nobody has the username {typed!r}.")

    def _by_any_name(self, typed: str) -> Person:
        people, sought = _everyone(), tidy_line(typed).casefold()
        # The second Sam at a table had to add an initial, and is still called Sam.
        fitting = [p for p in people if any(f"{n} ".startswith(f"{sought} ") for n in p.names)]
        if len(fitting) == 1 and sought in fitting[0].names:
            return fitting[0]
        if fitting:
            return self._ask(f"Who is meant by {typed!r}?", fitting)
        if not people:
            raise CommandError("Nobody has an account yet.")
        likely = [p for p in people if any(sought in name for name in p.names)] or people
        raise CommandError(f"No user is called {typed!r}. Try:\n{_listed(likely[:MOST_LISTED])}")

    def _ask(self, question: str, people: list[Person]) -> Person:
        question = f"{question}\n{_listed(people)}"
        if not sys.stdin.isatty():
            again = f"boxcars {self.makes} --username USERNAME"
            raise CommandError(f"{question}\nSay which with: {again}")
        self.stderr.write(f"{question}\nType a number: ", style_func=str, ending="")
        self.stderr.flush()
        numbered = {str(number): person for number, person in enumerate(people, 1)}
        if chosen := numbered.get(sys.stdin.readline().strip()):
            return chosen
        raise CommandError(f"That is not one of the numbers, so no {self.makes} was made.")


def _everyone() -> list[Person]:
    people = {user.pk: Person(user) for user in User.objects.filter(is_active=True).order_by("pk")}
    for seat in Seat.objects.select_related("campaign").prefetch_related("devices"):
        for user_id in seat.sitters:
            if user_id in people:
                people[user_id].seats.append(seat)
    return list(people.values())


def _listed(people: list[Person]) -> str:
    return "\n".join(f"{number:>3}. {person}" for number, person in enumerate(people, 1))
