"""Gear, counters, standing modifiers and saved formulas."""

from collections.abc import Mapping

from characters.campaigns.models import Seat
from characters.edits import Edit, editing, label_of
from characters.fields import item_fields, read, read_change, read_edit
from characters.models import Character, Item
from skills.rules.refusal import Refusal


def _find(edit: Edit, item_id: str) -> Item:
    item = edit.character.items.filter(pk=item_id).first()
    if item is None:
        raise Refusal("That line has been removed from the sheet.")
    return item


def add_item(seat: Seat, character_id: str, kind: str, typed: Mapping[str, object]) -> Character:
    with editing(seat, character_id) as edit:
        item = Item(kind=kind)
        fields = item_fields(kind, edit.sheet)
        if "maximum" in fields:
            item.maximum = read(fields.pop("maximum"), "Maximum", typed.get("maximum"))
        # Left blank, there is one of a thing, and a counter starts full.
        unsaid = {Item.Kind.GEAR.value: 1, Item.Kind.COUNTER.value: item.maximum or 0}
        if typed.get("value") in (None, ""):
            typed = {**typed, "value": unsaid.get(kind)}
        for name, field in fields.items():
            setattr(item, name, read(field, label_of(item, name), typed.get(name)))
        edit.mind_the_readers(seat, item.name)
        edit.add(item)
    return edit.character


def set_item_field(
    seat: Seat, character_id: str, item_id: str, name: str, typed: object, *was: str
) -> Character:
    with editing(seat, character_id) as edit:
        item = _find(edit, item_id)
        field = item_fields(item.kind, edit.sheet).get(name)
        if field is None:
            raise Refusal("That line has no such field.")
        maximum = item.maximum if name == "value" else None
        value = read_edit(field, item.name, getattr(item, name), typed, was, maximum)
        if name == "name":
            edit.mind_the_readers(seat, value, item.name)
        edit.change(item, name, value)
    return edit.character


def count_item(seat: Seat, character_id: str, item_id: str, difference: int) -> Character:
    with editing(seat, character_id) as edit:
        item = _find(edit, item_id)
        field = item_fields(item.kind, edit.sheet).get("value")
        if field is None:
            raise Refusal("That line has no number to count.")
        value = read_change(field, item.name, item.value, difference, item.maximum)
        edit.change(item, "value", value)
    return edit.character


def remove_item(seat: Seat, character_id: str, item_id: str) -> Character:
    with editing(seat, character_id) as edit:
        edit.remove(_find(edit, item_id))
    return edit.character
