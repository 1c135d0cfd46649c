"""Where training comes from: origins grant categories, and categories hold skills."""

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q

from skills.models.constraints import one_of, rule
from skills.models.revisions import RulesData
from skills.models.rows import Row
from skills.models.skills import Skill
from skills.rules.catalogue import OriginKind
from skills.rules.training import ORIGINS

LONGEST_CHAIN = 20


class Category(Row):
    skills = models.ManyToManyField(Skill, through="CategorySkill", blank=True)
    prerequisite = models.ForeignKey(
        "self",
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="advanced",
        help_text="An Advanced category names the Basic one that must be held first. "
        "A Basic category leaves this blank.",
    )

    class Meta(Row.Meta):
        default_related_name = "categories"
        verbose_name_plural = "categories"
        constraints = [
            *Row.Meta.constraints,
            rule(
                "category_does_not_need_itself",
                ~Q(prerequisite=F("id")),
                "A category cannot be its own prerequisite.",
            ),
        ]

    def clean(self) -> None:
        super().clean()
        if self.prerequisite and (reason := self.prerequisite.outside(self.ruleset_id)):
            raise ValidationError({"prerequisite": reason})
        chain = [self]
        while needed := chain[-1].prerequisite:
            if needed in chain:
                circle = " needs ".join(category.name for category in (*chain, needed))
                raise ValidationError({"prerequisite": f"That goes in a circle: {circle}."})
            if len(chain) > LONGEST_CHAIN:
                reason = f"A chain of prerequisites can be at most {LONGEST_CHAIN} long."
                raise ValidationError({"prerequisite": reason})
            chain.append(needed)


class Origin(Row):
    kind = models.CharField(
        max_length=20,
        choices=[(kind.value, name) for kind, name in ORIGINS.items()],
        help_text="A new character chooses one of each kind.",
    )
    categories = models.ManyToManyField(Category, through="OriginCategory", blank=True)

    class Meta(Row.Meta):
        default_related_name = "origins"
        verbose_name = "sign or social class"
        verbose_name_plural = "signs and social classes"
        constraints = [*Row.Meta.constraints, one_of("origin", "kind", OriginKind)]

    @property
    def essential(self) -> str:
        return self.get_kind_display()


# The links are models of their own so that changing one renews the ruleset's revision.


class CategorySkill(RulesData):
    to_ruleset = ("category", "ruleset")

    category = models.ForeignKey(Category, models.CASCADE, related_name="+")
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="+")

    class Meta:
        verbose_name = "place in a category"
        verbose_name_plural = "places in categories"
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["category", "skill"], name="skill_is_listed_once")
        ]

    def __str__(self) -> str:
        return f"{self.skill} in {self.category}"


class OriginCategory(RulesData):
    to_ruleset = ("origin", "ruleset")

    origin = models.ForeignKey(Origin, models.CASCADE, related_name="+")
    category = models.ForeignKey(Category, models.CASCADE, related_name="+")

    class Meta:
        verbose_name = "grant of a category"
        verbose_name_plural = "grants of categories"
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["origin", "category"], name="category_is_granted_once")
        ]

    def __str__(self) -> str:
        return f"{self.category} from {self.origin}"
