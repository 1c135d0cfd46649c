"""Gear, counters, standing modifiers and saved formulas."""

from collections.abc import Mapping

from characters.campaigns.models import Seat
from characters.changes.cells import cell_of, values_of
from characters.changes.edits import edit_sheet, editing
from characters.changes.lines import label_of
from characters.changes.operations import Put
from characters.fields import item_fields, read, read_change, read_edit
from characters.models import MOST_ROWS, Character, Item
from characters.sheets import AnySheet
from characters.visibility import mind_the_player
from skills.rules.refusal import Refusal
from skills.rules.totals import labels_in


def _find(sheet: AnySheet, item_id: str) -> Item:
    item = next((item for item in sheet.all_items if item.pk == item_id), None)
    if item is None:
        raise Refusal("That line has been removed from the sheet.")
    return item


def add_item(seat: Seat, character_id: str, kind: str, typed: Mapping[str, object]) -> Character:
    with editing(seat, character_id) as sheet:
        item, fields = Item(kind=kind), item_fields(kind, sheet)
        if "maximum" in fields:
            item.maximum = read(fields.pop("maximum"), "Maximum", typed.get("maximum"))
        # Left blank, there is one of a thing, and a counter starts full.
        unsaid = {Item.Kind.GEAR.value: 1, Item.Kind.COUNTER.value: item.maximum or 0}
        if typed.get("value") in (None, ""):
            typed = {**typed, "value": unsaid.get(kind)}
        for name, field in fields.items():
            setattr(item, name, read(field, label_of(Item, name), typed.get(name)))
        mind_the_player(seat, sheet.character, f"{item.name} {labels_in(item.formula)}")
        positions = list(sheet.character.items.values_list("position", flat=True))
        if len(positions) >= MOST_ROWS:
            raise Refusal(f"A sheet holds at most {MOST_ROWS} lines. Remove one first.")
        item.position = max(positions, default=0) + 1
        return edit_sheet(seat, sheet, Put(cell_of(item), values_of(item)))


def set_item_field(
    seat: Seat, character_id: str, item_id: str, name: str, typed: object, *was: str
) -> Character:
    with editing(seat, character_id) as sheet:
        item = _find(sheet, item_id)
        field = item_fields(item.kind, sheet).get(name)
        if field is None:
            raise Refusal("That line has no such field.")
        if name == "name":
            mind_the_player(seat, sheet.character, typed, item.name)
        elif name == "formula":
            labels = labels_in(read(field, item.name, typed))
            mind_the_player(seat, sheet.character, labels, labels_in(item.formula))
        cell, maximum = f"{cell_of(item)}.{name}", item.maximum if name == "value" else None
        operations = read_edit(cell, field, item.name, getattr(item, name), typed, was, maximum)
        return edit_sheet(seat, sheet, *operations)


def count_item(seat: Seat, character_id: str, item_id: str, difference: int) -> Character:
    with editing(seat, character_id) as sheet:
        item = _find(sheet, item_id)
        field = item_fields(item.kind, sheet).get("value")
        if field is None:
            raise Refusal("That line has no number to count.")
        cell = f"{cell_of(item)}.value"
        count = read_change(cell, field, item.name, item.value, difference, item.maximum)
        return edit_sheet(seat, sheet, count)


def remove_item(seat: Seat, character_id: str, item_id: str) -> Character:
    with editing(seat, character_id) as sheet:
        item = _find(sheet, item_id)
        if item.key and not sheet.catalogue.counters[item.key].retired:
            raise Refusal(f"{item.name} is part of these rules, so it stays on every sheet.")
        return edit_sheet(seat, sheet, Put(cell_of(item), None))
