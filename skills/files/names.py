"""Rows as cells name them: by name, or by [key] where the name would not do."""

import re
from collections.abc import Callable, Iterable

from skills.files.shapes import Document
from skills.rules.names import name_key

NOTHING = ("", "-", "–", "—", "none", "n/a")
_BETWEEN_NAMES = re.compile(r"[,;|\n]")

# The key of the row that some words name, in one of these lists.
Finder = Callable[[tuple[str, ...], str], str]


class Index:
    def __init__(self, rows: Iterable[Document]) -> None:
        self.by_key: dict[str, Document] = {}
        self.by_name: dict[str, Document] = {}
        for row in sorted(rows, key=lambda row: row["retired"]):
            self.add(row)

    def add(self, row: Document) -> None:
        self.by_key[row["key"]] = row
        self.by_name.setdefault(name_key(row["name"]), row)

    def keyed(self, key: str) -> Document | None:
        return self.by_key.get(key) or self.by_key.get(key.lower())

    def find(self, text: str) -> Document | None:
        if text.startswith("[") and (row := self.keyed(text.strip("[]"))):
            return row
        return self.by_name.get(name_key(text)) or self.keyed(text)

    def label(self, key: str) -> str:
        name: str = self.by_key[key]["name"] if key in self.by_key else ""
        clear = not _BETWEEN_NAMES.search(name) and name.casefold() not in NOTHING
        return name if clear and self.find(name) is self.by_key[key] else f"[{key}]"

    def split(self, text: str) -> list[str]:
        if (row := self.find(text)) and row["name"].casefold() == text.casefold():
            return [text]
        names = (" ".join(name.split()) for name in _BETWEEN_NAMES.split(text))
        return [name for name in names if name.casefold() not in NOTHING]


class Names(dict[tuple[str, ...], Index]):
    """A ruleset document's rows, with an index for each group of lists that a cell may name."""

    def __init__(self, document: Document) -> None:
        self.document = document

    def __missing__(self, lists: tuple[str, ...]) -> Index:
        self[lists] = Index(row for name in lists for row in self.document[name])
        return self[lists]
