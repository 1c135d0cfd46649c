"""What another level would mean for a sheet, and how near the next one is."""

from copy import copy
from typing import NamedTuple

from characters.changes.cells import Cells, choices_of
from characters.changes.lines import Line, lines_of
from characters.sheets import AnySheet
from characters.systems import sheet_of


class Progress(NamedTuple):
    """The counter that advances, against what the next level needs of it."""

    name: str
    value: int
    needs: int

    @property
    def short(self) -> int:
        return max(0, self.needs - self.value)


def progress(sheet: AnySheet) -> Progress | None:
    needs = sheet.build.table_line_at(sheet.character.level + 1).needs
    if needs is None or not sheet.can_level_up:
        return None
    for key, counter in sheet.counters.items():
        rules = sheet.catalogue.counters[key]
        if rules.advances and not rules.retired:
            return Progress(counter.name, counter.value, needs)
    return None


def sheet_at(sheet: AnySheet, level: int) -> AnySheet:
    """For reading only. Its health is still that of the present level."""
    character = copy(sheet.character)
    character.level, character.choices = level, choices_of(sheet.build.moved_to(level))
    return sheet_of(character)


def changes(sheet: AnySheet, level: int) -> list[Line]:
    """All that would differ at that level, before any hit die is rolled."""
    before, after = _figures(sheet), _figures(sheet_at(sheet, level))
    lines = (Line(name, before.get(name, ""), after.get(name, "")) for name in before | after)
    return [*(line for line in lines if line.before != line.after), *_stored(sheet, level)]


def _figures(sheet: AnySheet) -> dict[str, str]:
    return {row.name: str(row.value) for row in sheet.stat_rows} | sheet.build.figures()


def _stored(sheet: AnySheet, level: int) -> list[Line]:
    now = Cells(sheet)
    then = now.copy()
    then.put("level", level)
    changed = now.differences(then)
    changed.pop("level", None)
    return lines_of(changed, sheet.character.campaign, is_npc=sheet.character.is_npc)
