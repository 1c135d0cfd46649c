"""Gear, spells and abilities, counters, standing modifiers and saved formulas."""

from collections.abc import Mapping
from copy import copy

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.cells import cell_of, values_of
from characters.changes.edits import edit_sheet, editing
from characters.changes.lines import label_of
from characters.changes.operations import Place, Put
from characters.fields import read, read_change, read_edit
from characters.kit.adding import LISTED_KINDS, additions_in, item_for, placed, put_on, taking_off
from characters.kit.fields import dialog_fields, item_fields, line_fields, require_sense
from characters.kit.known import copy_of, is_built_in, nearest_known
from characters.kit.lists import Listed
from characters.kit.words import typed_words
from characters.models import Character, Item
from characters.sheets import AnySheet
from characters.visibility import mind_the_player
from skills.rules.names import name_key
from skills.rules.refusal import Refusal


def find_item(sheet: AnySheet, item_id: str) -> Item:
    item = next((item for item in sheet.all_items if item.pk == item_id), None)
    if item is None:
        raise Refusal("That line has been removed from the sheet.")
    return item


def add_list(
    seat: Seat, character_id: str, kind: str, text: str, *, whole: bool = False
) -> Character:
    with editing(seat, character_id) as sheet:
        additions = additions_in(sheet, kind, text, whole=whole)
        # The list may have taken a part of a name for a number, as in "Guard (2)".
        for words in (text, *(typed_words(each.item) for each in additions)):
            mind_the_player(seat, sheet.character, words)
        return edit_sheet(seat, sheet, *(each.operation for each in additions))


def add_item(seat: Seat, character_id: str, kind: str, typed: Mapping[str, object]) -> Character:
    """One new line. What is not typed comes from the known item of its name, if there is one."""
    with editing(seat, character_id) as sheet:
        fields = line_fields(kind, sheet)
        if kind in LISTED_KINDS:
            name = read(fields["name"], "Name", typed.get("name"))
            item = item_for(sheet, kind, Listed(name))
            put_on(sheet, [item])
            given = {name: value for name, value in typed.items() if value not in (None, "")}
            item = _edited(sheet, item, given | {"name": item.name})
        else:
            # Left blank, a counter starts full.
            if kind == Item.Kind.COUNTER and typed.get("value") in (None, ""):
                most = read(fields["maximum"], "Maximum", typed.get("maximum"))
                typed = {**typed, "value": most or 0}
            item = _edited(sheet, Item(kind=kind), {name: typed.get(name) for name in fields})
        _require_fit(seat, sheet, item)
        [addition] = placed(sheet, [item], may_join=False)
        return edit_sheet(seat, sheet, Put(cell_of(item), values_of(addition.item)))


def edit_item(
    seat: Seat, character_id: str, item_id: str, typed: Mapping[str, object]
) -> Character:
    """Only the fields that are given change, so another person's edit to the rest stands."""
    with editing(seat, character_id) as sheet:
        item = find_item(sheet, item_id)
        return _replace(seat, sheet, item, _edited(sheet, item, typed))


def take_known_numbers(seat: Seat, character_id: str, item_id: str) -> Character:
    """For a line that was written before the rules listed it, or has been changed since."""
    with editing(seat, character_id) as sheet:
        item = find_item(sheet, item_id)
        if (usual := with_known_numbers(sheet, item)) is None:
            raise Refusal(f"These rules have no other numbers for {item.name}.")
        return _replace(seat, sheet, item, usual)


def with_known_numbers(sheet: AnySheet, item: Item) -> Item | None:
    """The line as the rules would have it, if that is any different."""
    known = nearest_known(sheet.catalogue, item.kind, item.name)
    if known is None or (model := copy_of(known, sheet)).kind != item.kind:
        return None
    numbers = {name: getattr(model, name) for name in dialog_fields(item.kind, sheet)}
    usual = _with(item, numbers)
    if values_of(usual) == values_of(item):
        return None
    put_on(sheet, [usual])
    return usual


