"""A selection of the history as a file, oldest first, a piece at a time."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from rolls.history.objects import entry_object, roll_object
from rolls.history.timeline import BATCH, Item, Selection
from rolls.visibility.redacted import SeenRoll

JSON_VERSION = 1
COLUMNS = (
    *("roll_id", "time", "player", "character", "system", "skill", "level", "rank", "trained"),
    *("attribute_modifier", "situational", "formula", "dice", "point_die", "point_roll", "total"),
    *("difficulty", "opposed_by", "outcome", "visibility", "note", "subject", "effects"),
    *("asked", "entered", "ruled", "void_reason", "totals"),
)

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[-=+@－＝＋＠])')


def _columns(roll: SeenRoll, system: str) -> dict[str, object]:
    whole = roll_object(roll, system)
    dice = whole["dice"][:-1] if whole["point_die"] else whole["dice"]
    return {**whole, "dice": [die["face"] for die in dice]}


def _cell(value: object) -> object:
    """Text is kept from being read as a formula. A number is left alone, minus sign and all."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = " ".join(map(str, value))
    return _FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value


def _batches(selection: Selection) -> Iterator[list[Item]]:
    items = selection.read()
    while batch := list(islice(items, BATCH)):
        yield batch


def as_csv(selection: Selection) -> Iterator[str]:
    system = selection.seat.campaign.ruleset.system
    # Without the byte order mark, Excel does not read the file as UTF-8.
    yield "\ufeff" + ",".join(COLUMNS) + "\r\n"
    for batch in _batches(selection.only_rolls()):
        rows = (_columns(roll, system) for roll in batch if isinstance(roll, SeenRoll))
        piece = io.StringIO()
        csv.writer(piece).writerows([_cell(row[name]) for name in COLUMNS] for row in rows)
        yield piece.getvalue()


def as_json(selection: Selection) -> Iterator[str]:
    campaign = selection.seat.campaign
    system = campaign.ruleset.system
    about = {"slug": campaign.slug, "name": campaign.name, "system": system}
    head = {"format": "boxcars-history", "version": JSON_VERSION, "campaign": about, "entries": []}
    yield json.dumps(head, ensure_ascii=False).removesuffix("]}")
    separator = "\n"
    for batch in _batches(selection):
        objects = (
            roll_object(item, system) if isinstance(item, SeenRoll) else entry_object(item)
            for item in batch
        )
        yield separator + ",\n".join(json.dumps(each, ensure_ascii=False) for each in objects)
        separator = ",\n"
    yield "\n]}\n"


class Format(NamedTuple):
    content_type: str
    write: Callable[[Selection], Iterator[str]]


FORMATS = {
    "csv": Format("text/csv; charset=utf-8", as_csv),
    "json": Format("application/json", as_json),
}
