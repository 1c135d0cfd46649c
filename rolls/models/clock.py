"""The GM's count of Turns, and what runs out on it."""

from django.db import models

from characters.campaigns.models import Campaign
from characters.ids import random_id


class Clock(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    turn = models.PositiveIntegerField(default=0)
    # The rolls that last moved it, which others who act together with them may join.
    last_spent = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Turn {self.turn}"


class Timer(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=random_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="timers")
    name = models.CharField(max_length=40)
    turns = models.PositiveIntegerField()  # How long it lasts each time that it is started.
    ends = models.PositiveIntegerField()  # The Turn on which it runs out.

    class Meta:
        ordering = ["ends", "name"]

    def __str__(self) -> str:
        return self.name
