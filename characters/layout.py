"""Where a sheet in play puts what its ruleset lists. Nothing here knows a roll or stat by name."""

from dataclasses import dataclass
from functools import cached_property

from characters.models import Item
from characters.sheets import AnySheet, Attribute, SkillRow
from characters.usables import Usable, usables
from skills.rules.builds import offered
from skills.rules.names import name_key
from skills.rules.stats import StatRow
from skills.rules.vocabulary import attribute_names


@dataclass(frozen=True)
class Layout:
    sheet: AnySheet

    @cached_property
    def _attribute_checks(self) -> list[SkillRow]:
        """The group of rolls, if there is one, that reads each attribute in turn."""
        names = [attribute_names(*attribute) for attribute in self.sheet.attributes.values()]
        for _, rows in self.sheet.roll_groups:
            if len(rows) == len(names) and all(
                any(term.label in own for term in row.terms)
                for row, own in zip(rows, names, strict=True)
            ):
                return rows
        return []

    @property
    def attributes(self) -> list[tuple[Attribute, SkillRow | None]]:
        """Each with the roll that a tap on it makes."""
        checks = iter(self._attribute_checks)
        return [(attribute, next(checks, None)) for attribute in self.sheet.attributes.values()]

    @cached_property
    def _groups(self) -> list[tuple[str, list[SkillRow]]]:
        return [group for group in self.sheet.roll_groups if group[1] != self._attribute_checks]

    @property
    def first_rolls(self) -> tuple[str, list[SkillRow]] | None:
        """The ruleset's first group has a heading of its own, above the weapons."""
        return next(iter(self._groups), None)

    @property
    def other_rolls(self) -> list[SkillRow]:
        return [row for _, rows in self._groups[1:] for row in rows]

    @cached_property
    def _usables(self) -> list[Usable]:
        return usables(self.sheet)

    @property
    def weapons(self) -> list[Usable]:
        return [usable for usable in self._usables if usable.item.hit]

    @property
    def abilities(self) -> list[Usable]:
        """With any gear that rolls and is no weapon, such as a draught."""
        return [usable for usable in self._usables if not usable.item.hit]

    @cached_property
    def experience(self) -> Item | None:
        """The counter under the name: the one that earns levels, or else the ruleset's first."""
        listed = sorted(offered(self.sheet.catalogue.counters), key=lambda row: not row.advances)
        if listed and not self.sheet.character.is_npc:
            return self.sheet.counters[listed[0].key]
        return None

    @property
    def pinned_counters(self) -> list[Item]:
        return [item for item in self.sheet.pinned if item != self.experience]

    @property
    def other_counters(self) -> list[Item]:
        counters = self.sheet.items[Item.Kind.COUNTER]
        return [item for item in counters if not item.pinned and item != self.experience]

    @property
    def other_stats(self) -> list[StatRow]:
        """Those that say something which the header and the rolls do not."""
        rows = (row for _, rows in self.sheet.roll_groups for row in rows)
        read = {name_key(term.label) for row in rows for term in row.terms}
        return [
            row
            for row in self.sheet.stat_rows
            if row.value
            and not row.stat.pinned
            and read.isdisjoint(map(name_key, (row.key, row.name)))
        ]
