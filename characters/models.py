from django.db import models
from django.db.models import Q
from django.urls import reverse

from characters.campaigns.models import Campaign, Seat
from characters.ids import random_id
from config.names import unnumbered
from skills.rules.catalogue import HIGHEST_LEVEL

NAME_LENGTH = 60
NOTE_LENGTH = 20_000
LARGEST_NUMBER = 999_999_999
MOST_ROWS = 500
UNSEEN = "someone"  # What players read in place of a hidden NPC's name.


class Colour(models.TextChoices):
    """In the order that they are handed out. static/css/base.css has their shades."""

    TEAL = "teal"
    OCHRE = "ochre"
    VIOLET = "violet"
    MOSS = "moss"
    BLUE = "blue"
    ROSE = "rose"
    RUST = "rust"
    SLATE = "slate"


class CharacterQuerySet(models.QuerySet["Character"]):
    def active(self) -> CharacterQuerySet:
        return self.filter(retired=False)

    def in_play(self) -> CharacterQuerySet:
        return self.filter(retired=False, finished=True)

    def of_players(self) -> CharacterQuerySet:
        return self.filter(owner__isnull=False)

    def party(self) -> CharacterQuerySet:
        return self.in_play().of_players()

    def hidden(self) -> CharacterQuerySet:
        return self.filter(owner=None, shown=False)

    def not_hidden(self) -> CharacterQuerySet:
        return self.filter(Q(owner__isnull=False) | Q(shown=True))

    def in_the_scene(self) -> CharacterQuerySet:
        return self.in_play().filter(Q(owner__isnull=False) | Q(on_stage=True))

    def played_by(self, seat: Seat) -> CharacterQuerySet:
        return self.filter(Q(owner=seat) | Q(borrower=seat))


class Character(models.Model):
    """What was chosen and what was spent. Bonuses, ranks and maximums are derived by its Sheet."""

    id = models.CharField(primary_key=True, max_length=16, default=random_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    # An NPC has no owner.
    owner = models.ForeignKey(Seat, models.RESTRICT, null=True, related_name="characters")
    borrower = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    finished = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)
    shown = models.BooleanField("shown to players", default=False)
    on_stage = models.BooleanField("on stage", default=True)

    name = models.CharField(max_length=NAME_LENGTH)
    colour = models.CharField(max_length=10, choices=Colour, blank=True)  # An NPC starts with none.
    level = models.PositiveSmallIntegerField(default=1)
    strength = models.PositiveSmallIntegerField(default=10)
    dexterity = models.PositiveSmallIntegerField(default=10)
    constitution = models.PositiveSmallIntegerField(default=10)
    intelligence = models.PositiveSmallIntegerField(default=10)
    wisdom = models.PositiveSmallIntegerField(default=10)
    charisma = models.PositiveSmallIntegerField(default=10)
    # The fields of skills.rules.builds.Choice, for each choice in the order it was made.
    choices = models.JSONField(default=list)
    granted_points = models.PositiveSmallIntegerField("granted points", default=0)
    points_spent = models.PositiveSmallIntegerField("Skill Points spent", default=0)

    # Each pool's key, with its value and its maximum. One that is missing is full at its start.
    pools = models.JSONField(default=dict)
    stats = models.JSONField(default=dict)  # Those that were typed, by key.

    notes = models.TextField(blank=True, max_length=NOTE_LENGTH)
    gm_notes = models.TextField("GM's notes", blank=True, max_length=NOTE_LENGTH)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]
        constraints = [
            models.CheckConstraint(
                name="level_within_rules", condition=Q(level__range=(1, HIGHEST_LEVEL))
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign.slug, self.pk])

    @property
    def is_npc(self) -> bool:
        return self.owner_id is None

    @property
    def is_hidden(self) -> bool:
        return self.is_npc and not self.shown

    @property
    def kind(self) -> str:
        """What numbered NPCs have in common, as Goblin 1 and Goblin 2 do."""
        return unnumbered(self.name) if self.is_npc else self.name

    @property
    def public_name(self) -> str:
        """As the players may know it today."""
        return UNSEEN if self.is_hidden else self.name

    def is_played_by(self, seat: Seat) -> bool:
        return seat.pk in (self.owner_id, self.borrower_id) or (seat.is_gm and self.is_npc)

    def set_pool(self, key: str, value: int, maximum: int) -> None:
        self.pools[key] = [value, maximum]


