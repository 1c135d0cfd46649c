import secrets
from datetime import timedelta
from typing import ClassVar

from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(username=User.normalize_username(username or ""))

    def hosts(self) -> models.QuerySet[User]:
        return self.filter(is_superuser=True, is_active=True).order_by("pk")


def session_salt() -> str:
    return secrets.token_hex(16)


class User(AbstractUser):
    """A person. A guest is one who has not added a password."""

    name = models.CharField(max_length=40, blank=True)
    session_salt = models.CharField(max_length=32, default=session_salt, editable=False)
    # Which browser's request made this account, so that a repeat of it does not make another.
    arrival = models.CharField(max_length=64, blank=True, editable=False)

    objects: ClassVar[Users] = Users()

    def __str__(self) -> str:
        return self.name or self.username

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Phones capitalise the first letter, so usernames are kept and sought in lower case."""
        return super().normalize_username(username).lower()

    def get_short_name(self) -> str:
        return str(self)

    def is_only_host(self) -> bool:
        return list(User.objects.hosts()[:2]) == [self]

    def has_usable_password(self) -> bool:
        return bool(self.password) and super().has_usable_password()

    def set_password(self, raw_password: str | None) -> None:
        """Changing a password signs other devices out. Adding the first one does not."""
        if self.has_usable_password():
            self.end_sessions()
        super().set_password(raw_password)

    def check_password(self, raw_password: str | None) -> bool:
        def rehash(password: str) -> None:
            # Django's own goes through `set_password`, as if this were a change.
            self.password = make_password(password)
            self.save(update_fields=["password"])

        return check_password(raw_password, self.password, rehash)

    def end_sessions(self) -> None:
        """Unused links and tokens stop working now, and every session does once this is saved.

        Whoever had a lost device, or the old password, could have made either.
        """
        self.session_salt = session_salt()
        self.links.all().delete()
        self.tokens.all().delete()

    def get_session_auth_hash(self) -> str:
        return salted_hmac("boxcars.session", self.session_salt, algorithm="sha256").hexdigest()


class Link(models.Model):
    """A one-use link. It signs its user in or, if it has none, creates the host's account."""

    digest = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="links")
    expires = models.DateTimeField()
    # Made in the host's terminal, so it can stand in for a forgotten password.
    printed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Link for {self.user or 'the host'}"


class Token(models.Model):
    """Lets a script use the API as its user. Its text holds its id, and is stored as a hash."""

    id = models.CharField(primary_key=True, max_length=16, editable=False)
    digest = models.CharField(max_length=64)
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens", db_index=False)
    name = models.CharField(max_length=40)
    read_only = models.BooleanField(default=False)
    made = models.DateTimeField(default=timezone.now)
    used = models.DateTimeField(null=True)  # Up to an hour before its last use.

    class Meta:
        ordering = ["made"]
        constraints = [
            models.UniqueConstraint(fields=["user", "name"], name="one_token_per_name"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_in_use(self) -> bool:
        return self.used is not None and abs(timezone.now() - self.used) < timedelta(hours=1)
