"""What a Trained d20 character's choices amount to: categories held, skills trained, points."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from skills.rules.builds import Build, Choice, name_of, offered
from skills.rules.catalogue import Category, Feat, FeatEffect, Origin, OriginKind, Skill

MILESTONES = (5, 10, 15)
MOST_TRADES = 2
ORIGINS = {OriginKind.SIGN: "Ancient Sign", OriginKind.SOCIAL_CLASS: "Social Class"}


class Status(NamedTuple):
    trained: bool
    usable: bool
    reason: str


@dataclass(frozen=True, kw_only=True)
class Training(Build):
    def origin(self, kind: OriginKind) -> Origin | None:
        return self.catalogue.origins.get(self.key_of(kind))

    def held(self, by_level: int | None = None) -> dict[str, str]:
        """Each category held, and where it came from."""
        held: dict[str, str] = {}
        for origin in filter(None, map(self.origin, ORIGINS)):
            for key in origin.categories:
                held.setdefault(key, origin.name)
        for choice in self.chosen("category"):
            if choice.granted:
                held.setdefault(choice.key, "the GM")
            elif by_level is None or choice.level <= by_level:
                held.setdefault(choice.key, f"level {choice.level}")
        return {key: source for key, source in held.items() if key in self.catalogue.categories}

    @cached_property
    def taught(self) -> dict[str, str]:
        """Each skill that is trained unless it was traded, and why."""
        taught: dict[str, str] = {}
        for key, source in self.held().items():
            category = self.catalogue.categories[key]
            for skill in category.skills:
                taught.setdefault(skill, f"In {category.name}, from {source}")
        for choice in self.chosen("skill"):
            taught.setdefault(choice.key, "Granted by the GM")
        return taught

    @cached_property
    def traded(self) -> tuple[str, ...]:
        return tuple(key for trade in self.chosen("trade") for key in (trade.key, trade.skill))

    @cached_property
    def lost(self) -> tuple[str, ...]:
        """Traded, and not recovered."""
        recovered = {feat.skill for feat in self.chosen("feat")}
        return tuple(key for key in self.traded if key not in recovered)

    @property
    def recoverable(self) -> list[Skill]:
        """What a feat could bring back: a lost skill that would then be trained."""
        skills = offered(self.catalogue.skills)
        return [skill for skill in skills if skill.key in self.lost and skill.key in self.taught]

    def status(self, skill: Skill) -> Status:
        if skill.key in self.lost:
            reason = "Traded for a Skill Point"
        elif skill.key not in self.taught:
            reason = "In no category held"
        elif skill.key in self.traded:
            return Status(True, True, "Traded, and recovered by a feat")
        else:
            return Status(True, True, self.taught[skill.key])
        if skill.passive:
            return Status(False, False, f"{reason}, and a passive skill gives nothing untrained")
        if skill.trained_only:
            return Status(False, False, f"{reason}, and it cannot be tried untrained")
        return Status(False, True, reason)

    @property
    def max_points(self) -> int:
        if self.npc:
            return self.granted_points
        # A lowered draft still holds the feats of later levels.
        reached = (choice for choice in self.chosen("feat") if choice.level <= self.level)
        feats = (self.catalogue.feats.get(choice.key) for choice in reached)
        return (
            self.catalogue.starting_points
            + sum(level <= self.level for level in MILESTONES)
            + len(self.chosen("trade"))
            + sum(feat.points for feat in feats if feat and feat.effect == FeatEffect.POINTS)
            + self.granted_points
        )

    def levels_without(self, kind: str) -> list[int]:
        """The levels whose "category" or "feat" is still to be chosen."""
        due = MILESTONES if kind == "category" else range(1, self.level + 1)
        filled = {choice.level for choice in self.chosen(kind) if not choice.granted}
        return [level for level in due if level <= self.level and level not in filled]

    def legal_categories(self) -> list[Category]:
        """What the first level that is owed a category may take."""
        levels = self.levels_without("category")
        if not levels:
            return []
        held, held_then = self.held(), self.held(by_level=levels[0])
        return [
            category
            for category in offered(self.catalogue.categories)
            if category.key not in held
            and (not category.prerequisite or category.prerequisite in held_then)
        ]

    def legal_feats(self) -> list[tuple[Feat, Skill | None]]:
        """One that recovers a skill is listed once for each skill that it could recover."""
        return [
            (feat, skill)
            for feat in offered(self.catalogue.feats)
            for skill in (self.recoverable if feat.effect == FeatEffect.RECOVER else [None])
        ]

    def describe(self, choice: Choice) -> str:
        skills = self.catalogue.skills
        if choice.kind == "trade":
            return f"{name_of(skills, choice.key)} and {name_of(skills, choice.skill)}"
        if choice.kind == "feat":
            name = choice.name or name_of(self.catalogue.feats, choice.key)
            detail = name_of(skills, choice.skill) or choice.note
            return f"{name}: {detail}" if detail else name
        return name_of(skills if choice.kind == "skill" else self.catalogue.categories, choice.key)
