"""Gear, counters, standing modifiers and saved formulas."""

from collections.abc import Mapping

from characters.campaigns.models import Seat
from characters.edits import Edit, editing, label_of
from characters.fields import guard_against_conflict, item_fields, read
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
        # Left blank, there is one of a thing, and a counter starts full.
        unsaid = {Item.Kind.GEAR.value: 1, Item.Kind.COUNTER.value: typed.get("maximum") or 0}
        if typed.get("value") in (None, ""):
            typed = {**typed, "value": unsaid.get(kind)}
        for name, field in item_fields(kind, edit.sheet).items():
            setattr(item, name, read(field, label_of(item, name), typed.get(name)))
        edit.add(item)
    return edit.character


def set_item_field(
    seat: Seat, character_id: str, item_id: str, name: str, typed: object, was: str | None = None
) -> Character:
    with editing(seat, character_id) as edit:
        item = _find(edit, item_id)
        field = item_fields(item.kind, edit.sheet).get(name)
        if field is None:
            raise Refusal("That line has no such field.")
        value = read(field, item.name, typed)
        guard_against_conflict(item.name, getattr(item, name), value, was)
        edit.change(item, name, value)
    return edit.character


def count_item(seat: Seat, character_id: str, item_id: str, difference: int) -> Character:
    """Add to a number or take from it. Counting up stops at the maximum."""
    with editing(seat, character_id) as edit:
        item = _find(edit, item_id)
        field = item_fields(item.kind, edit.sheet).get("value")
        if field is None:
            raise Refusal("That line has no number to count.")
        value = item.value + difference
        if item.maximum is not None and difference > 0:
            value = min(value, max(item.maximum, item.value))
        edit.change(item, "value", read(field, item.name, value))
    return edit.character


def remove_item(seat: Seat, character_id: str, item_id: str) -> Character:
    with editing(seat, character_id) as edit:
        edit.remove(_find(edit, item_id))
    return edit.character
