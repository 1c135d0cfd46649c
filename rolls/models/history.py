"""A campaign's history, and the play sessions that divide it."""

from functools import cached_property
from typing import Any, NoReturn

from django.db import models
from django.db.models import Q

from characters.campaigns.models import Campaign, Seat
from characters.ids import random_id
from characters.models import Character
from rolls.history.records import Record
from rolls.models.indexes import has, in_order
from rolls.models.rolls import Roll

_NOT_A_ROLL = ~Q(kind="roll")


class PlaySession(models.Model):
    """A named stretch of the history, which lasts until the next one starts."""

    id = models.CharField(primary_key=True, max_length=16, default=random_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="play_sessions")
    name = models.CharField(max_length=80)
    number = models.PositiveBigIntegerField()  # That of its first entry.
    started_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.name

    def last_number(self) -> int | None:
        """None for the session in progress."""
        later = self.campaign.play_sessions.filter(number__gt=self.number).first()
        return later.number - 1 if later else None


class EntryQuerySet(models.QuerySet["Entry"]):
    def beside_rolls(self) -> EntryQuerySet:
        """All but the first entry of each roll. Only these are indexed by kind and seat."""
        return self.filter(_NOT_A_ROLL)


class Entry(models.Model):
    """One link of a campaign's history. `text` is the record; the other columns index it."""

    class Kind(models.TextChoices):
        ROLL = "roll", "Rolls"
        STEP = "step", "Spends and rulings"  # What became of a roll afterwards.
        EFFECT = "effect", "Effects"  # A change to the effects on a roll's card.
        TIE = "tie", "Names tied to sheets"
        SHEET = "sheet", "Sheet changes"
        REQUEST = "request", "Requests"
        TABLE = "table", "Table events"
        SEAT = "seat", "Seats"
        NOTE = "note", "Notes"
        FIGHT = "fight", "Fights"
        CLOCK = "clock", "The clock"

    # Kinds that carry the facts of their roll. Whoever sees the roll sees all but a tie.
    ROLL_KINDS = (Kind.ROLL, Kind.STEP, Kind.EFFECT, Kind.TIE)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveBigIntegerField()
    at = models.DateTimeField()
    event = models.CharField(max_length=40, blank=True)  # Empty in version 1.
    kind = models.CharField(max_length=10, choices=Kind)
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="+", db_index=False)
    roll = models.ForeignKey(Roll, models.RESTRICT, null=True, related_name="entries")
    public = models.BooleanField(default=False)
    undoes = models.PositiveBigIntegerField(null=True)  # The number of the entry that it reverses.
    text = models.TextField()
    hash = models.CharField(max_length=64)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_chain"),
        ]
        indexes = [
            models.Index(name="entries_by_time", fields=["campaign", "at"]),
            # Rolls are found through their own table, so a plain roll pays for none of these.
            in_order("entries_in_order", only=_NOT_A_ROLL),
            in_order("entries_by_kind", "kind", only=_NOT_A_ROLL),
            in_order("entries_by_seat", "seat", only=_NOT_A_ROLL),
            models.Index(name="undoings", fields=["campaign", "undoes"], condition=has("undoes")),
        ]

    def __str__(self) -> str:
        return f"Entry {self.number}"

    def save(self, **options: Any) -> None:
        options["force_insert"] = True
        super().save(**options)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("The history is append-only. A correction is a new entry.")

    @cached_property
    def record(self) -> Record:
        return Record.read(self.text)


class Mention(models.Model):
    """An index of the entries that concern a character, apart from the first of each roll."""

    pk = models.CompositePrimaryKey("entry_id", "character_id")
    # With any other rule here, Django would load every entry in order to erase a campaign.
    entry = models.ForeignKey(Entry, models.DO_NOTHING, related_name="mentions", db_index=False)
    character = models.ForeignKey(
        Character, models.CASCADE, related_name="mentions", db_index=False
    )
    number = models.PositiveBigIntegerField()
    # The player who may read what the entry did to this sheet.
    witness = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="+", db_index=False)

    class Meta:
        indexes = [models.Index(name="mentions_in_order", fields=["character", "number"])]

    def __str__(self) -> str:
        return f"Entry {self.number} mentions {self.character}"
