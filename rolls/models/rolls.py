"""Rolls, and the GM's requests for them."""

from typing import Any, Self

from django.db import models
from django.db.models import Q

from characters.campaigns.models import Campaign, Seat
from characters.ids import random_id
from characters.models import Character
from rolls.attempts import Aim
from rolls.history.records import ROLL_FACTS
from rolls.models.indexes import has, in_order
from rolls.said import effects_in_words, is_a_hit_die
from skills.rules import resolver
from skills.rules.checks import Check, Result
from skills.rules.formulas import FormulaRoll

LONGEST_REASON_TO_ASK = 80


class Visibility(models.TextChoices):
    """From the most open to the most secret."""

    EVERYONE = "everyone", "Everyone"
    PRIVATE = "private", "Me and the GM"
    GM = "gm", "GM only"


class Outcome(models.TextChoices):
    SUCCESS = "success"
    FAILURE = "failure"

    @classmethod
    def of(cls, success: bool) -> Outcome:
        return cls.SUCCESS if success else cls.FAILURE


# A partial index serves only a query that repeats its condition.
NOT_PUBLIC = ~Q(visibility="everyone")


class RequestQuerySet(models.QuerySet["Request"]):
    def not_closed(self) -> Self:
        # With `closed=False`, SQLite ignores the index and reads every past request.
        return self.filter(closed__in=[False])


class Request(models.Model):
    """The GM's call for a roll. One with no answers only puts the GM's own rolls on one card."""

    id = models.CharField(primary_key=True, max_length=16, default=random_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="requests", db_index=False)
    number = models.PositiveBigIntegerField()  # That of the entry in which it was made.
    title = models.CharField(max_length=200)
    reason = models.CharField(max_length=LONGEST_REASON_TO_ASK, blank=True)  # Those asked read it.
    attempt = models.JSONField()  # The fields of an Attempt that the GM has fixed.
    closed = models.BooleanField(default=False)

    objects = RequestQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["campaign", "closed"], name="requests_not_closed")]

    def __str__(self) -> str:
        return self.title


class RollQuerySet(models.QuerySet["Roll"]):
    def open(self) -> RollQuerySet:
        return self.filter(state=Roll.State.OPEN).order_by("number")

    def kept_from_player(self) -> RollQuerySet:
        return self.filter(NOT_PUBLIC, visibility=Visibility.GM, npc=False, witness=None)

    def waiting(self) -> RollQuerySet:
        return self.filter(awaits__gt="").order_by("number")


