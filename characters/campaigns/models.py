import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from config.accounts.models import User
from skills.models import Ruleset

INVITATION_LIFE = timedelta(days=30)


def first_gm_rolls() -> list[dict[str, object]]:
    formulas = {"Reaction": "2d6", "Morale": "2d6", "Wandering": "1d6"}
    return [{"name": name, "formula": dice, "secret": True} for name, dice in formulas.items()]


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    slug = models.SlugField(max_length=60, unique=True)
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="campaigns")
    real_dice = models.BooleanField(default=False)
    pinned_skills = models.JSONField(null=True, blank=True)  # None until the GM has chosen.
    gm_rolls = models.JSONField("the GM's saved rolls", default=first_gm_rolls, blank=True)
    archived = models.BooleanField(default=False)
    # Roughly when the whole table last saw a roll. A long gap after it ends the play session.
    played_at = models.DateTimeField(null=True, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.slug])


class SeatQuerySet(models.QuerySet["Seat"]):
    def of(self, user: User | int) -> SeatQuerySet:
        """The seats that a person sits in. `user.seats` misses those that they were let into."""
        let_into = Device.objects.filter(user=user).values("seat")
        return self.filter(models.Q(user=user) | models.Q(pk__in=let_into))


class Seat(models.Model):
    """A place at one table. Characters and history belong to it, whoever sits in it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    # Of the accounts that sit here, the one that came first. An empty seat has none.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    name = models.CharField(max_length=40)
    is_gm = models.BooleanField(default=False)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user"),
        ]

    def __str__(self) -> str:
        return self.name

    def is_only_gm(self) -> bool:
        others = self.campaign.seats.filter(user__isnull=False).exclude(pk=self.pk)
        return self.is_gm and not others.filter(is_gm=True).exists()

    @property
    def sitters(self) -> dict[int, Device | None]:
        """By account id, how each came to sit here. The one that joined the table has no Device."""
        first: dict[int, Device | None] = {self.user_id: None} if self.user_id else {}
        return first | {device.user_id: device for device in self.devices.all()}


class Device(models.Model):
    """A browser that the GM has let into a seat. It shares the seat, and keeps its own account."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="devices")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    code = models.PositiveSmallIntegerField()  # That of its claim.
    added = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["seat", "user"], name="one_device_per_seat_and_user"),
        ]

    def __str__(self) -> str:
        return f"Device {self.code} of {self.seat}"


class Departure(models.Model):
    """How someone lost a seat, so that they can be told."""

    class Reason(models.TextChoices):
        REMOVED = "removed", "The GM removed you from this table"
        LEFT = "left", "You left this table"
        CUT_OFF = "cut off", "This device was cut off from its seat"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="departures")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    reason = models.CharField(max_length=10, choices=Reason)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.get_reason_display()


def invitation_token() -> str:
    return secrets.token_urlsafe(16)


def invitation_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFE


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> InvitationQuerySet:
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
    made = models.DateField(default=timezone.localdate)

    def __str__(self) -> str:
        return self.key
