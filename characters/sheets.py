"""A character read against its catalogue. Each rule system fills in the parts that differ."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple

from characters.counters import with_counters
from characters.models import Character, Item, Mark
from skills.rules.builds import Build, Choice, name_of, offered, pick
from skills.rules.catalogue import ATTRIBUTES, Catalogue, NamedRoll, Skill
from skills.rules.checks import Check, Term, signed
from skills.rules.named import at_a_glance, named_check
from skills.rules.odds import Curve
from skills.rules.refusal import Refusal
from skills.rules.stats import GEAR_LINES, StatRow, Stats
from skills.rules.totals import Formula
from skills.rules.vocabulary import Vocabulary, attribute_names

_ITEM_KINDS = Item.Kind.values


class Attribute(NamedTuple):
    key: str
    score: int
    modifier: int

    @property
    def short(self) -> str:
        return self.key[:3].upper()

    @property
    def term(self) -> Term:
        return Term(self.key.title(), self.modifier)

    def __str__(self) -> str:
        return f"{self.short} {signed(self.modifier)}"


class Gauge(NamedTuple):
    name: str
    value: int
    maximum: int | None

    def __str__(self) -> str:
        return str(self.value) if self.maximum is None else f"{self.value}/{self.maximum}"


class PoolRow(NamedTuple):
    """One health pool as a sheet holds it."""

    key: str
    name: str
    value: int
    maximum: int


@dataclass(frozen=True, kw_only=True)
class SkillRow:
    """One skill as a sheet lists it."""

    skill: Skill
    attribute: Attribute | None
    number: int  # The rank, or the bonus.
    figure: str  # The skill at a glance, for the GM's screen.
    status: str = ""
    reason: str = ""
    rollable: bool = True
    terms: tuple[Term, ...] = ()
    odds: Curve | None = None

    @property
    def chance(self) -> str:
        return self.odds.at(0) if self.odds else ""


class Sheet[B: Build](ABC):
    """Reads a character as it was when first asked. After a change, take a new Sheet."""

    build_type: type[B]
    initiative: ClassVar[str]  # Offered when the GM asks for a formula.
    stand_in_label: ClassVar[str]  # What the GM types for an observer who has no sheet.

    def __init__(self, character: Character, catalogue: Catalogue) -> None:
        self.character = character
        self.catalogue = catalogue
        self.build = self.build_type(
            catalogue=catalogue,
            level=character.level,
            choices=tuple(Choice(**choice) for choice in character.choices),
            granted_points=character.granted_points,
            finished=character.finished,
            npc=character.is_npc,
        )

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        scores = {key: getattr(self.character, key) for key in ATTRIBUTES}
        return {
            key: Attribute(key, score, self.catalogue.modifier(score))
            for key, score in scores.items()
        }

    @cached_property
    def stats(self) -> Stats:
        lines = sum(not item.tiny and item.value > 0 for item in self.items[Item.Kind.GEAR])
        names = {"Level": self.character.level, GEAR_LINES: lines}
        for attribute in self.attributes.values():
            names |= attribute_names(*attribute)
        # The rules' own counters come first, under the names that the rules know them by.
        counters = {
            name: self.counters[key].value if key in self.counters else counter.start
            for key, counter in self.catalogue.counters.items()
            for name in (counter.name, key)
        }
        counted: list[PoolRow | Item] = [*self.pools, *self.items[Item.Kind.COUNTER]]
        for row in counted:
            counters.setdefault(row.name, row.value)
        return Stats(
            self.catalogue.stats,
            names=names,
            counters=counters,
            table=self.build.table_line.stats,
            typed=self.character.stats,
            additions=self.additions,
        )

    @property
    def vocabulary(self) -> Vocabulary:
        """The numbers that a formula may name."""
        return self.stats.vocabulary

    @property
    def stat_rows(self) -> list[StatRow]:
        """A retired stat stays on a sheet where it was typed."""
        stats, typed = self.catalogue.stats.items(), self.character.stats
        return [self.stats[key] for key, stat in stats if key in typed or not stat.retired]

    @property
    def pinned_stats(self) -> list[StatRow]:
        return [self.stats[stat.key] for stat in offered(self.catalogue.stats) if stat.pinned]

    def known_stat(self, key: str) -> int | None:
        """None for one that can only be typed, until it is."""
        stat = self.stats.get(key)
        is_known = stat and (stat.source != "typed" or key in self.character.stats)
        return stat.value if stat and is_known else None

    def additions(self, key: str) -> tuple[Term, ...]:
        """What items add to a stat, roll or skill. Gear that has run out adds nothing."""
        return tuple(
            Term(item.name, by)
            for item in self._adding
            if (by := item.adds.get(key, 0) + item.worn * item.worn_adds.get(key, 0))
        )

    @cached_property
    def _adding(self) -> list[Item]:
        held = (item for item in self.all_items if item.value or item.kind != Item.Kind.GEAR)
        return [item for item in held if item.adds or item.worn_adds]

    def attribute_for(self, skill: Skill, chosen: str = "") -> Attribute | None:
        """The attribute that a check uses: the one chosen, or else the best on offer."""
        if chosen and chosen not in skill.attributes:
            raise Refusal(f"{skill.name} is not rolled with {chosen.title()}.")
        keys = [chosen] if chosen else skill.attributes_to_choose
        return max((self.attributes[key] for key in keys), key=lambda a: a.modifier, default=None)

    @cached_property
    def items(self) -> dict[str, list[Item]]:
        items = with_counters(self.character, self.catalogue)
        return {kind: [item for item in items if item.kind == kind] for kind in _ITEM_KINDS}

    @property
    def all_items(self) -> list[Item]:
        return [item for items in self.items.values() for item in items]

    @property
    def counters(self) -> dict[str, Item]:
        """The ruleset's, by key."""
        return {item.key: item for item in self.items[Item.Kind.COUNTER] if item.key}

    @cached_property
    def marks(self) -> list[Mark]:
        """Those in force. A lock from an earlier level is kept in case that level returns."""
        in_force = {
            tuple(mark.likeness.values()): mark
            for mark in self.character.marks.all()
            if mark.kind != Mark.Kind.LOCKED or mark.level >= self.character.level
        }
        return list(in_force.values())

    @property
    def surprises(self) -> list[Mark]:
        """Those in force, oldest first."""
        return [mark for mark in self.marks if mark.kind == Mark.Kind.SURPRISED and not mark.held]

    @property
    def modifiers_by_skill(self) -> list[tuple[Item, str]]:
        modifiers = self.items[Item.Kind.MODIFIER]
        return [(item, name_of(self.catalogue.checks, item.skill)) for item in modifiers]

    @property
    def learning_skills(self) -> list[Skill]:
        return [skill for skill in offered(self.catalogue.skills) if skill.learns]

    @property
    def can_level_up(self) -> bool:
        return self.character.level < self.catalogue.top_level

    def standing_modifiers(self, skill: Skill) -> tuple[Term, ...]:
        """One with no skill applies to every check, and a Sneak Attack is not a check."""
        applying = (skill.key,) if skill.multiplies_damage else (skill.key, "")
        modifiers = (item for item in self.items[Item.Kind.MODIFIER] if item.skill in applying)
        terms = (Term(item.name, item.value) for item in modifiers if item.value)
        return (*terms, *self.additions(skill.key))

    def has(self, skill: Skill) -> bool:
        """Whether something was spent or chosen for it, so that it stays here if it is retired."""
        return False

    def find_check(self, key: str, *, is_asked: bool = False) -> Skill:
        """What the GM asked for before it was retired can still be answered."""
        skill = self.catalogue.checks.get(key)
        is_kept = skill and (is_asked or self.has(skill))
        return skill if skill and is_kept else pick(self.catalogue.checks, key, "skill")

    def check(
        self,
        skill: Skill,
        *,
        attribute: str = "",
        modifiers: Sequence[Term] = (),
        difficulty: int | None = None,
    ) -> Check:
        """The check this character would make now. A skill they cannot roll is refused."""
        used = self.attribute_for(skill, attribute)
        modifiers = (*self.standing_modifiers(skill), *modifiers)
        if isinstance(skill, NamedRoll):
            return named_check(skill, self.vocabulary, modifiers, difficulty)
        return self._check(skill, used.term if used else None, modifiers, difficulty)

    def attack(self, skill: Skill, damage: Formula) -> Check:
        """The damage of a skill that multiplies it."""
        raise Refusal(f"{skill.name} multiplies damage by a rank, and this system has no ranks.")

    @cached_property
    def rows(self) -> list[SkillRow]:
        skills = self.catalogue.skills.values()
        return [self.row(skill) for skill in skills if not skill.retired or self.has(skill)]

    def row_of(self, skill: Skill) -> SkillRow:
        """For a skill, or for one of the ruleset's rolls."""
        if not isinstance(skill, NamedRoll):
            return self.row(skill)
        row = SkillRow(skill=skill, attribute=None, number=0, figure="–")
        try:
            check = named_check(skill, self.vocabulary, self.standing_modifiers(skill))
        except Refusal as refusal:
            return replace(row, reason=str(refusal), rollable=False)
        return replace(row, figure=at_a_glance(check), terms=(*check.values, *check.terms))

    @cached_property
    def roll_groups(self) -> list[tuple[str, list[SkillRow]]]:
        groups: dict[str, list[SkillRow]] = {}
        for roll in offered(self.catalogue.rolls):
            groups.setdefault(roll.group, []).append(self.row_of(roll))
        return list(groups.items())

    @property
    def rollable_skills(self) -> tuple[Skill, ...]:
        return tuple(row.skill for row in self.rows if row.rollable)

    @property
    def modifiable_checks(self) -> tuple[Skill, ...]:
        return (*self.rollable_skills, *offered(self.catalogue.rolls))

    @property
    def points_left(self) -> int:
        return max(0, self.build.max_points - self.character.points_spent)

    @cached_property
    def pools(self) -> list[PoolRow]:
        """In the order that damage empties them. The character keeps a retired one, unseen."""
        pools, rows = offered(self.catalogue.pools), []
        for pool in pools:
            # With no room in the last pool, nothing could ever bring a character back up.
            least = 1 if pool is pools[-1] else 0
            value, maximum = self.character.pools.get(pool.key, [max(least, pool.start)] * 2)
            rows.append(PoolRow(pool.key, pool.name, value, max(least, maximum)))
        return rows

    @property
    def health(self) -> list[Gauge]:
        """What the rest of the party can see."""
        counters = [counter for counter in self.items[Item.Kind.COUNTER] if counter.is_health]
        rows: list[PoolRow | Item] = [*self.pools, *counters]
        return [Gauge(row.name, row.value, row.maximum) for row in rows]

    @property
    def pinned(self) -> list[Item]:
        return [counter for counter in self.items[Item.Kind.COUNTER] if counter.pinned]

    @property
    def gauges(self) -> list[Gauge]:
        """What the GM's screen shows beside the pools and the pinned stats."""
        most = self.build.max_points
        points = [Gauge("Skill Points", self.points_left, most)] if most else []
        counters = (c for c in self.items[Item.Kind.COUNTER] if c.pinned or c.is_health)
        return [*points, *(Gauge(c.name, c.value, c.maximum) for c in counters)]

    @property
    def is_down(self) -> bool:
        return self.pools[-1].value == 0

    def is_trained(self, skill: Skill) -> bool:
        return False

    @cached_property
    def templates(self) -> dict[str, str]:
        """The parts of a sheet that each system draws for itself."""
        parts = ("vitals", "skills", "story", "choices", "skill", "grants")
        return {part: f"systems/{self.catalogue.system}/_{part}.html" for part in parts}

    @property
    def title(self) -> str:
        """What stands under the name."""
        return f"Level {self.character.level}"

    @abstractmethod
    def row(self, skill: Skill) -> SkillRow: ...

    @abstractmethod
    def _check(
        self,
        skill: Skill,
        attribute: Term | None,
        modifiers: tuple[Term, ...],
        difficulty: int | None,
    ) -> Check: ...

    @abstractmethod
    def stand_in(self, number: int) -> Check:
        """The check of an observer who is only a number."""


AnySheet = Sheet[Build]