def set_item_field(
    seat: Seat, character_id: str, item_id: str, name: str, typed: object, *was: str
) -> Character:
    with editing(seat, character_id) as sheet:
        item = find_item(sheet, item_id)
        field = line_fields(item.kind, sheet).get(name)
        if field is None:
            raise Refusal("That line has no such field.")
        if name in ("name", "formula"):
            _require_fit(seat, sheet, _with(item, {name: read(field, item.name, typed)}), item)
        cell, maximum = f"{cell_of(item)}.{name}", item.maximum if name == "value" else None
        operations = read_edit(cell, field, item.name, getattr(item, name), typed, was, maximum)
        if name == "worn" and operations and not item.worn:
            operations += taking_off(sheet, item)
        return edit_sheet(seat, sheet, *operations)


def count_item(seat: Seat, character_id: str, item_id: str, difference: int) -> Character:
    with editing(seat, character_id) as sheet:
        item = find_item(sheet, item_id)
        field = line_fields(item.kind, sheet).get("value")
        if field is None:
            raise Refusal("That line has no number to count.")
        cell = f"{cell_of(item)}.value"
        count = read_change(cell, field, item.name, item.value, difference, item.maximum)
        return edit_sheet(seat, sheet, count)


def move_item(seat: Seat, character_id: str, item_id: str, after_id: str) -> Character:
    """With no line to go after, it goes first."""
    with editing(seat, character_id) as sheet:
        item = find_item(sheet, item_id)
        after = find_item(sheet, after_id) if after_id else None
        if item.key or (after and after not in neighbours_of(sheet, item)):
            raise Refusal(f"{item.name} cannot go there.")
        place = Place(cell_of(item), cell_of(after) if after else "")
        return edit_sheet(seat, sheet, place, event=Event.REORDERED)


def neighbours_of(sheet: AnySheet, item: Item) -> list[Item]:
    """The ruleset's counters keep the ruleset's order, ahead of any others."""
    return [other for other in sheet.items[item.kind] if not other.key and other != item]


def remove_item(seat: Seat, character_id: str, item_id: str) -> Character:
    with editing(seat, character_id) as sheet:
        item = find_item(sheet, item_id)
        if is_built_in(item, sheet.catalogue):
            raise Refusal(f"{item.name} is part of these rules, so it stays on every sheet.")
        return edit_sheet(seat, sheet, Put(cell_of(item), None))


def _with(item: Item, values: Mapping[str, object]) -> Item:
    """An ability that was unused stays so, and none has more uses left than it can have."""
    new = copy(item)
    for name, value in values.items():
        setattr(new, name, value)
    if item.kind == Item.Kind.ABILITY and new.maximum != item.maximum and "value" not in values:
        most = new.maximum or 0
        new.value = most if item.maximum in (None, item.value) else min(item.value, most)
    return new


def _edited(sheet: AnySheet, item: Item, typed: Mapping[str, object]) -> Item:
    values = {
        name: read(field, str(field.label or label_of(Item, name)), typed[name])
        for name, field in item_fields(item.kind, sheet).items()
        if name in typed
    }
    new = _with(item, values)
    if new.hit and new.formula and not (item.hit and item.formula) and "does" not in values:
        new.does = new.does or Item.Does.DAMAGE
    require_sense(sheet, new, values)
    return new


def _replace(seat: Seat, sheet: AnySheet, old: Item, new: Item) -> Character:
    _require_fit(seat, sheet, new, old)
    before, cell = values_of(old), cell_of(old)
    changed = {name: value for name, value in values_of(new).items() if value != before[name]}
    return edit_sheet(seat, sheet, *(Put(f"{cell}.{n}", value) for n, value in changed.items()))


def _require_fit(seat: Seat, sheet: AnySheet, new: Item, old: Item | None = None) -> None:
    mind_the_player(seat, sheet.character, typed_words(new), typed_words(old) if old else "")
    name = name_key(new.name)
    if new.kind != Item.Kind.COUNTER or (old and name == name_key(old.name)):
        return
    for other in sheet.items[Item.Kind.COUNTER]:
        if other != new and name in (name_key(other.name), name_key(other.key)):
            raise Refusal(f"This sheet already has {other.name}. Change that, or use another name.")
