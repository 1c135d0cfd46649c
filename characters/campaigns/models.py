from django.conf import settings
from django.db import models
from django.urls import reverse

from skills.models import Ruleset


class Campaign(models.Model):
    name = models.CharField(max_length=80)
    slug = models.SlugField(max_length=60, unique=True)
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="campaigns")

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
    name = models.CharField(max_length=40)
    is_gm = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user"),
        ]

    def __str__(self) -> str:
        return self.name


class Receipt(models.Model):
    """Proof that a request was carried out, so that its repeat is answered and not redone."""

    pk = models.CompositePrimaryKey("seat_id", "key")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=100)
    answer = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.key
