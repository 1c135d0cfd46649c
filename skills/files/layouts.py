"""Which sheet of a file holds which list, and which of its columns holds what."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from skills.files.columns import Column, Figures, Links, OneFigure
from skills.files.names import Names
from skills.files.questions import Questions
from skills.files.spreadsheets import MOST_TITLE_ROWS, SHEET, TOO_LONG, Figure, Line
from skills.files.tables import Table
from skills.files.transfer import MOST_ROWS
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

Sheets = Mapping[str, list[Line]]
Headings = Mapping[str, Column]

_CODE_FENCE = ["```"]  # Ends a list that was copied from a chat.
_ORDINAL = re.compile(r"^(first|second|third|1st|2nd|3rd)|\d+$")


class Record(NamedTuple):
    sheet: str  # Empty where a file is one list.
    number: int
    cells: dict[str, str]  # By the name of each column that the sheet has.
    figures: Sequence[tuple[Column, str]] = ()  # From columns that are headed with a row's name.
    unread: Sequence[str] = ()
    overflow: str = ""  # The letter of a column beyond the headings, if it has a cell there.

    def at(self, heading: str = "") -> str:
        row = f"{self.sheet}, row {self.number}" if self.sheet else f"Row {self.number}"
        return f"{row}, column {heading}" if heading else row


def _heading(table: Table, lines: list[Line]) -> Line | None:
    """The row that names the most columns. Whatever is above it is a title."""
    headings = table.headings
    named = {
        i: {column.name for text in line.cells if (column := headings.get(name_key(text[:80])))}
        for i, line in enumerate(lines[:MOST_TITLE_ROWS])
    }
    candidates = [i for i in named if table.first.name in named[i]]
    # A title may be the list's name too, and then the headings are the later and wider row.
    best = max(candidates, key=lambda i: (len(named[i]), len(lines[i].cells)), default=None)
    return None if best is None else lines[best]


def _headings(table: Table, names: Names) -> Headings:
    """A class table may have a column for any stat or skill."""
    spread = (c for c in table.columns.values() if table.parent and isinstance(c, Figures))
    headings: dict[str, Column] = {}
    for column in spread:
        for key, row in names[column.lists].by_key.items():  # Those in play come first.
            one = column.one(key, row["name"])
            for word in (key, row["name"]):
                headings.setdefault(name_key(word), one)
    return headings | table.headings


def _text(column: Column, text: str) -> str:
    return text.plain if isinstance(text, Figure) and not column.is_text else str(text)


class Layout:
    """Sorts a file's cells, and keeps note of all that it passes over."""

    def __init__(self, sheets: Sheets, questions: Questions) -> None:
        self.sheets, self.questions = sheets, questions
        self.titles: dict[Table, str] = {}
        self.unread: list[str] = []
        self._is_one_list = False

    def find_skill_list(self, table: Table) -> None:
        headed = [title for title, lines in self.sheets.items() if _heading(table, lines)]
        titles = [title for title in headed if name_key(title) == name_key(SHEET)] or headed
        if len(titles) > 1:
            raise Refusal(f"Several sheets hold a list: {', '.join(titles)}. Name one “{SHEET}”.")
        self.titles[table], self._is_one_list = next(iter(titles or self.sheets), SHEET), True
        self._pass_over("Only skills are read here: import it as a workbook to read every list.")

    def find_sheets(self, tables: Sequence[Table]) -> None:
        by_title = {name_key(title): table for table in tables for title in table.titles}
        filled = [title for title, lines in self.sheets.items() if lines]
        for title in sorted(filled, key=lambda title: name_key(title) not in by_title):
            free = {key: each.title for key, each in by_title.items() if each not in self.titles}
            table = by_title.get(name_key(title)) or by_title.get(
                name_key(self.questions.meant(title, "sheet", free, title, "leave it unread"))
            )
            if table and self.titles.setdefault(table, title) != title:
                raise Refusal(f"“{self.titles[table]}” and “{title}” are one list. Keep one sheet.")
        self.titles = {table: self.titles[table] for table in tables if table in self.titles}
        known = f"This ruleset's sheets are {', '.join(table.title for table in tables)}."
        if not self.titles:
            raise Refusal(f"No sheet is named after a list. {known}")
        self._pass_over(known)

    def _pass_over(self, advice: str) -> None:
        others = [title for title in self.sheets if title not in self.titles.values()]
        self.unread += [
            f"The sheet “{title}” is not read."
            if self.sheets[title]
            else f"The sheet “{title}” is hidden or empty, and is not read."
            for title in others
        ]
        self.unread += [advice] if any(map(self.sheets.get, others)) else []

    def records(self, table: Table, names: Names) -> list[Record]:
        lines = self.sheets.get(self.titles[table], [])
        sheet = "" if self._is_one_list else self.titles[table]
        if table.member:
            records = self._rows(table, _headings(table, names), sheet, lines)
        else:
            records = self._settings(table, sheet, lines)
        if len(records) > MOST_ROWS:
            raise Refusal(f"{sheet}: {TOO_LONG}" if sheet else TOO_LONG)
        if self._is_one_list and not records:
            raise Refusal("That file has headings and no skills.")
        return records

    def _column(self, headings: Headings, thing: str, text: str, place: str) -> Column | None:
        key = name_key(text[:80])
        numbered = headings.get(_ORDINAL.sub("", key))
        if key in headings or isinstance(numbered, Links):
            return headings.get(key, numbered)
        known = {key: column.heading for key, column in headings.items()}
        meant = self.questions.meant(text, thing, known, place, "leave it unread")
        return headings.get(name_key(meant))

    def _settings(self, table: Table, sheet: str, lines: list[Line]) -> list[Record]:
        records: dict[str, Record] = {}
        for number, cells in lines:
            label, value, *rest = *cells, ""
            place = Record(sheet, number, {}).at()
            if name_key(label) in ("setting", "settings"):
                continue
            if not (column := self._column(table.headings, "setting", label, place)):
                self.unread.append(f"{place}, “{(label or value)[:80]}”, is not read.")
            elif column.name in records:
                raise Refusal(f"{place}: row {records[column.name].number} gives that setting too.")
            else:
                records[column.name] = Record(sheet, number, {column.name: _text(column, value)})
                self.unread += [f"{place} is not read beyond column B."] if any(rest) else []
        return list(records.values())

    def _rows(
        self, table: Table, headings: Headings, sheet: str, lines: list[Line]
    ) -> list[Record]:
        of_sheet = f" of {sheet}" if sheet else ""
        if not (heading := _heading(table, lines)):
            raise Refusal(
                f"No row of headings was found: one column{of_sheet} must be headed "
                f"“{table.first.heading}”. Export the ruleset to see the layout."
            )
        above, below = lines[: lines.index(heading)], lines[lines.index(heading) + 1 :]
        self.unread += [f"Row {n}{of_sheet} is above the headings, and not read." for n, _ in above]
        below = [line for line in below if line.cells not in (heading.cells, _CODE_FENCE)]
        places: dict[Column, list[int]] = {}
        others = []
        for i, text in enumerate(heading.cells):
            place = Record(sheet, heading.number, {}).at(f"“{text[:80]}”")
            if column := self._column(headings, "column", text, place):
                if column in places and not isinstance(column, Links):
                    reason = f"two columns give the {column.heading.lower()}"
                    raise Refusal(f"{place}: {reason}. Remove or rename one.")
                places.setdefault(column, []).append(i)
            elif text or any(any(line.cells[i : i + 1]) for line in below):
                others.append(i)
                name = f"“{text[:80]}”" if text else get_column_letter(i + 1)
                self.unread.append(f"The column {name}{of_sheet} is not read.")

        def record(number: int, cells: list[str]) -> Record:
            spare = len(heading.cells) - len(cells)
            row = cells + [""] * spare
            texts = {c: "\n".join(_text(c, row[i]) for i in at) for c, at in places.items()}
            figures = [(c, texts.pop(c)) for c in places if isinstance(c, OneFigure)]
            named = {column.name: text for column, text in texts.items()}
            overflow = get_column_letter(len(cells)) if spare < 0 else ""
            return Record(sheet, number, named, figures, [row[i] for i in others], overflow)

        records = [record(*line) for line in below]
        is_total = below and below[-1].cells[0].casefold().rstrip("s:") == "total"
        if is_total and name_key(heading.cells[0]) != "key":
            raise Refusal(f"{records[-1].at()} looks like a total. Remove it, or move it up.")
        return records
