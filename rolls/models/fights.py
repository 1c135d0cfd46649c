"""The fight in progress, the monsters that the GM has used, and how they attack."""

from django.db import models

from characters.campaigns.models import Campaign
from characters.ids import random_id
from characters.models import NAME_LENGTH, Character

LONGEST_MONSTER_NAME = NAME_LENGTH - 5  # Each one's number follows it.


class Monster(models.Model):
    """A kind of monster as the GM last typed it, to be added again."""

    id = models.CharField(primary_key=True, max_length=16, default=random_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="monsters")
    name = models.CharField(max_length=LONGEST_MONSTER_NAME)
    count = models.PositiveSmallIntegerField("how many", default=1)
    health = models.CharField(max_length=200)
    stats = models.JSONField(default=dict)  # Those that the form has fields for, by key.
    attacks = models.CharField(max_length=400, blank=True)
    others = models.CharField("anything else", max_length=400, blank=True)
    shown = models.BooleanField(default=False)
    used_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-used_at"]

    def __str__(self) -> str:
        return self.name


class Fight(models.Model):
    """It lasts until the GM ends it. After that, only the history has it."""

    class Sharing(models.TextChoices):
        KINDS = "kinds", "Monsters of a kind share a roll"
        SIDES = "sides", "Each side shares a roll"
        NOBODY = "nobody", "Everyone rolls"

    id = models.CharField(primary_key=True, max_length=16, default=random_id, editable=False)
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    sharing = models.CharField(max_length=10, choices=Sharing)
    round = models.PositiveIntegerField(default=1)
    turn = models.JSONField(default=list)  # A rolls.fights.order.Place.
    # Whose turn the players take it to be, while it is a hidden NPC's.
    known_turn = models.JSONField(default=list)
    # The page that last passed the turn. Its next tap counts even if it has not heard back yet.
    passed_from = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"Round {self.round} in {self.campaign}"


class Combatant(models.Model):
    fight = models.ForeignKey(Fight, models.CASCADE, related_name="combatants")
    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    initiative = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.character}: {self.initiative}"


class Tactic(models.Model):
    """How an NPC last attacked, so that one tap does it again."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    weapon = models.CharField(max_length=80, blank=True)  # A name. Empty for all that it has.
    target = models.ForeignKey(Character, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.character} at {self.target}"
