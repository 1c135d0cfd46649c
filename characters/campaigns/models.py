import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from skills.models import Ruleset

INVITATION_LIFE = timedelta(days=30)


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    slug = models.SlugField(max_length=60, unique=True)
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="campaigns")
    real_dice = models.BooleanField(default=False)
    pinned_skills = models.JSONField(null=True, blank=True)  # None until the GM has chosen.
    archived = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.slug])


class Seat(models.Model):
    """A place at one table. Characters and history belong to it, whoever sits in it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    # Whose name an empty seat still bears, so that it can go when their account does.
    left_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    name = models.CharField(max_length=40)
    is_gm = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user"),
        ]

    def __str__(self) -> str:
        return self.name


def invitation_token() -> str:
    return secrets.token_urlsafe(16)


def invitation_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFE


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> "InvitationQuerySet":
        return self.filter(expires__gt=timezone.now())


class Invitation(models.Model):
    """The link that a whole table shares. Its token is not hashed, as the GM looks it up again."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=invitation_token)
    expires = models.DateTimeField(default=invitation_expiry)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation to {self.campaign}"

    @property
    def url(self) -> str:
        return settings.SITE_URL + reverse("join", args=[self.token])


def claim_code() -> int:
    return 100 + secrets.randbelow(900)


class Claim(models.Model):
    """Someone says that a seat is theirs. The row lasts until the GM answers."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # Shown to the GM and to whoever asked, so that two requests for one seat can be told apart.
    code = models.PositiveSmallIntegerField(default=claim_code)
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["seat", "user"], name="one_claim_per_seat_and_user"),
        ]

    def __str__(self) -> str:
        return f"Claim on {self.seat}"


class Receipt(models.Model):
    """Proof that a request was carried out, so that its repeat is answered and not redone."""

    pk = models.CompositePrimaryKey("seat_id", "key")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=100)
    answer = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.key
