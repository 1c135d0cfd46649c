"""The skill list's columns: what people call them, and how their cells are written and read."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import models

from skills.files.spreadsheets import MOST_TITLE_ROWS, SHEET, TOO_LONG, Figure, Line
from skills.files.transfer import MOST_ROWS
from skills.models import QuickModifier, Row, Skill
from skills.models.skills import BETWEEN_MODIFIERS
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

R = TypeVar("R", bound=Row)

# In the order that they are exported, each with its other headings.
COLUMNS = {
    "key": (),
    "name": ("skill", "skills", "skill name"),
    "attribute": ("attr", "ability", "stat", "first attribute"),
    "second_attribute": ("attribute 2", "2nd attribute"),
    "categories": ("category", "skill category"),
    "description": ("used for",),
    "passive": (),
    "trained_only": (),
    "free_when_asked": (),
    "effect": (),
    "retry_limit": (),
    "subject": (),
    "minutes": (),
    "opposed_by": (),
    "quick_modifiers": (),
    "position": (),
    "retired": (),
}
_WORDS = ("key", "name", "categories", "description", "subject", "opposed_by")
_HEADINGS = {name_key(word): name for name, others in COLUMNS.items() for word in (name, *others)}

_CODE_FENCE = ["```"]  # Ends a list that was copied from a chat.
NOTHING = ("", "-", "–", "—", "none", "n/a")
_YES = ("yes", "y", "x", "true", "1", "1.0", "✓", "✔")
_NO = (*NOTHING, "no", "n", "false", "0", "0.0")
_SIGNS = str.maketrans("−–", "--")
# Not 1.000, which is a thousand in some countries.
_NUMBER = re.compile(r"[+-]?\d{1,9}(\.\d\d?|(\.\d+)?e[+-]?\d\d?)?")
_THOUSANDS = re.compile(r"(?<=\d)[\s'’](?=\d{3}$)")
_BETWEEN_NAMES = re.compile(r"[,;|\n]")
_MODIFIER = re.compile(r"(.+?)(?:\s*:\s*|\s*\(|\s+|(?=[+−–-]))([+−–-]?\s?\d{1,4})\)?")


class Layout(NamedTuple):
    columns: dict[str, int]  # Where each known column is.
    heading: Line
    lines: list[Line]

    @property
    def ignored(self) -> list[str]:
        cells = enumerate(self.heading.cells)
        return [text for i, text in cells if text and i not in self.columns.values()]


def _named(line: Line) -> list[str]:
    return [_HEADINGS.get(name_key(text[:80]), "") for text in line.cells]


def _heading(lines: list[Line]) -> Line | None:
    """The row that names the most columns. Whatever is above it is a title."""
    candidates = [line for line in lines[:MOST_TITLE_ROWS] if "name" in _named(line)]
    return max(candidates, key=lambda line: len(set(_named(line)) - {""}), default=None)


def find_layout(tables: Mapping[str, list[Line]]) -> Layout:
    headings = {title: line for title, lines in tables.items() if (line := _heading(lines))}
    if not headings:
        raise Refusal(
            "No row of headings was found: one column must be headed “name”. "
            "Export the skill list to see the layout."
        )
    titles = [title for title in headings if name_key(title) == name_key(SHEET)] or [*headings]
    if len(titles) > 1:
        raise Refusal(f"Several sheets hold a list: {', '.join(titles)}. Name one “{SHEET}”.")
    heading = headings[titles[0]]
    columns: dict[str, int] = {}
    for i, (name, text) in enumerate(zip(_named(heading), heading.cells, strict=True)):
        place = f"Row {heading.number}, column “{text[:80]}”"
        if name in columns:
            raise Refusal(f"{place}: two columns give the {name}. Remove or rename one.")
        if name:
            columns[name] = i
        elif near := get_close_matches(name_key(text[:80]), _HEADINGS, 1, 0.85):
            raise Refusal(f"{place}: there is no such column. Is it “{_HEADINGS[near[0]]}”?")
    below = (line for line in tables[titles[0]] if line.number > heading.number)
    lines = [line for line in below if line.cells not in (heading.cells, _CODE_FENCE)]
    if len(lines) > MOST_ROWS:
        raise Refusal(TOO_LONG)
    if not lines:
        raise Refusal("That file has headings and no skills.")
    last = lines[-1]
    if last.cells[0].casefold().rstrip("s:") == "total" and columns.get("key") != 0:
        raise Refusal(f"Row {last.number} looks like a total. Remove it, or move it up.")
    counted = {i for name, i in columns.items() if name not in _WORDS}
    return Layout(columns, heading, [_plain_figures(line, counted) for line in lines])


def _plain_figures(line: Line, columns: set[int]) -> Line:
    """Where a number is wanted, the way that a workbook dresses it does not matter."""
    cells = [
        text.plain if i in columns and isinstance(text, Figure) else str(text)
        for i, text in enumerate(line.cells)
    ]
    return Line(line.number, cells)


class Index(Generic[R]):
    """Rows as cells name them: by name, or by [key] where the name would not do."""

    def __init__(self, rows: Iterable[R]) -> None:
        self.by_key: dict[str, R] = {}
        self.by_name: dict[str, R] = {}
        for row in sorted(rows, key=lambda row: row.retired):
            self.add(row)

    def add(self, row: R) -> None:
        self.by_key[row.key] = row
        self.by_name.setdefault(name_key(row.name), row)

    def keyed(self, key: str) -> R | None:
        return self.by_key.get(key) or self.by_key.get(key.lower())

    def find(self, text: str) -> R | None:
        if text.startswith("[") and (row := self.keyed(text.strip("[]"))):
            return row
        return self.by_name.get(name_key(text)) or self.keyed(text)

    def label(self, row: R) -> str:
        clear = not _BETWEEN_NAMES.search(row.name) and row.name.casefold() not in NOTHING
        return row.name if clear and self.find(row.name) is row else f"[{row.key}]"

    def split(self, text: str) -> list[str]:
        if (row := self.find(text)) and row.name.casefold() == text.casefold():
            return [text]
        names = (" ".join(name.split()) for name in _BETWEEN_NAMES.split(text))
        return [name for name in names if name.casefold() not in NOTHING]


@cache
def _choices(column: str) -> dict[str, str]:
    field: Any = Skill._meta.get_field(column)
    short = column.endswith("attribute")
    return {
        name_key(word): value
        for value, label in field.choices
        for word in (value, label, value[:3] if short else value)
    }


def read_value(column: str, text: str) -> object:
    """A cell of a column that is one of a skill's own fields."""
    field, word = Skill._meta.get_field(column), text.casefold()
    if isinstance(field, models.BooleanField):
        if word not in (*_YES, *_NO):
            raise Refusal(f"“{text[:40]}” is neither yes nor no.")
        return word in _YES
    if isinstance(field, models.IntegerField):
        if word in NOTHING:
            return 0
        digits = _THOUSANDS.sub("", word).translate(_SIGNS).replace(",", ".")
        if _NUMBER.fullmatch(digits) and float(digits).is_integer():
            return int(float(digits))
        raise Refusal(f"“{text[:40]}” is not a whole number. Use digits alone.")
    if getattr(field, "choices", None):
        if word in NOTHING:
            return ""
        if value := _choices(column).get(name_key(text)):
            return value
        known = ", ".join(dict.fromkeys(_choices(column).values()))
        raise Refusal(f"“{text[:40]}” is not one of {known}. Leave it empty for none.")
    if column == "subject" and word in NOTHING:
        return ""
    return text if isinstance(field, models.TextField) else " ".join(text.split())


def write_value(value: object) -> str | int:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int) else str(value)


def read_modifiers(text: str) -> list[QuickModifier]:
    modifiers: dict[str, QuickModifier] = {}
    for part in re.split(BETWEEN_MODIFIERS, text):
        if (words := " ".join(part.split())).casefold() in NOTHING:
            continue
        if len(words) > 80 or not (match := _MODIFIER.fullmatch(words)):
            raise Refusal(f"“{words[:40]}” is not a label and a number, as in “Heavy load -1”.")
        if match[1] in modifiers:
            raise Refusal(f"{match[1]} is listed twice.")
        value = int(match[2].translate(_SIGNS).replace(" ", ""))
        modifiers[match[1]] = QuickModifier(label=match[1], value=value)
    return list(modifiers.values())


def write_modifiers(modifiers: Iterable[QuickModifier]) -> str:
    return "; ".join(f"{quick.label} {quick.value:+d}" for quick in modifiers)
