"""Stats, rolls, counters, class tables and items as the reference page sets them out, by name."""

from contextlib import suppress
from typing import Any

from skills.rules.builds import counted, name_of, offered
from skills.rules.catalogue import Catalogue, KnownItem, Level, NamedRoll
from skills.rules.numbers import write_numbers
from skills.rules.references import RulesVocabulary
from skills.rules.refusal import Refusal


class Lists:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue, self._vocabulary = catalogue, RulesVocabulary(catalogue)

    def _formula(self, text: str) -> str:
        with suppress(Refusal):
            return str(self._vocabulary.read(text))
        return text

    def stats(self) -> list[dict[str, Any]]:
        lines = [line for row in offered(self.catalogue.classes) for line in row.levels]
        tabled = {key for line in lines for key, _ in line.stats}
        return [
            {"row": row, "formula": self._formula(row.formula), "in_tables": row.key in tabled}
            for row in offered(self.catalogue.stats)
        ]

    def rolls(self) -> dict[str, list[tuple[NamedRoll, str]]]:
        groups: dict[str, list[tuple[NamedRoll, str]]] = {}
        for row in offered(self.catalogue.rolls):
            groups.setdefault(row.group, []).append((row, self._formula(row.formula)))
        return groups

    def with_naturals(self) -> list[str]:
        return [row.name for row in offered(self.catalogue.rolls) if row.naturals]

    def counters(self) -> list[Any]:
        return offered(self.catalogue.counters)

    def advancing(self) -> str:
        return next((row.name for row in self.counters() if row.advances), "")

    def class_tables(self) -> list[tuple[str, list[dict[str, Any]]]]:
        top = self.catalogue.top_level
        return [
            (row.name, [self._line(line) for line in row.levels if line.level <= top])
            for row in offered(self.catalogue.classes)
            if row.levels
        ]

    def _line(self, line: Level) -> dict[str, Any]:
        changes: list[tuple[str, object]] = [
            *([("Hit die", self._formula(line.hit_die))] if line.hit_die else []),
            *((name_of(self.catalogue.stats, key), number) for key, number in line.stats),
            *((name_of(self.catalogue.skills, key), rank) for key, rank in line.ranks),
        ]
        needs = "" if line.needs is None else f"{line.needs:,}"
        return {"level": line.level, "needs": needs, "changes": changes}

    def _described(self) -> list[tuple[KnownItem, str]]:
        return [(row, " · ".join(self._facts(row))) for row in offered(self.catalogue.items)]

    def items(self) -> list[tuple[KnownItem, str]]:
        return [(row, facts) for row, facts in self._described() if facts or row.description]

    def plain_gear(self) -> list[str]:
        return [row.name for row, facts in self._described() if not (facts or row.description)]

    def _facts(self, item: KnownItem) -> list[str]:
        catalogue = self.catalogue
        roll = catalogue.rolls.get(item.hit)
        hit = roll.name if roll else self._formula(item.hit)
        against = name_of(catalogue.stats, item.against)
        worn = write_numbers(item.worn_adds, catalogue.modifiable)
        facts = (
            item.is_ability and "Spell or ability",
            item.formula and f"{self._formula(item.formula)} {item.does}".strip(),
            hit and f"{hit} against {against}" if against else hit and f"{hit} to hit",
            item.ammunition and f"Uses {item.ammunition}",
            worn and f"{worn} while worn",
            write_numbers(item.adds, catalogue.modifiable),
            item.uses and counted(item.uses, "use") + (" between Rests" if item.refills else ""),
            item.tiny and "Takes no line",
        )
        return [fact for fact in facts if isinstance(fact, str) and fact]
