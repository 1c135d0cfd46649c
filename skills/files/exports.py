"""A ruleset as a workbook, and its skills alone as a list."""

from collections.abc import Sequence

from skills.documents import write_ruleset
from skills.files.columns import Column, Figures
from skills.files.memberships import mirrored
from skills.files.names import Names
from skills.files.spreadsheets import Cells, Hint, Page, write_xlsx
from skills.files.tables import Table, skill_list, workbook_tables
from skills.models import Ruleset
from skills.rules.names import name_key
from skills.rules.numbers import split_numbers

_MOST_SPREAD = 45  # Two of these and a table's other columns are within what a sheet may have.


def _spread(table: Table, column: Column, names: Names) -> Sequence[Column]:
    if not (table.parent and isinstance(column, Figures)):
        return [column]
    index, entries = names[column.lists], table.entries(names.document)
    used = {key for entry in entries for key, _ in split_numbers(entry[column.name])}
    labels = {key: index.label(key) for key in index.by_key if key in used}
    is_clear = table.headings.keys().isdisjoint(map(name_key, labels.values()))
    if is_clear and 0 < len(used) == len(labels) <= _MOST_SPREAD:
        return [column.one(key, label) for key, label in labels.items()]
    return [column]


def _page(table: Table, names: Names) -> Page:
    shown = [each for column in table.shown for each in _spread(table, column, names)]
    entries = table.entries(names.document)
    if table.model is Ruleset:
        settings = [[c.heading, c.write(entries[0][c.name], names)] for c in shown]
        return Page(table.title, [["Setting", "Value"], *settings])
    rows = [[column.write(entry[column.name], names) for column in shown] for entry in entries]
    hints = [Hint(column.help, column.offers, column.is_text) for column in shown]
    return Page(table.title, [[column.heading for column in shown], *rows], hints)


def write_workbook(ruleset: Ruleset) -> bytes:
    names = Names(mirrored(write_ruleset(ruleset)))
    return write_xlsx(_page(table, names) for table in workbook_tables(ruleset.system))


def skill_rows(ruleset: Ruleset) -> Cells:
    return _page(skill_list(ruleset.system), Names(mirrored(write_ruleset(ruleset)))).rows
