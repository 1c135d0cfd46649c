"""The stats, rolls, counters, class tables and items that a version 1 ruleset gains.

A stored ruleset and a file gain the same. `version_2.json` holds them for each system, as they
were first shipped.
"""

import json
import re
from importlib.resources import files
from itertools import count
from typing import Any

from skills.rules.names import name_key

Document = dict[str, Any]

LISTS = ("stats", "rolls", "counters", "items")

_KINDS = {"stats": "stat", "rolls": "roll", "counters": "counter"}
_NAMING = ("formula", "adds", "worn_adds", "hit", "against", "stats")
_KEY = re.compile(r"Gear lines|[a-z_]+")


def upgraded(document: Document) -> Document:
    """Only its system, and the keys and names of its skills and classes, are read."""
    by_system = json.loads((files("skills.upgrades") / "version_2.json").read_bytes())
    if (gained := by_system.get(document.get("system"))) is None:
        return document
    moved = _give_way(gained, document.get("skills", ()))

    def following(row: Document) -> Document:
        return row | {
            field: _KEY.sub(lambda word: moved.get(word[0], word[0]), row[field])
            for field in _NAMING
            if field in row
        }

    tables: Document = {name_key(key): lines for key, lines in gained["tables"].items()}
    classes = []
    for row in document.get("classes", ()):
        lines = tables.get(name_key(row.get("key", ""))) or tables.get(
            name_key(row.get("name", "")), []
        )
        classes.append(row | {"levels": [following(line) for line in lines]})
    lists = {name: [following(row) for row in gained[name]] for name in LISTS}
    return document | lists | {"classes": classes}


def _spellings(row: Document) -> list[str]:
    return [name_key(row.get("key", "")), name_key(row.get("name", ""))]


def _give_way(gained: Document, skills: list[Document]) -> dict[str, str]:
    """A host's skill keeps its name and key. Returns each new row's key that had to change."""
    taken = {spelling for skill in skills for spelling in _spellings(skill)}
    moved = {}
    for name, kind in _KINDS.items():
        for row in gained[name]:
            first = dict(row)
            for number in count(1):
                if taken.isdisjoint(_spellings(row)):
                    break
                ending = f"{kind} {number}" if number > 1 else kind
                row["name"] = f"{first['name']} {ending}"
                row["key"] = moved[first["key"]] = f"{first['key']} {ending}".replace(" ", "_")
    return moved
