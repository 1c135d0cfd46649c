"""CSV and xlsx files as numbered rows of text. Nothing here knows what the columns mean."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from zipfile import ZipFile

from clevercsv import Detector
from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.datavalidation import DataValidation

from skills.files.cell_formats import Moment, general, show_moment, show_number
from skills.files.transfer import MOST_BYTES, MOST_ROWS, decode
from skills.rules.refusal import Refusal

Cells = Sequence[Sequence[str | int]]

MOST_TITLE_ROWS = 20
MOST_COLUMNS = 100
TOO_LONG = f"That file is over the limit of {MOST_ROWS:,} rows."
SHEET = "Skills"
CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}

# Text that a spreadsheet would run, or that already looks guarded, gains one apostrophe.
_RISKY = re.compile(r"'*\s*[=+\-@]")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_NOT_XML = re.compile(f"{ILLEGAL_CHARACTERS_RE.pattern}|[\ufffe\uffff]")
_LAST_ROW = 1_048_576


class Line(NamedTuple):
    number: int  # As a spreadsheet numbers its rows.
    cells: list[str]


class Hint(NamedTuple):
    """What a spreadsheet program shows to whoever fills in a column."""

    text: str
    offers: Sequence[str]
    is_text: bool


class Page(NamedTuple):
    title: str
    rows: Cells
    hints: Sequence[Hint] = ()


class Figure(str):
    """A workbook's number as it shows, such as "1,250 min". `plain` is its digits alone."""

    plain: str


def _guarded(value: str | int) -> str | int:
    return f"'{value}" if isinstance(value, str) and _RISKY.match(value) else value


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _RISKY.match(text) else text


def tidy(text: str) -> str:
    """Text without the differences that nobody can see."""
    text = unicodedata.normalize("NFC", ILLEGAL_CHARACTERS_RE.sub(" ", text))
    return re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").strip()


def _fit_for_xml(value: str | int) -> str | int:
    return _NOT_XML.sub(" ", value) if isinstance(value, str) else value


def write_csv(rows: Cells) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue()


