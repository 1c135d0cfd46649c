"""A ruleset's data as plain values. Sheets refer to its rows by key.

Retired rows are here too, so that a sheet that names one still reads; nothing new may choose them.
Every mapping is in display order.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
HIGHEST_LEVEL = 99  # Of any ruleset, and of an NPC.
MOST_HEALTH = 9999  # In any one pool.


class Effect(StrEnum):
    """What a roll does beyond succeeding or failing."""

    HEAL = "heal"
    LEARN = "learn"
    STEALTH = "stealth"
    SNEAK_ATTACK = "sneak_attack"


class RetryLimit(StrEnum):
    """When a skill may be tried again on the same subject."""

    LEVEL = "level"  # After a failure, not by that character until their next level.
    ENCOUNTER = "encounter"  # Not by anyone until a new encounter or a new injury.


class OriginKind(StrEnum):
    SIGN = "sign"
    SOCIAL_CLASS = "social_class"


class FeatEffect(StrEnum):
    POINTS = "points"
    RECOVER = "recover"


@dataclass(frozen=True, kw_only=True)
class Row:
    key: str
    name: str
    description: str = ""
    retired: bool = False


@dataclass(frozen=True, kw_only=True)
class Skill(Row):
    # None, one, or two to choose from. With Effect.STEALTH the second is for hiding an object.
    attributes: tuple[str, ...] = ()
    passive: bool = False
    trained_only: bool = False
    free_when_asked: bool = False
    effect: Effect | None = None
    retry_limit: RetryLimit | None = None
    subject: str = ""  # What it is tried on, as a field's label: "Patient", "Language", "Area".
    minutes: int = 0  # How long an attempt takes.
    opposed_by: str = ""  # The skill an observer answers with, if not the catalogue's usual one.
    quick_modifiers: tuple[tuple[str, int], ...] = ()  # Label and value; positive helps.

    # What its effect means for a sheet's numbers. What a roll of it does is in rolls.effects.

    @property
    def heals(self) -> bool:
        return self.effect == Effect.HEAL

    @property
    def learns(self) -> bool:
        return self.effect == Effect.LEARN

    @property
    def multiplies_damage(self) -> bool:
        return self.effect == Effect.SNEAK_ATTACK

    @property
    def is_always_opposed(self) -> bool:
        return self.effect == Effect.STEALTH

    @property
    def attributes_to_choose(self) -> tuple[str, ...]:
        return self.attributes[:1] if self.effect == Effect.STEALTH else self.attributes


@dataclass(frozen=True, kw_only=True)
class Category(Row):
    skills: tuple[str, ...] = ()
    prerequisite: str = ""  # An Advanced category names its Basic one.


@dataclass(frozen=True, kw_only=True)
class Origin(Row):
    kind: OriginKind
    categories: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class CharacterClass(Row):
    first_points: int = 0
    later_points: int = 0


@dataclass(frozen=True, kw_only=True)
class Feat(Row):
    effect: FeatEffect | None = None
    points: int = 0


@dataclass(frozen=True, kw_only=True)
class LanguageKind(Row):
    penalty: int = 0


@dataclass(frozen=True, kw_only=True)
class Pool(Row):
    start: int  # The maximum that a new sheet starts with.
    refills: bool = False  # Whether a Rest refills it.


@dataclass(frozen=True, kw_only=True, eq=False)
class Catalogue:
    """Compared and hashed by identity: each revision of a ruleset is one object."""

    system: str
    notice: str  # Shown wherever the catalogue is: that it is a starter, not the book's list.
    modifiers: Mapping[int, int]  # Every legal score, and its modifier.
    score_formula: str
    no_sure_things: bool
    two_dice_harm: int
    top_level: int
    starting_points: int
    difficulties: tuple[int, ...]
    observer_skill: str  # Empty: an observer answers with the same skill.
    skills: Mapping[str, Skill]
    categories: Mapping[str, Category]
    origins: Mapping[str, Origin]
    classes: Mapping[str, CharacterClass]
    feats: Mapping[str, Feat]
    language_kinds: Mapping[str, LanguageKind]
    pools: Mapping[str, Pool]  # In the order that damage empties them. At least one is offered.

    def modifier(self, score: int) -> int:
        """A score beyond either end of the table takes the modifier at that end."""
        return self.modifiers[min(self.modifiers, key=lambda listed: abs(listed - score))]
