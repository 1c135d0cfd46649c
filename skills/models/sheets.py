"""The rest of a sheet: stats, rolls, counters, class tables and common items.

What these rows say of one another is checked for a whole ruleset, in `skills.rules.consistency`.
"""

from collections.abc import Container

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q

from config.names import first_free
from skills.models.constraints import one_of, rule, within
from skills.models.keys import key_from
from skills.models.revisions import RulesData
from skills.models.rows import CharacterClass, Row
from skills.rules.catalogue import HIGHEST_LEVEL
from skills.rules.notation import MOST_CHARACTERS
from skills.rules.numbers import split_numbers
from skills.rules.references import is_readable
from skills.rules.refusal import Refusal

LARGEST_COUNT = 999_999_999
MOST_USES = 999
NAME_ON_A_SHEET = 60

_NAMES = "It can name attributes, Level, Gear lines, stats and counters."
_PINNED = "Shown at the top of a sheet, and on the GM's screen."


def validate_numbers(text: str) -> None:
    try:
        split_numbers(text)
    except Refusal as refusal:
        raise ValidationError(str(refusal)) from None


def _numbers(name: str, help_text: str) -> models.TextField[str, str]:
    return models.TextField(name, blank=True, validators=[validate_numbers], help_text=help_text)


def _formula(name: str, help_text: str, *, blank: bool = True) -> models.CharField[str, str]:
    return models.CharField(name, max_length=MOST_CHARACTERS, blank=blank, help_text=help_text)


class NamedInFormulas(Row):
    class Meta(Row.Meta):
        abstract = True

    @classmethod
    def key_for(cls, name: str, taken: Container[str]) -> str:
        """A formula would read a hyphen as a minus, and “d6_bonus” as a die."""
        stem = key_from(name, ()).replace("-", "_")
        return first_free(stem if is_readable(stem) else f"n_{stem}", taken, "_")


class Stat(NamedInFormulas):
    formula = _formula(
        "formula",
        f"With no dice, as in 12 + DEX. {_NAMES} A class table's number is used instead, where "
        "there is one. With neither, each player types it.",
    )
    pinned = models.BooleanField(default=False, help_text=_PINNED)

    class Meta(Row.Meta):
        default_related_name = "stats"


class NamedRoll(Row):
    formula = _formula(
        "formula", f"Dice and perhaps a target, as in d20 + STR >= 15. {_NAMES}", blank=False
    )
    group = models.CharField(
        max_length=30, blank=True, help_text="The heading that a sheet lists it under."
    )
    naturals = models.BooleanField(
        "natural rolls decide it",
        default=False,
        help_text="The first die's best face always succeeds, and its worst always fails.",
    )

    class Meta(Row.Meta):
        default_related_name = "rolls"
        verbose_name = "roll"


class Counter(NamedInFormulas):
    name = models.CharField(max_length=NAME_ON_A_SHEET)
    start = models.IntegerField("starts at", default=0)
    pinned = models.BooleanField(default=False, help_text=_PINNED)
    advances = models.BooleanField(
        "counts towards levels",
        default=False,
        help_text="Class tables say how much of it each level needs. Only one counter can.",
    )

    class Meta(Row.Meta):
        default_related_name = "counters"
        constraints = [
            *Row.Meta.constraints,
            within("counter", "start", -LARGEST_COUNT, LARGEST_COUNT),
        ]


class ClassLevel(RulesData):
    to_ruleset = ("character_class", "ruleset")

    character_class = models.ForeignKey(CharacterClass, models.CASCADE, related_name="levels")
    level = models.PositiveSmallIntegerField()
    needs = models.PositiveIntegerField(
        null=True, blank=True, help_text="How much of the counter that counts towards levels."
    )
    hit_die = _formula("hit die", "The health gained, as in max(1, d8 + CON).")
    stats = _numbers("stats", "Each stat's name and its number, with commas between.")
    ranks = _numbers("free ranks", "What skills stand at before any point is spent: Climb 3.")

    class Meta:
        ordering = ["level"]
        verbose_name = "line of a class table"
        verbose_name_plural = "lines of class tables"
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["character_class", "level"], name="level_has_one_line"),
            within("class_level", "level", 1, HIGHEST_LEVEL),
            within("class_level", "needs", 0, LARGEST_COUNT),
        ]

    def __str__(self) -> str:
        return f"Level {self.level}"


class KnownItem(Row):
    name = models.CharField(max_length=NAME_ON_A_SHEET)
    is_ability = models.BooleanField(
        "spell or ability", default=False, help_text="It is listed apart from gear."
    )
    tiny = models.BooleanField(default=False, help_text="It is not counted among the Gear lines.")
    adds = _numbers("adds", "To stats, rolls or skills, while it is on the sheet: Climb +1.")
    worn_adds = _numbers("adds while worn", "The same, but only while it is worn or held ready.")
    hit = _formula("roll to hit", "For a weapon: one of the ruleset's rolls, or else a formula.")
    against = models.CharField(
        max_length=80,
        blank=True,
        help_text="The target's stat that the roll to hit must reach.",
    )
    formula = _formula("formula", f"Its damage or healing, or whatever else it rolls. {_NAMES}")
    does = models.CharField(
        max_length=10,
        blank=True,
        choices=[("damage", "Damage"), ("healing", "Healing")],
        help_text="What the formula's total can be applied as.",
    )
    ammunition = models.CharField(
        max_length=80, blank=True, help_text="The name of the gear that each attack uses one of."
    )
    uses = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Of a spell or ability. Left blank, there is no limit."
    )
    refills = models.BooleanField("refilled by a Rest", default=False)

    class Meta(Row.Meta):
        default_related_name = "items"
        verbose_name = "item"
        constraints = [
            *Row.Meta.constraints,
            one_of("item", "does", ["", "damage", "healing"]),
            within("item", "uses", 1, MOST_USES),
            rule(
                "item_against_goes_with_a_hit",
                Q(against="") | ~Q(hit=""),
                "Only a roll to hit is rolled against a stat. Give one, or leave Against blank.",
            ),
            rule(
                "item_uses_belong_to_an_ability",
                Q(uses__isnull=True) | Q(is_ability=True),
                "Only a spell or ability has uses. Gear has a count, which its owner types.",
            ),
            rule(
                "item_refills_its_uses",
                Q(refills=False) | Q(uses__isnull=False),
                "A Rest refills uses, so say how many it has.",
            ),
        ]
