from collections.abc import Iterable
from itertools import pairwise
from uuid import uuid4

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q

from skills.models.constraints import rule, within
from skills.models.keys import Keyed
from skills.models.revisions import RulesData
from skills.rules.catalogue import HIGHEST_LEVEL
from skills.rules.formulas import ScoreRoll
from skills.rules.refusal import Refusal
from skills.rules.resolver import SYSTEMS

DIFFICULTIES = range(1, 61)


def system_choices() -> list[tuple[str, str]]:
    return list(SYSTEMS.items())


def validate_formula(text: str) -> None:
    try:
        ScoreRoll.of(text)
    except Refusal as refusal:
        raise ValidationError(str(refusal)) from None


def validate_difficulties(numbers: object) -> None:
    if not isinstance(numbers, list) or not all(
        type(number) is int and number in DIFFICULTIES for number in numbers
    ):
        raise ValidationError(
            f"Give whole numbers from {DIFFICULTIES[0]} to {DIFFICULTIES[-1]}, as in 10, 15, 20."
        )


class Ruleset(Keyed):
    to_ruleset = ()

    system = models.CharField(
        max_length=20, choices=system_choices, help_text="How its checks are rolled."
    )
    notice = models.TextField(
        blank=True, help_text="Shown to players with the catalogue: where the lists come from, say."
    )
    score_formula = models.CharField(
        max_length=40,
        default="3d6",
        validators=[validate_formula],
        help_text="The dice that a new character rolls for each attribute.",
    )
    no_sure_things = models.BooleanField(
        default=False,
        help_text="A house rule: modifiers move the chance, and no check is certain or hopeless.",
    )
    two_dice_harm = models.PositiveSmallIntegerField(
        "health lost on two dice",
        default=1,
        help_text="What a failed treatment costs the patient when it is rolled on two dice.",
    )
    top_level = models.PositiveSmallIntegerField(
        default=20, help_text="The highest level that a player's character can reach."
    )
    starting_points = models.PositiveSmallIntegerField(
        default=0, help_text="The Skill Points that a new character has to spend on rolls."
    )
    difficulties = models.JSONField(default=list, blank=True, validators=[validate_difficulties])
    observer_skill = models.ForeignKey(
        "skills.Skill",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="What an observer rolls in an opposed check, unless the skill names another. "
        "Left blank, both sides roll the same skill.",
    )
    editors = models.ManyToManyField(
        settings.AUTH_USER_MODEL,
        blank=True,
        related_name="edited_rulesets",
        help_text="They can edit this ruleset and nothing else, from their campaign's Rules page. "
        "Their edits reach every campaign that plays by it, so give a GM a duplicate.",
    )
    # The key of the shipped ruleset that it was loaded from. A host's own may have had that key.
    shipped_as = models.CharField(max_length=20, blank=True, editable=False)
    revision = models.UUIDField(default=uuid4, editable=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["key"], name="ruleset_key_is_unique"),
            rule("ruleset_has_a_key", ~Q(key=""), "A ruleset needs a key."),
            within("ruleset", "starting_points", 0, 99),
            within("ruleset", "two_dice_harm", 0, 99),
            within("ruleset", "top_level", 1, HIGHEST_LEVEL),
        ]

    def clean(self) -> None:
        super().clean()
        if self.observer_skill and (reason := self.observer_skill.cannot_observe(self.pk)):
            raise ValidationError({"observer_skill": reason})

    @property
    def in_use(self) -> bool:
        """Whether a campaign plays by it: nothing else protects a ruleset from deletion."""
        return any(
            relation.related_model._default_manager.filter(**{relation.field.name: self}).exists()
            for relation in self._meta.related_objects
            if relation.on_delete is models.PROTECT
        )


class ModifierBand(RulesData):
    ruleset = models.ForeignKey(Ruleset, models.CASCADE, related_name="bands")
    lowest = models.PositiveSmallIntegerField("lowest score")
    highest = models.PositiveSmallIntegerField("highest score")
    modifier = models.SmallIntegerField()

    class Meta:
        ordering = ["lowest"]
        constraints = [
            rule(
                "band_runs_upwards",
                Q(lowest__lte=F("highest")),
                "The lowest score cannot be above the highest.",
            ),
            within("band", "highest", 0, 100),
            within("band", "modifier", -20, 20),
        ]

    def __str__(self) -> str:
        return f"{self.lowest} to {self.highest}"


def check_modifier_table(bands: Iterable[ModifierBand], score_formula: str) -> None:
    """Refuse a table that fails to give exactly one modifier to each score that can be rolled."""
    table = sorted(bands, key=lambda band: band.lowest)
    if not table:
        raise ValidationError("The modifier table needs at least one band of scores.")
    for band, following in pairwise(table):
        if following.lowest <= band.highest:
            raise ValidationError(f"The bands {band} and {following} overlap.")
        if following.lowest > band.highest + 1:
            raise ValidationError(f"There is a gap: no band holds a score of {band.highest + 1}.")
    least, most = ScoreRoll.of(score_formula).parsed.span
    if least < table[0].lowest or most > table[-1].highest:
        raise ValidationError(
            f"{score_formula} rolls from {least} to {most}, "
            f"but the table only runs from {table[0].lowest} to {table[-1].highest}."
        )
