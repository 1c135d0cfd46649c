"""What a typed list would put on a sheet. The preview shows this, and Add carries it out."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from characters.changes.cells import cell_of, values_of
from characters.changes.operations import Count, Operation, Put, Receive
from characters.kit.known import copy_of, find_known, named
from characters.kit.lists import Listed, read_list, read_one
from characters.models import LARGEST_NUMBER, MOST_ROWS, Item
from characters.sheets import AnySheet
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

LISTED_KINDS = (Item.Kind.GEAR, Item.Kind.ABILITY)
_MAY_DIFFER = ("name", "position", "value", "worn")


class Addition(NamedTuple):
    item: Item  # Its value is how many are added.
    joins: bool  # They are added to a line that is there already.

    @property
    def operation(self) -> Operation:
        cell, item = cell_of(self.item), self.item
        if item.kind == Item.Kind.COUNTER:
            return Count(f"{cell}.value", item.value, -LARGEST_NUMBER)
        return (Receive if item.kind == Item.Kind.GEAR else Put)(cell, values_of(item))


def additions_in(sheet: AnySheet, kind: str, text: str, *, whole: bool = False) -> list[Addition]:
    """`whole` takes the text as one name, whatever divides it."""
    if kind not in LISTED_KINDS:
        raise Refusal("A sheet has no such list.")
    catalogue = sheet.catalogue
    listed = (
        [read_one(text)] if whole else read_list(text, lambda n: find_known(catalogue, kind, n))
    )
    if not listed:
        raise Refusal("Type a name.")
    items = [item_for(sheet, kind, each) for each in listed]
    put_on(sheet, items)
    return placed(sheet, items)


def item_for(sheet: AnySheet, kind: str, listed: Listed) -> Item:
    """For an ability the number is of uses. So many of the ruleset's counter go to that counter."""
    name, number = listed
    known = find_known(sheet.catalogue, kind, name)
    counters = (sheet.catalogue.counters[key] for key in sheet.counters)
    if known:
        item = copy_of(known, sheet)
    elif kind == Item.Kind.GEAR and number is not None and (counter := named(counters, name)):
        item = copy(sheet.counters[counter.key])
    else:
        is_gear = kind == Item.Kind.GEAR
        item = Item(kind=kind, name=name, value=int(is_gear))
        item.refills = not is_gear and number is not None
    if number is not None:
        item.value = number
        if item.kind == Item.Kind.ABILITY:
            item.maximum = number
    return item


def put_on(sheet: AnySheet, items: Iterable[Item]) -> None:
    """Armour arrives worn, unless something that adds to the same numbers is worn already."""
    worn = [item.worn_adds.keys() for item in sheet.items[Item.Kind.GEAR] if item.worn]
    for item in items:
        if item.worn_adds and item.worn_adds.keys() not in worn:
            item.worn = True
            worn.append(item.worn_adds.keys())


def taking_off(sheet: AnySheet, item: Item) -> list[Operation]:
    """Whatever adds to the same numbers comes off as this goes on: two suits do not add up."""
    rivals = (each for each in sheet.items[Item.Kind.GEAR] if each.worn and each.pk != item.pk)
    alike = (each for each in rivals if each.worn_adds.keys() == item.worn_adds.keys())
    return [Put(f"{cell_of(each)}.worn", False) for each in alike]


def placed(sheet: AnySheet, items: Sequence[Item], *, may_join: bool = True) -> list[Addition]:
    """Gear joins a line that is like it in name and numbers. The rest go last in their lists."""
    held, additions = sheet.all_items, []
    totals = {item.pk: item.value for item in held}
    lines = {_likeness(item): item for item in reversed(sheet.items[Item.Kind.GEAR])}
    for position, item in enumerate(items, 1 + max((each.position for each in held), default=0)):
        if not item.key:
            item.position = position
        if may_join and item.kind == Item.Kind.GEAR:
            line = lines.setdefault(_likeness(item), item)
            item.pk, item.name, item.worn = line.pk, line.name, line.worn
        additions.append(Addition(item, joins=item.pk in totals))
        totals[item.pk] = totals.get(item.pk, 0) + item.value
        if totals[item.pk] > LARGEST_NUMBER:
            raise Refusal(f"{item.name} would go over {LARGEST_NUMBER:,}.")
    if len(totals) > max(MOST_ROWS, len(held)):
        raise Refusal(f"A sheet holds at most {MOST_ROWS} lines. Remove one first.")
    return additions


def _likeness(item: Item) -> str:
    numbers = (value for name, value in values_of(item).items() if name not in _MAY_DIFFER)
    in_any_order = (sorted(each.items()) if isinstance(each, dict) else each for each in numbers)
    return repr((name_key(item.name), *map(str, in_any_order)))