class SheetRow(models.Model):
    """A line in one of a sheet's lists. The history keeps the values that STORED names."""

    id = models.CharField(primary_key=True, max_length=16, default=random_id, editable=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="%(class)ss")
    name = models.CharField(max_length=80)
    skill = models.CharField(max_length=80, blank=True)
    position = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name


class Item(SheetRow):
    """Something a player writes on the sheet. A modifier with no skill applies to every check."""

    class Kind(models.TextChoices):
        GEAR = "gear", "Gear"
        COUNTER = "counter", "Counter"
        MODIFIER = "modifier", "Standing modifier"
        FORMULA = "formula", "Saved formula"
        ABILITY = "ability", "Spell or ability"  # Its value is the uses left of its maximum.

    class Does(models.TextChoices):
        DAMAGE = "damage"
        HEALING = "healing"

    STORED = (
        *("kind", "name", "skill", "position"),
        *("value", "maximum", "formula", "pinned", "is_health", "key", "tiny", "adds"),
        *("worn_adds", "worn", "hit", "against", "does", "ammunition", "refills"),
    )

    kind = models.CharField(max_length=10, choices=Kind)
    value = models.IntegerField(default=0)
    maximum = models.PositiveIntegerField(null=True, blank=True)
    formula = models.CharField(max_length=200, blank=True)
    pinned = models.BooleanField(default=False)
    is_health = models.BooleanField("shown to the party as health", default=False)
    key = models.CharField(max_length=80, blank=True)  # Of the ruleset's counter, if it is one.

    # skills.rules.catalogue.KnownItem says what these mean.
    tiny = models.BooleanField(default=False)
    adds = models.JSONField("adds", default=dict)
    worn_adds = models.JSONField("adds while worn", default=dict)
    worn = models.BooleanField(default=False)
    hit = models.CharField("roll to hit", max_length=200, blank=True)
    against = models.CharField(max_length=80, blank=True)
    does = models.CharField(max_length=10, choices=Does, blank=True)
    ammunition = models.CharField(max_length=80, blank=True)
    refills = models.BooleanField("refilled by a Rest", default=False)

    @property
    def title(self) -> str:
        """The ruleset's own counters need no introduction."""
        return self.name if self.key else f"{self.get_kind_display()}: {self.name}"

    @property
    def reading(self) -> str:
        if self.kind == self.Kind.FORMULA:
            return self.formula
        return str(self.value) if self.maximum is None else f"{self.value}/{self.maximum}"


class Mark(SheetRow):
    """Something a roll leaves behind. `name` is its subject as people read it."""

    class Kind(models.TextChoices):
        KNOWN = "known", "Knows"
        LOCKED = "locked", "Locked"
        TREATED = "treated", "Treated"
        SURPRISED = "surprised", "Has Surprised"

    STORED = ("kind", "name", "skill", "position", "subject", "level", "roll_id", "held")

    kind = models.CharField(max_length=10, choices=Kind)
    subject = models.TextField()  # A character's id, or a name as names are matched.
    level = models.PositiveSmallIntegerField(default=0)  # A lock holds while this level lasts.
    roll_id = models.CharField(max_length=16, blank=True)
    # Left by a blind roll: it limits another try, and only the GM knows of it.
    held = models.BooleanField(default=False)

    @property
    def title(self) -> str:
        """A held mark stands for an attempt, which may turn out to have failed."""
        attempts = {self.Kind.SURPRISED.value: "Sneaks up on", self.Kind.LOCKED.value: "Has tried"}
        return (self.held and attempts.get(self.kind)) or self.get_kind_display()

    @property
    def likeness(self) -> dict[str, object]:
        """Marks that share these are one to people. Each failure leaves a lock of its own."""
        apart = ("roll_id",) if self.held else ("level",) if self.kind == self.Kind.LOCKED else ()
        return {name: getattr(self, name) for name in ("kind", "skill", "subject", "held", *apart)}

    @property
    def reading(self) -> str:
        return f"{self.name} (held until the result is out)" if self.held else self.name


class Language(models.Model):
    """A campaign's languages, and the subjects of any other skill that learns as Language does."""

    id = models.CharField(primary_key=True, max_length=16, default=random_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="languages")
    skill = models.CharField(max_length=80)
    name = models.CharField(max_length=NAME_LENGTH)
    key = models.TextField()
    kind = models.CharField(max_length=80)
    met = models.BooleanField(default=False)
    # What `met` goes back to if its rolls are void. None: only a roll has put it on the list.
    met_by_gm = models.BooleanField(null=True)

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "skill", "key"], name="language_once"),
        ]

    def __str__(self) -> str:
        return self.name