class Roll(models.Model):
    """Where a roll stands now. The latest of its entries in the history says the same."""

    class State(models.TextChoices):
        OPEN = "open"  # A Skill Point may be spent.
        SETTLED = "settled"  # The dice are final. An outcome, if there is one, is the GM's alone.
        DECLARED = "declared"

    class Awaits(models.TextChoices):
        OBSERVER = "observer"
        UNAWARE = "unaware"

    id = models.CharField(primary_key=True, max_length=16, default=random_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rolls", db_index=False)
    # Those of its first entry. The number gives the order, whatever the clock has done.
    number = models.PositiveBigIntegerField()
    rolled_at = models.DateTimeField()
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="+", db_index=False)
    character = models.ForeignKey(
        Character, models.RESTRICT, null=True, related_name="rolls", db_index=False
    )
    request = models.ForeignKey(
        Request, models.RESTRICT, null=True, related_name="+", db_index=False
    )

    # The sheet and the catalogue as they were.
    character_name = models.CharField(max_length=60, blank=True)
    level = models.PositiveSmallIntegerField(null=True)
    npc = models.BooleanField(default=False)
    unnamed = models.BooleanField(default=False)  # Players do not know who rolled.
    skill = models.CharField(max_length=80, blank=True)  # Its key. Empty for a formula.
    title = models.CharField(max_length=200, blank=True)

    stored_check = models.JSONField()
    faces = models.JSONField(default=list)
    stored_result = models.JSONField(null=True)  # None when the GM ruled it automatic.
    stored_aim = models.JSONField(default=dict)
    entered = models.BooleanField(default=False)  # The faces came from real dice.

    visibility = models.CharField(max_length=10, choices=Visibility)
    # The player who is the "me" of a private roll, or who knows that they rolled blind.
    witness = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="+", db_index=False)
    # The verdict is the GM's alone until it is shared. A difficulty, if there is one, stays so.
    secret_difficulty = models.BooleanField(default=False)

    opponent = models.ForeignKey(
        "self", models.RESTRICT, null=True, related_name="+", db_index=False
    )
    is_observer = models.BooleanField(default=False)

    state = models.CharField(max_length=10, choices=State, default=State.SETTLED)
    awaits = models.CharField(max_length=10, choices=Awaits, blank=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    ruled = models.BooleanField(default=False)  # The outcome is the GM's word, not the dice's.
    was_held = models.BooleanField(default=False)  # It left a held mark until it took effect.
    stored_effects = models.JSONField(default=list)  # What it changed, as any viewer may know.
    void_reason = models.CharField(max_length=200, blank=True)

    objects = RollQuerySet.as_manager()

    class Meta:
        indexes = [
            # With the time in it, a filter by days need not read the rolls themselves.
            models.Index(name="rolls_in_order", fields=["campaign", "number", "rolled_at"]),
            in_order("rolls_open", only=Q(state="open")),
            in_order("rolls_waiting", only=Q(awaits__gt="")),
            # Without this, SQLite seeks a character's open rolls among all of that character's.
            models.Index(
                name="rolls_open_by_character",
                fields=["character", "state", "number"],
                condition=Q(state="open"),
            ),
            in_order("rolls_by_character", "character"),
            in_order("rolls_by_seat", "seat"),
            in_order("rolls_by_skill", "skill"),
            in_order("rolls_not_public", "visibility", only=NOT_PUBLIC),
            in_order("rolls_void", only=Q(void_reason__gt="")),
            # Without these, PostgreSQL scans every roll for each one that is erased.
            models.Index(name="rolls_opposed", fields=["opponent"], condition=has("opponent")),
            models.Index(name="rolls_requested", fields=["request"], condition=has("request")),
        ]
        constraints = [
            models.CheckConstraint(
                name="declared_has_outcome", condition=~Q(state="declared", outcome="")
            ),
            models.CheckConstraint(
                name="open_has_no_outcome", condition=~Q(state="open") | Q(outcome="")
            ),
        ]

    def __str__(self) -> str:
        return f"{self.character_name} {self.title}".strip()

    @property
    def description(self) -> Check:
        return resolver.read_check(self.stored_check)

    @property
    def result(self) -> Result | None:
        return resolver.read_result(self.stored_result) if self.stored_result else None

    @property
    def aim(self) -> Aim:
        return Aim(**self.stored_aim)

    @property
    def effects(self) -> list[str]:
        return effects_in_words(self.stored_effects, self.aim.name)

    @property
    def amount(self) -> int | None:
        """As damage or healing: the last total of a formula, unless that has a target."""
        check, result = self.description, self.result
        if self.skill or not (isinstance(check, FormulaRoll) and result) or check.sets_scores:
            return None
        if is_a_hit_die(self.stored_effects):
            return None
        if check.parsed.totals[-1].target or (self.aim.is_attack and not self.aim.does):
            return None
        return max(0, (result.totals or (result.total,))[-1])

    def is_applied_to(self, character_id: str) -> bool:
        return any(effect.get("target") == character_id for effect in self.stored_effects)

    @property
    def waits_to_be_applied(self) -> bool:
        aim = self.aim
        is_due = aim.does and aim.target and self.outcome != Outcome.FAILURE and not self.is_void
        return bool(is_due) and not self.is_applied_to(aim.target)

    @property
    def is_void(self) -> bool:
        return bool(self.void_reason)

    @property
    def is_blind(self) -> bool:
        return self.visibility == Visibility.GM

    @property
    def is_kept_from_player(self) -> bool:
        """The GM rolled it for a character whose player does not even know that."""
        return self.is_blind and not self.npc and self.witness_id is None

    @property
    def is_read_by_players(self) -> bool:
        return self.visibility == Visibility.EVERYONE or self.witness_id is not None

    @property
    def is_in_force(self) -> bool:
        """Whether its effects apply. A blind roll's would give it away."""
        return self.state == self.State.DECLARED and not self.is_blind and not self.is_void

    @property
    def needs_no_verdict(self) -> bool:
        """Settled in the open with nothing to beat. Complete, though the GM may declare it."""
        pending = self.outcome or self.awaits or self.aim.opposed or self.is_blind
        return self.state == self.State.SETTLED and not pending and not self.is_void

    @property
    def has_verdict_to_share(self) -> bool:
        return bool(self.outcome) and self.state == self.State.SETTLED and not self.is_void

    def decide(self, outcome: str) -> None:
        """Every verdict is given here, so that no way of reaching one can give a secret away."""
        self.outcome, self.awaits = outcome, ""
        self.state = self.State.SETTLED if self.secret_difficulty else self.State.DECLARED

    def resolve(self, check: Check, faces: list[int]) -> None:
        self.stored_check, self.faces = resolver.describe(check), faces
        self.stored_result = resolver.describe(resolver.resolve(check, faces))

    def facts(self) -> dict[str, Any]:
        return {fact: value for fact, name in ROLL_FACTS.items() if (value := getattr(self, name))}

    @classmethod
    def from_facts(cls, facts: dict[str, Any], **others: Any) -> Self:
        return cls(**{ROLL_FACTS[fact]: value for fact, value in facts.items()}, **others)


class Answer(models.Model):
    """One character's part in a request: rolled, excused, or still to come."""

    id = models.CharField(primary_key=True, max_length=16, default=random_id, editable=False)
    request = models.ForeignKey(Request, models.CASCADE, related_name="answers")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    roll = models.OneToOneField(Roll, models.RESTRICT, null=True, related_name="+")
    excuse = models.CharField(max_length=400, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["request", "character"], name="one_answer_each"),
        ]

    def __str__(self) -> str:
        return f"{self.character}: {self.request}"

    @property
    def is_due(self) -> bool:
        return self.roll_id is None and not self.excuse and not self.character.retired
