"""A sheet's items in a character file, out and in."""

from contextlib import suppress

from django import forms

from characters.fields import FormulaField, number_field, read
from characters.kit.fields import in_order, item_fields
from characters.models import MOST_ROWS, Item
from characters.sheets import AnySheet
from config.forms import LineField
from skills.files.shapes import Document, shape_of
from skills.rules.notation import recall
from skills.rules.refusal import Refusal
from skills.rules.vocabulary import UnknownName

LARGEST_ADDED = 9999
NUMBERS = [{"key": str, "value": int}]
ADDING = ("adds", "worn_adds")
SHAPE = shape_of(Item, {*Item.STORED} - {"position"}) | dict.fromkeys(ADDING, NUMBERS)


def listed(numbers: tuple[tuple[str, int], ...]) -> list[Document]:
    return [{"key": key, "value": value} for key, value in numbers]


def write_items(sheet: AnySheet) -> list[Document]:
    """The ruleset's counters that were never changed have no position, and go last."""
    items = sorted(sheet.all_items, key=lambda item: (not item.position, item.position))
    return [_written(sheet, item) for item in items]


def _written(sheet: AnySheet, item: Item) -> Document:
    entry: Document = {"kind": str(item.kind)}
    entry |= {name: getattr(item, name) for name in item_fields(item.kind, sheet)}
    for name in ADDING:
        if name in entry:
            entry[name] = listed(in_order(entry[name], sheet.catalogue.modifiable))
    return entry | ({"key": item.key} if item.key else {})


def read_listed(entries: list[Document], field: forms.Field, place: str) -> dict[str, int]:
    numbers: dict[str, int] = {}
    for i, entry in enumerate(entries):
        key = read(LineField(), f"{place}[{i}].key", entry.get("key"))
        if key in numbers:
            raise Refusal(f"{place}[{i}]: “{key}” is listed twice.")
        numbers[key] = read(field, f"{place}[{i}].value", entry.get("value"))
    return numbers


def read_items(sheet: AnySheet, entries: list[Document]) -> list[Item]:
    if (lines := sum(not entry.get("key") for entry in entries)) > MOST_ROWS:
        raise Refusal(f"A sheet holds at most {MOST_ROWS} lines, and that has {lines:,}.")
    items, keys = [], set()
    for i, entry in enumerate(entries):
        item = _read(sheet, entry, f"items[{i}]")
        if item.key and item.key in keys:
            raise Refusal(f"items[{i}]: the counter “{item.key}” is listed twice.")
        keys.add(item.key)
        items.append(item)
    return items


def _read(sheet: AnySheet, entry: Document, place: str) -> Item:
    if entry.get("kind") not in Item.Kind.values:
        raise Refusal(f"{place}: “kind” must be one of {', '.join(Item.Kind.values)}.")
    item = Item(kind=entry["kind"])
    fields = item_fields(item.kind, sheet)
    if item.kind == Item.Kind.COUNTER:
        fields["key"] = LineField(max_length=80, required=False)
    if stray := [name for name in entry if name not in (*fields, "kind")]:
        raise Refusal(f"{place}: a line of kind “{item.kind}” has no “{stray[0]}”.")
    for name, field in fields.items():
        value, at = entry.get(name), f"{place}.{name}"
        if name in ADDING:
            value = read_listed(value or [], number_field(-LARGEST_ADDED, LARGEST_ADDED), at)
        elif name != "hit" or value not in sheet.catalogue.rolls:
            if isinstance(field, FormulaField):
                field.spell = _as_stored
            value = read(field, at, value)
        setattr(item, name, value)
    return item


def _as_stored(formula: str) -> str:
    """A sheet may hold a formula whose counter has gone, so each roll checks its names."""
    with suppress(UnknownName):
        return recall(formula).text
    return formula
