"""One-use links. Only a token's hash is stored, and only a POST uses one up."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from config.accounts.models import Link, User

PRINTED_LIFE = timedelta(days=1)
# A QR code on a screen at the table is in view of everyone there.
ON_SCREEN_LIFE = timedelta(minutes=10)


def sign_in_url(user: User, life: timedelta = PRINTED_LIFE) -> str:
    """For the host's terminal only: whoever uses it can replace the password."""
    return url_of(_issue(user, life, printed=True))


def another_device_token(user: User) -> str:
    return _issue(user, ON_SCREEN_LIFE, printed=False)


@transaction.atomic
def host_url() -> str:
    """The link that creates the host's account. Any earlier one stops working."""
    Link.objects.filter(user=None).delete()
    return url_of(_issue(None, PRINTED_LIFE, printed=True))


def url_of(token: str) -> str:
    return settings.SITE_URL + reverse("link", args=[token])


def find(token: str) -> Link | None:
    links = Link.objects.select_related("user").filter(expires__gt=timezone.now())
    link = links.filter(digest=digest_of(token)).first()
    if link is None:
        return None
    usable = link.user.is_active if link.user else not User.objects.hosts().exists()
    return link if usable else None


def use_up(link: Link) -> bool:
    """Of any number of requests that race for a link, this is true for one."""
    deleted, _ = Link.objects.filter(pk=link.pk).delete()
    return bool(deleted)


def _issue(user: User | None, life: timedelta, *, printed: bool) -> str:
    token = secrets.token_urlsafe(24)
    Link.objects.filter(expires__lte=timezone.now()).delete()
    expires = timezone.now() + life
    Link.objects.create(digest=digest_of(token), user=user, expires=expires, printed=printed)
    return token


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
