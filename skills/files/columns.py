"""Each kind of column: how a member of a ruleset document is written in a cell, and read back."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from skills.files.names import NOTHING, Finder, Names
from skills.models.skills import BETWEEN_MODIFIERS
from skills.rules.names import name_key
from skills.rules.numbers import split_numbers
from skills.rules.refusal import Refusal

_YES = ("yes", "y", "x", "true", "1", "1.0", "✓", "✔")
_NO = (*NOTHING, "no", "n", "false", "0", "0.0")
_SIGNS = str.maketrans("−–", "--")
# Not 1.000, which is a thousand in some countries.
_NUMBER = re.compile(r"[+-]?\d{1,9}(\.\d\d?|(\.\d+)?e[+-]?\d\d?)?")
_THOUSANDS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(\D|$))")
_PAIR = re.compile(r"(.+?)(?:\s*:\s*|\s*\(|\s+|(?=[+−–-]))([+−–-]?\s?\d{1,4})\)?")


def whole_number(text: str) -> int:
    digits = _THOUSANDS.sub("", text.casefold()).translate(_SIGNS).replace(",", ".")
    if _NUMBER.fullmatch(digits) and float(digits).is_integer():
        return int(float(digits))
    raise Refusal(f"“{text[:40]}” is not a whole number. Use digits alone.")


def _pairs(text: str, example: str) -> dict[str, int]:
    pairs: dict[str, int] = {}
    for part in re.split(BETWEEN_MODIFIERS, text):
        if (words := " ".join(part.split())).casefold() in NOTHING:
            continue
        if len(words) > 100 or not (match := _PAIR.fullmatch(words)):
            raise Refusal(f"“{words[:40]}” is not a label and a number, as in “{example}”.")
        if match[1] in pairs:
            raise Refusal(f"{match[1]} is listed twice.")
        pairs[match[1]] = int(match[2].translate(_SIGNS).replace(" ", ""))
    return pairs


@dataclass(frozen=True, eq=False)
class Column:
    """One line of text."""

    is_text: ClassVar[bool] = True  # If not, a workbook's number format makes no difference.
    how: ClassVar[str] = ""

    name: str
    heading: str
    field: Any
    lists: tuple[str, ...] = ()  # Those whose rows it names.
    spelled_out: bool = True  # If not, choices are written as scripts know them.

    @property
    def blank(self) -> Any:
        return self.field.get_default()

    @property
    def help(self) -> str:
        return f"{getattr(self.field, 'help_text', '')} {self.how}".strip()

    @property
    def offers(self) -> list[str]:
        return []

    def read(self, text: str, names: Names, find: Finder) -> Any:
        is_nothing = self.field.blank and text.casefold() in NOTHING
        return "" if is_nothing else " ".join(text.split())

    def put(self, value: Any, held: Any) -> Any:
        """What a member holds once it has been given the value that a cell was read as."""
        return value

    def write(self, value: Any, names: Names) -> str | int:
        return str(value)


class Paragraphs(Column):
    def read(self, text: str, names: Names, find: Finder) -> str:
        return text


class YesOrNo(Column):
    is_text = False

    @property
    def offers(self) -> list[str]:
        return ["yes", "no"]

    def read(self, text: str, names: Names, find: Finder) -> bool:
        if text.casefold() not in (*_YES, *_NO):
            raise Refusal(f"“{text[:40]}” is neither yes nor no.")
        return text.casefold() in _YES

    def write(self, value: bool, names: Names) -> str:
        return "yes" if value else "no"


class Number(Column):
    is_text = False

    def read(self, text: str, names: Names, find: Finder) -> Any:
        if text.casefold() not in NOTHING:
            return whole_number(text)
        if self.blank is None and not self.field.null:
            raise Refusal("It needs a number.")
        return self.blank

    def write(self, value: int | None, names: Names) -> str | int:
        return "" if value is None else value


class Numbers(Column):
    def read(self, text: str, names: Names, find: Finder) -> list[int]:
        words = re.findall(r"[^\s,;]+", text)
        return sorted({whole_number(word) for word in words if word.casefold() not in NOTHING})

    def write(self, value: list[int], names: Names) -> str:
        return ", ".join(map(str, value))


class Choice(Column):
    is_text = False

    @cached_property
    def _words(self) -> dict[str, str]:
        return {value: label if self.spelled_out else value for value, label in self.field.choices}

    @cached_property
    def _values(self) -> dict[str, str]:
        short = self.name.endswith("attribute")
        return {
            name_key(word): value
            for value, label in self.field.choices
            for word in (value, label, value[:3] if short else value)
        }

    @property
    def offers(self) -> list[str]:
        # A comma would split one choice into two in a spreadsheet's drop-down list.
        return [word.replace(",", "") for word in self._words.values()]

    def read(self, text: str, names: Names, find: Finder) -> str:
        if text.casefold() in NOTHING:
            return ""
        if value := self._values.get(name_key(text)):
            return value
        known = ", ".join(self._words)
        raise Refusal(f"“{text[:40]}” is not one of {known}. Leave it empty for none.")

    def write(self, value: str, names: Names) -> str:
        return self._words.get(value, value).replace(",", "")


class Link(Column):
    @property
    def blank(self) -> str:
        return ""

    def read(self, text: str, names: Names, find: Finder) -> str:
        return "" if text.casefold() in NOTHING else find(self.lists, text)

    def write(self, value: str, names: Names) -> str:
        return value and names[self.lists].label(value)


class LinkOrText(Column):
    def read(self, text: str, names: Names, find: Finder) -> str:
        row = names[self.lists].find(text) if text else None
        return str(row["key"] if row else super().read(text, names, find))

    def write(self, value: str, names: Names) -> str:
        return names[self.lists].label(value) if value in names[self.lists].by_key else value


class Links(Column):
    how = "Names, with commas between them."

    @property
    def blank(self) -> list[str]:
        return []

    def read(self, text: str, names: Names, find: Finder) -> list[str]:
        return sorted({find(self.lists, name) for name in names[self.lists].split(text)})

    def write(self, value: list[str], names: Names) -> str:
        return ", ".join(sorted(map(names[self.lists].label, value)))


class Figures(Column):
    """Numbers that each belong to a row of some list. They are stored with the rows' keys."""

    sign: ClassVar[str] = "-"

    def _joined(self, pairs: Iterable[tuple[str, int]]) -> str:
        return ", ".join(f"{name} {number:{self.sign}d}" for name, number in pairs)

    def read(self, text: str, names: Names, find: Finder) -> str:
        pairs = () if text.casefold() in NOTHING else split_numbers(text)
        return self._joined((find(self.lists, name), number) for name, number in pairs)

    def one(self, key: str, heading: str) -> OneFigure:
        return OneFigure(self.name, heading, self.field, self.lists, key=key)

    def write(self, value: str, names: Names) -> str | int:
        return self._joined((names[self.lists].label(key), n) for key, n in split_numbers(value))


@dataclass(frozen=True, eq=False)
class OneFigure(Figures):
    """One row's number among those, as a column of its own: a class table as books print it."""

    is_text = False

    key: str = ""

    def read(self, text: str, names: Names, find: Finder) -> str:
        return "" if text.casefold() in NOTHING else f"{self.key} {whole_number(text)}"

    def put(self, value: str, held: str) -> str:
        numbers = dict(split_numbers(held)) | dict(split_numbers(value))
        return self._joined(pair for pair in numbers.items() if value or pair[0] != self.key)

    def write(self, value: str, names: Names) -> str | int:
        return dict(split_numbers(value)).get(self.key, "")


class Bonuses(Figures):
    sign = "+"


class Labelled(Column):
    """Rows of a label and a value, few enough to share a cell."""

    how = "Such as: Good tools +1; Heavy load -1"

    @property
    def blank(self) -> list[Any]:
        return []

    def read(self, text: str, names: Names, find: Finder) -> list[Any]:
        pairs = _pairs(text, "Heavy load -1")
        return [{"label": label, "value": value} for label, value in pairs.items()]

    def write(self, value: list[Any], names: Names) -> str:
        return "; ".join(f"{pair['label']} {pair['value']:+d}" for pair in value)
