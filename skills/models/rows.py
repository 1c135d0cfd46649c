"""What all of a ruleset's lists share, and the lists that need nothing more."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower

from skills.models.constraints import one_of, rule, within
from skills.models.keys import Keyed
from skills.models.rulesets import Ruleset
from skills.rules.catalogue import MOST_HEALTH, FeatEffect
from skills.rules.names import name_key

LARGEST_SMALLINT = 32_767
# An item adds to a row of any of these by its key alone, so no two of their rows have one key.
KEYED_TOGETHER = ("skills", "rolls", "stats", "counters")


class Row(Keyed):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE)
    description = models.TextField(blank=True, help_text="What players read about it.")
    position = models.SmallIntegerField(
        default=0, help_text="Lower numbers are listed first, and equal ones by name."
    )
    retired = models.BooleanField(
        default=False, help_text="Nobody can choose it any more. Sheets that have it lose nothing."
    )

    class Meta:
        abstract = True
        ordering = ["position", Lower("name"), "pk"]
        constraints = [
            models.UniqueConstraint(fields=["ruleset", "key"], name="%(class)s_key_is_unique"),
            rule("%(class)s_has_a_key", ~Q(key=""), "It needs a key."),
        ]

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """SQLite takes any number for a small one, and the data could then not go to PostgreSQL."""
        super().clean_fields(exclude)
        too_large = {
            field.name: f"Use a number no further from 0 than {LARGEST_SMALLINT:,}."
            for field in self._meta.concrete_fields
            if isinstance(field, models.SmallIntegerField) and field.name not in (exclude or ())
            if abs(getattr(self, field.name) or 0) > LARGEST_SMALLINT
        }
        if too_large:
            raise ValidationError(too_large)

    def clean(self) -> None:
        super().clean()
        if self.pk and self.essential:
            stored = type(self)._default_manager.get(pk=self.pk)
            leaving = self.retired or stored.essential != self.essential
            if leaving and (reason := self.why_needed([stored])):
                raise ValidationError(reason)

    @property
    def essential(self) -> str:
        """What every new character must have one of, if this row is one of those."""
        return ""

    @classmethod
    def why_needed(cls, leaving: Collection[Row]) -> str:
        """Why these rows cannot all be taken out of play, if they cannot."""
        rulesets = {row.ruleset_id for row in leaving if row.essential}
        others = cls._default_manager.filter(ruleset__in=rulesets, retired=False)
        left = {(row.ruleset_id, row.essential) for row in others if row not in leaving}
        for row in leaving:
            if row.essential and not row.retired and (row.ruleset_id, row.essential) not in left:
                return (
                    f"That would leave {row.ruleset} with no {row.essential}, and every new "
                    "character needs one. Add another first."
                )
        return ""

    def peers(self) -> models.QuerySet[Any]:
        return super().peers().filter(ruleset=self.ruleset_id)

    def _keys_taken(self) -> set[str]:
        if self._meta.default_related_name not in KEYED_TOGETHER:
            return super()._keys_taken()
        lists = (getattr(self.ruleset, name) for name in KEYED_TOGETHER)
        return {key for rows in lists for key in rows.values_list("key", flat=True)}

    def validate_unique(self, exclude: Any = None) -> None:
        super().validate_unique(exclude)
        for key, name, retired in self.peers().values_list("key", "name", "retired"):
            if key == self.key:
                raise ValidationError(f"{name} already has the key “{key}”. Leave the key blank.")
            if name_key(name) == name_key(self.name) and not (retired or self.retired):
                raise ValidationError(f"This ruleset already has {name}. Choose another name.")

    def outside(self, ruleset_id: int | None) -> str:
        """Why a row of that ruleset cannot refer to this one, if it cannot."""
        if self.ruleset_id == ruleset_id:
            return ""
        return f"{self.name} belongs to another ruleset, {self.ruleset}."


class CharacterClass(Row):
    first_points = models.PositiveSmallIntegerField(
        "points at level 1", default=0, help_text="Each skill point raises one rank by one."
    )
    later_points = models.PositiveSmallIntegerField("points at each later level", default=0)

    class Meta(Row.Meta):
        default_related_name = "classes"
        verbose_name = "class"
        verbose_name_plural = "classes"
        constraints = [
            *Row.Meta.constraints,
            within("class", "first_points", 0, 99),
            within("class", "later_points", 0, 99),
        ]

    @property
    def essential(self) -> str:
        return "class"


class Feat(Row):
    effect = models.CharField(
        max_length=20,
        blank=True,
        choices=[
            (FeatEffect.POINTS.value, "Adds Skill Points"),
            (FeatEffect.RECOVER.value, "Recovers a traded skill"),
        ],
        help_text="With no effect, a feat is a name and a note on the sheet.",
    )
    points = models.PositiveSmallIntegerField(
        default=0, help_text="How many Skill Points it adds, if that is its effect."
    )

    class Meta(Row.Meta):
        default_related_name = "feats"
        constraints = [
            *Row.Meta.constraints,
            one_of("feat", "effect", ["", *FeatEffect]),
            within("feat", "points", 0, 99),
            rule(
                "feat_points_go_with_their_effect",
                Q(effect=FeatEffect.POINTS.value, points__gt=0)
                | (~Q(effect=FeatEffect.POINTS.value) & Q(points=0)),
                "A feat that adds Skill Points needs 1 or more, and any other feat needs 0.",
            ),
        ]


class LanguageKind(Row):
    penalty = models.PositiveSmallIntegerField(
        default=0, help_text="How much harder it is to know a language of this kind."
    )

    class Meta(Row.Meta):
        default_related_name = "language_kinds"
        constraints = [*Row.Meta.constraints, within("language_kind", "penalty", 0, 20)]


class Pool(Row):
    start = models.PositiveSmallIntegerField(
        "starting maximum",
        default=1,
        help_text="What a new sheet starts with. Each player can then type their own.",
    )
    refills = models.BooleanField("refilled by a Rest", default=False)

    class Meta(Row.Meta):
        default_related_name = "pools"
        verbose_name = "health pool"
        constraints = [*Row.Meta.constraints, within("pool", "start", 0, MOST_HEALTH)]

    @property
    def essential(self) -> str:
        return "health pool"
