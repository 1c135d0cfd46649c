"""A selection of the history as a file, oldest first, a piece at a time."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from rolls.history.timeline import BATCH, Item, Selection
from rolls.visibility.entries import SeenEntry
from rolls.visibility.redacted import SeenRoll
from skills.rules.checks import total_of

JSON_VERSION = 1
COLUMNS = (
    *("roll_id", "time", "player", "character", "system", "skill", "level", "rank", "trained"),
    *("attribute_modifier", "situational", "formula", "dice", "point_die", "point_roll", "total"),
    *("difficulty", "opposed_by", "outcome", "visibility", "note", "subject", "effects"),
    *("asked", "entered", "ruled", "void_reason", "totals"),
)

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
_FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[-=+@－＝＋＠])')


def _columns(roll: SeenRoll, system: str) -> dict[str, Any]:
    """None stands for what does not apply, and for what the reader may not know."""
    check, aim = roll.check, roll.aim
    dice = list(roll.result.dice) if roll.result else []
    has_point = bool(getattr(check, "point", ""))
    point = dice.pop() if dice and has_point else None
    target = roll.result and roll.result.target
    attribute = check and (check.attribute.value if check.attribute else 0)
    return {
        "roll_id": roll.id,
        "time": roll.at.isoformat(),
        "player": roll.player,
        "character": roll.character,
        "system": system,
        "skill": roll.title if roll.skill else "",
        "level": roll.level,
        "rank": getattr(check, "rank", None),
        "trained": getattr(check, "trained", None),
        "attribute_modifier": attribute if roll.skill else None,
        "situational": check and total_of(check.modifiers),
        "formula": getattr(check, "formula", ""),
        "dice": [die.face for die in dice],
        "point_die": point and f"d{point.sides}",
        "point_roll": point and point.face,
        "total": roll.total,
        "difficulty": target if hasattr(check, "formula") else getattr(check, "difficulty", None),
        "opposed_by": aim.name if aim.opposed else "",
        "outcome": roll.standing,
        "visibility": roll.visibility,
        "note": roll.use if roll.skill else roll.title,
        "subject": "" if aim.opposed else aim.name,
        "effects": list(roll.effects),
        "asked": roll.asked,
        "entered": roll.entered,
        "ruled": roll.ruled,
        "void_reason": roll.void_reason,
        "totals": list(roll.totals),
    }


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


def _roll_object(roll: SeenRoll, system: str) -> dict[str, Any]:
    dice, terms = (roll.result.dice, roll.result.terms) if roll.result else ((), ())
    return {"kind": "roll", **_columns(roll, system)} | {
        "dice": [die._asdict() for die in dice],
        "terms": [term._asdict() for term in terms],
        "values": [term._asdict() for term in getattr(roll.check, "values", ())],
    }


def _entry_object(entry: SeenEntry) -> dict[str, Any]:
    return {
        "kind": entry.kind,
        "time": entry.at.isoformat(),
        "player": entry.player,
        "summary": entry.summary,
        "subject": entry.subject,
        "text": entry.text,
        "visibility": entry.visibility,
        "roll_id": entry.roll and entry.roll.id,
        "lines": [line._asdict() for line in entry.lines],
        "reason": entry.reason,
        "undone": entry.undone,
    } | ({"number": entry.number} if entry.number else {})


def as_json(selection: Selection) -> Iterator[str]:
    campaign = selection.seat.campaign
    system = campaign.ruleset.system
    about = {"slug": campaign.slug, "name": campaign.name, "system": system}
    head = {"format": "boxcars-history", "version": JSON_VERSION, "campaign": about, "entries": []}
    yield json.dumps(head, ensure_ascii=False).removesuffix("]}")
    separator = "\n"
    for batch in _batches(selection):
        objects = (
            _roll_object(item, system) if isinstance(item, SeenRoll) else _entry_object(item)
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
