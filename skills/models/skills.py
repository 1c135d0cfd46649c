from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.db.models import F, Q

from skills.models.constraints import one_of, rule, within
from skills.models.revisions import RulesData
from skills.models.rows import Row
from skills.rules.catalogue import ATTRIBUTES, Effect, RetryLimit

_ATTRIBUTES = [(attribute, attribute.title()) for attribute in ATTRIBUTES]

# What parts one quick modifier from the next in a spreadsheet's cell.
BETWEEN_MODIFIERS = r"[;|\n]|(?<=[\d)])\s*,"


class Skill(Row):
    attribute = models.CharField(
        max_length=20, blank=True, choices=_ATTRIBUTES, help_text="Its modifier applies to a roll."
    )
    second_attribute = models.CharField(
        max_length=20,
        blank=True,
        choices=_ATTRIBUTES,
        help_text="The roller may use this one instead. A skill that sneaks uses it to hide "
        "an object.",
    )
    passive = models.BooleanField(
        default=False, help_text="Never rolled: in effect when trained, and nothing otherwise."
    )
    trained_only = models.BooleanField(default=False, help_text="It cannot be tried untrained.")
    free_when_asked = models.BooleanField(
        default=False, help_text="When the GM asks for this roll, the Skill Point is free."
    )
    effect = models.CharField(
        max_length=20,
        blank=True,
        choices=[
            (Effect.HEAL.value, "Heals or harms a patient"),
            (Effect.LEARN.value, "Learns a language"),
            (Effect.STEALTH.value, "Sneaks: opposed, and can surprise"),
            (Effect.SNEAK_ATTACK.value, "Multiplies damage"),
        ],
        help_text="What a roll does beyond succeeding or failing. Any skill can borrow one.",
    )
    retry_limit = models.CharField(
        max_length=20,
        blank=True,
        choices=[
            (RetryLimit.LEVEL.value, "After a failure, not until the next level"),
            (RetryLimit.ENCOUNTER.value, "Once per encounter or injury"),
        ],
        help_text="When it can be tried again on the same subject.",
    )
    subject = models.CharField(
        max_length=30,
        blank=True,
        help_text="What it is tried on, as the sheet should ask: Patient, Area, Topic.",
    )
    minutes = models.PositiveSmallIntegerField(
        default=0, help_text="How long an attempt takes. At 0, the card does not say."
    )
    opposed_by = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="What an observer rolls against it, if not the ruleset's usual skill.",
    )

    class Meta(Row.Meta):
        default_related_name = "skills"
        constraints = [
            *Row.Meta.constraints,
            one_of("skill", "attribute", ["", *ATTRIBUTES]),
            one_of("skill", "second_attribute", ["", *ATTRIBUTES]),
            one_of("skill", "effect", ["", *Effect]),
            one_of("skill", "retry_limit", ["", *RetryLimit]),
            rule(
                "skill_second_attribute_is_another",
                Q(second_attribute="") | ~(Q(attribute="") | Q(attribute=F("second_attribute"))),
                "A second attribute needs a first one, and must differ from it.",
            ),
            rule(
                "passive_skill_is_never_rolled",
                Q(passive=False) | Q(free_when_asked=False, retry_limit=""),
                "A passive skill is never rolled, so it has no free point and no retry limit.",
            ),
            rule(
                "skill_limit_has_a_subject",
                Q(retry_limit="") | ~Q(subject=""),
                "A retry limit needs a subject to apply to, such as Area or Topic.",
            ),
            rule(
                "multiplier_is_not_a_check",
                ~Q(effect=Effect.SNEAK_ATTACK.value) | Q(attribute="", retry_limit=""),
                "A skill that multiplies damage is not a check, "
                "so it has no attribute and no retry limit.",
            ),
        ]

    def clean(self) -> None:
        super().clean()
        if self.opposed_by and (reason := self.opposed_by.cannot_observe(self.ruleset_id)):
            raise ValidationError({"opposed_by": reason})
        if self.pk and not self.is_check:
            if opposed := self.peers().filter(opposed_by=self).first():
                raise ValidationError(f"{self.name} opposes {opposed}, so it must stay a check.")
            if self.ruleset.observer_skill_id == self.pk:
                raise ValidationError(f"Observers roll {self.name}, so it must stay a check.")

    @property
    def is_check(self) -> bool:
        return not self.passive and self.effect != Effect.SNEAK_ATTACK

    def cannot_observe(self, ruleset_id: int | None) -> str:
        """Why an observer in that ruleset cannot answer with this skill, if they cannot."""
        if not self.is_check:
            return f"{self.name} is never rolled as a check, so an observer cannot use it."
        return self.outside(ruleset_id)


class QuickModifier(RulesData):
    to_ruleset = ("skill", "ruleset")

    skill = models.ForeignKey(Skill, models.CASCADE, related_name="quick_modifiers")
    label = models.CharField(
        max_length=30,
        validators=[
            RegexValidator(
                BETWEEN_MODIFIERS,
                "A label cannot hold ; or |, nor a comma after a number or a bracket.",
                inverse_match=True,
            )
        ],
        help_text="Offered as one tap when the skill is rolled: Heavy load, Good tools.",
    )
    value = models.SmallIntegerField(help_text="Positive helps and negative hinders.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["skill", "label"], name="quick_modifier_is_unique"),
            within("quick_modifier", "value", -10, 10),
            rule("quick_modifier_modifies", ~Q(value=0), "A modifier of 0 would change nothing."),
        ]

    def __str__(self) -> str:
        return self.label