def write_xlsx(pages: Iterable[Page]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for page in pages:
        sheet = book.create_sheet(page.title)
        _fill(sheet, page.rows)
        _guide(sheet, page)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(sheet: Any, rows: Cells) -> None:
    wrapped = Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(map(_fit_for_xml, row), start=1):
            if value == "":
                continue
            # A cell has a type, so only text that would be taken for guarded needs a guard.
            cell = sheet.cell(number, column, _guarded(value) if str(value)[0] == "'" else value)
            if isinstance(value, str):
                cell.data_type = "s"
                if _RISKY.match(value):
                    cell.quotePrefix = True  # Keeps it text when someone edits the cell.
                if len(value) > 70:
                    cell.alignment = wrapped
    for column, values in enumerate(zip(*rows, strict=True), start=1):
        sheet.cell(1, column).font = Font(bold=True)
        width = min(70, max(10, *(len(str(value)) for value in values))) + 2
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = "C2" if rows[0][0] == "key" else "B2"


def _guide(sheet: Any, page: Page) -> None:
    for column, hint in enumerate(page.hints, start=1):
        letter = get_column_letter(column)
        if hint.is_text:  # Or a new cell would turn "1/2" into a date, and "+d6" into a formula.
            sheet.column_dimensions[letter].number_format = "@"
        if hint.text or hint.offers:
            guide = DataValidation(prompt=hint.text[:255], showInputMessage=True, allow_blank=True)
            if hint.offers:
                guide.type, guide.formula1 = "list", f'"{",".join(hint.offers)}"'
            # LibreOffice saves every empty row of a range that stops short of the last.
            guide.add(f"{letter}2:{letter}{_LAST_ROW}")
            sheet.add_data_validation(guide)


def write_spreadsheet(rows: Cells, kind: str) -> bytes:
    if kind == "xlsx":
        return write_xlsx([Page(SHEET, rows)])
    # Without the byte-order mark, Excel reads a CSV file as Windows text.
    return write_csv(rows).encode("utf-8-sig")


def read_spreadsheet(data: bytes, title: str = SHEET) -> dict[str, list[Line]]:
    """Each sheet by name, without its empty rows. A hidden sheet has none, and CSV has `title`."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("That is an old or password-protected workbook. Save it as xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return _read_xlsx(data)
    return {title: _lines(_read_csv(decode(data)))}


def _lines(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Line]:
    lines = []
    for number, row in rows:
        cells = [
            text if isinstance(text, Figure) else _unguarded(tidy(text))
            for text in row[:MOST_COLUMNS]
        ]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append(Line(number, cells))
        if len(lines) > MOST_ROWS + MOST_TITLE_ROWS:
            raise Refusal(TOO_LONG)
    return lines


def _read_csv(text: str) -> Iterator[tuple[int, list[str]]]:
    # Only the delimiter is taken: spreadsheets all quote alike, and apostrophes are not quotes.
    dialect = Detector().detect(text[:20_000], delimiters=",;\t|")
    delimiter = (dialect and dialect.delimiter) or ","
    file = io.StringIO(text, newline="")
    rows = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(rows, start=1):
            if any(row):
                yield number, row
    except csv.Error as error:
        raise Refusal(f"Row {number + 1} cannot be read ({error}). Check its quotes.") from error


def _read_xlsx(data: bytes) -> dict[str, list[Line]]:
    try:
        # openpyxl warns of each feature that it drops, and only the values matter here.
        with ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise Refusal("That workbook is over the limit of 5 MB once unpacked.")
            book: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            saved: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return {
                # Read-only sheets do not list their merged cells, so those come from the XML.
                sheet.title: _read_sheet(sheet, results, archive.read(sheet._worksheet_path))
                if sheet.sheet_state == "visible"
                else []
                for sheet, results in zip(book.worksheets, saved.worksheets, strict=True)
            }
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no one exception for a damaged file.
        raise Refusal("That is not a readable xlsx workbook. Save it as xlsx or CSV.") from error


def _read_sheet(sheet: Any, results: Any, xml: bytes) -> list[Line]:
    lines = _lines(_sheet_rows(sheet, results))
    by_number = {line.number: line.cells for line in lines}
    # A cell that is merged down several rows speaks for each of them.
    for merged in _MERGED.findall(xml)[:MOST_ROWS]:
        left, top, _, bottom = (bound or 0 for bound in range_boundaries(merged.decode()))
        value = by_number.get(top, [])[left - 1 : left]
        for number in range(top + 1, min(bottom, top + MOST_ROWS) + 1):
            if value and (cells := by_number.get(number)):
                cells += [""] * (left - len(cells))
                cells[left - 1] = value[0]
    return lines


def _sheet_rows(sheet: Any, results: Any) -> Iterator[tuple[int, list[str]]]:
    # Other programs write dimensions that are too small, which would cut the list short.
    sheet.reset_dimensions()
    results.reset_dimensions()
    saved = enumerate(results.iter_rows(max_col=MOST_COLUMNS), start=1)
    for number, row in enumerate(sheet.iter_rows(), start=1):
        if number > _LAST_ROW:
            raise Refusal(TOO_LONG)
        if not (cells := row[:MOST_COLUMNS]):
            continue
        formulas = [i for i, cell in enumerate(cells) if cell.data_type == "f"]
        if formulas:
            cells = next(row for at, row in saved if at == number)[: len(cells)]
        yield number, [_text(cell, sheet.title, i in formulas) for i, cell in enumerate(cells)]


def _text(cell: Any, title: str, is_formula: bool) -> str:
    if cell is EMPTY_CELL:
        return ""
    if cell.data_type == "e" or (is_formula and cell.value is None and cell.data_type == "n"):
        what = f"the error {cell.value}" if cell.value else "a formula with no saved result"
        place = f"Row {cell.row}, column {cell.column_letter} of “{title}”"
        raise Refusal(f"{place} holds {what}. Type the value instead.")
    if isinstance(cell.value, Moment):
        return show_moment(cell.value, cell.number_format)
    if isinstance(cell.value, bool):
        return str(cell.value).upper()
    if isinstance(cell.value, int | float):
        plain = general(cell.value)
        figure = Figure(tidy(show_number(cell.value, cell.number_format)) or plain)
        figure.plain = plain
        return figure
    return "" if cell.value is None else unescape(str(cell.value))
