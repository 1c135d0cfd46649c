"""A ruleset's data as plain values. Sheets refer to its rows by key.

Retired rows are here too, so that a sheet that names one still reads; nothing new may choose them.
Every mapping is in display order.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
HIGHEST_LEVEL = 99  # Of any ruleset, and of an NPC.
MOST_HEALTH = 9999  # In any one pool.


Numbers = tuple[tuple[str, int], ...]  # Each with the key of its stat, roll or skill.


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
    def may_be_opposed(self) -> bool:
        return not isinstance(self, NamedRoll)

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
class Level:
    """One line of a class table."""

    level: int
    needs: int | None = None  # Of the counter that advances, to reach this level.
    hit_die: str = ""  # A formula.
    stats: Numbers = ()
    ranks: Numbers = ()  # What a skill stands at before any point is spent on it.


@dataclass(frozen=True, kw_only=True)
class CharacterClass(Row):
    first_points: int = 0
    later_points: int = 0
    levels: tuple[Level, ...] = ()  # Lowest first.

    def at(self, level: int) -> Level:
        """Whatever a line leaves out carries on from the lines before, apart from `needs`."""
        lines = [line for line in self.levels if line.level <= level]
        return Level(
            level=level,
            needs=next((line.needs for line in lines if line.level == level), None),
            hit_die=next((line.hit_die for line in reversed(lines) if line.hit_die), ""),
            stats=tuple({key: n for line in lines for key, n in line.stats}.items()),
            ranks=tuple({key: n for line in lines for key, n in line.ranks}.items()),
        )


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


@dataclass(frozen=True, kw_only=True)
class Stat(Row):
    """A number on every sheet. It comes from a class table, or else a formula, or else is typed."""

    formula: str = ""  # With no dice.
    pinned: bool = False  # Shown at the top of a sheet, and on the GM's screen.


@dataclass(frozen=True, kw_only=True)
class NamedRoll(Skill):
    """A formula that is tapped, asked for and counted as a skill is."""

    formula: str
    group: str = ""
    naturals: bool = False  # The first die's best and worst faces decide it, whatever the total.


@dataclass(frozen=True, kw_only=True)
class Counter(Row):
    start: int = 0
    pinned: bool = False
    advances: bool = False  # A class table's `needs` are amounts of this.


@dataclass(frozen=True, kw_only=True)
class KnownItem(Row):
    """A common item. A sheet takes a copy of its numbers, which the player may then change."""

    is_ability: bool = False  # A spell, a knack or a curse, and no gear.
    tiny: bool = False  # It is not counted among the lines of gear.
    adds: Numbers = ()  # For as long as it is on the sheet.
    worn_adds: Numbers = ()
    hit: str = ""  # A weapon's roll to hit: the key of a roll, or else a formula.
    against: str = ""  # The key of the stat that the roll to hit must reach.
    formula: str = ""  # Its damage or healing, or whatever else it rolls.
    does: str = ""  # "damage", "healing" or neither.
    ammunition: str = ""  # The name of the gear that each attack uses one of.
    uses: int | None = None  # Of an ability. None: there is no limit.
    refills: bool = False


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
    # No two skills, rolls, stats or counters have one key.
    stats: Mapping[str, Stat] = field(default_factory=dict)
    rolls: Mapping[str, NamedRoll] = field(default_factory=dict)
    counters: Mapping[str, Counter] = field(default_factory=dict)
    items: Mapping[str, KnownItem] = field(default_factory=dict)

    @cached_property
    def checks(self) -> Mapping[str, Skill]:
        """Everything that is rolled by name."""
        return {**self.skills, **self.rolls}

    @cached_property
    def modifiable(self) -> Mapping[str, Row]:
        """Everything that an item can add to."""
        return {**self.stats, **self.checks}

    @cached_property
    def usual_weapon(self) -> KnownItem | None:
        """An attack that says no more is rolled as this is."""
        weapons = (item for item in self.items.values() if item.hit and item.against)
        return next((item for item in weapons if not item.retired), None)

    def modifier(self, score: int) -> int:
        """A score beyond either end of the table takes the modifier at that end."""
        return self.modifiers[min(self.modifiers, key=lambda listed: abs(listed - score))]
