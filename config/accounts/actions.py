"""How accounts come to be."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.text import slugify

from config.accounts import links
from config.accounts.models import Link, User
from config.names import first_free

REPEAT_WINDOW = timedelta(minutes=1)


@dataclass(frozen=True)
class Visitor:
    """Someone at the door, who may have no account yet."""

    user: User | None
    browser_secret: str

    def account(self, name: str) -> User:
        """Their own account, or else a new guest's. A form sent twice makes one guest."""
        if self.user:
            return self.user
        sent = f"{self.browser_secret}:{name}"
        arrival = salted_hmac("boxcars.arrival", sent, algorithm="sha1").hexdigest()
        recent = User.objects.filter(date_joined__gt=timezone.now() - REPEAT_WINDOW)
        return recent.filter(arrival=arrival).first() or User.objects.create_user(
            _free_username(name), name=name, arrival=arrival
        )


@transaction.atomic
def create_host(link: Link, name: str, password: str, username: str = "") -> User | None:
    """None if another request used the link first."""
    if not links.use_up(link):
        return None
    username = username or _free_username(name)
    return User.objects.create_superuser(username, password=password or None, name=name)


def name_if_nameless(user: User, name: str) -> None:
    """A guest who came asking for a seat has no name until they are given one."""
    if not user.name:
        username = user.username if user.has_usable_password() else _free_username(name)
        User.objects.filter(pk=user.pk).update(name=name, username=username)


def _free_username(name: str) -> str:
    stem = User.normalize_username(slugify(name, allow_unicode=True))[:40].replace("-", "")
    stem = stem or "player"
    taken = set(User.objects.filter(username__startswith=stem).values_list("username", flat=True))
    return first_free(stem, taken)
