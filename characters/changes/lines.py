"""The cells that an entry changed, as a person reads them."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.utils.text import capfirst

from characters.campaigns.models import Campaign
from characters.changes.cells import NOTES, Values
from characters.changes.notes import Splice
from characters.models import Character, Item, Mark
from characters.systems import sheet_type
from skills.catalogues import catalogue_of
from skills.rules.builds import Choice, name_of
from skills.rules.catalogue import Catalogue
from skills.rules.numbers import write_numbers

# Each has its own words in the entry's summary, or in another line.
_UNLISTED = {"points_spent", "finished", "owner", "borrower"}
_FIELD_ORDER = {field.name: place for place, field in enumerate(Character._meta.fields)}


class Line(NamedTuple):
    label: str
    before: str
    after: str


def label_of(model: type[Character | Item], name: str) -> str:
    return str(capfirst(getattr(model, name).field.verbose_name))


def lines_of(changed: Mapping[str, list[Any]], campaign: Campaign, *, is_npc: bool) -> list[Line]:
    catalogue = catalogue_of(campaign.ruleset)
    pools = catalogue.pools
    order = {key: place for place, key in enumerate(pools)}
    lines: list[Line] = []
    for cell in sorted(changed.keys() - _UNLISTED, key=lambda cell: _place(cell, order)):
        kind, _, key = cell.partition("-")
        if kind in ("item", "mark"):
            lines += _row_lines(Item if kind == "item" else Mark, catalogue, *changed[cell])
        elif kind == "stat":
            before, after = (_in_words(each) or "by the rules" for each in changed[cell])
            lines.append(Line(name_of(catalogue.stats, key), before, after))
        elif cell == "choices":
            lines += _choice_lines(changed[cell], campaign, is_npc=is_npc)
        elif cell in NOTES:
            old, new, start = Splice(*changed[cell])
            lines.append(Line(label_of(Character, cell) + (", in part" if start else ""), old, new))
        else:
            labels = {"pool": name_of(pools, key), "max": f"Maximum {name_of(pools, key)}"}
            label = (labels | {"points_left": "Skill Points"}).get(kind) or label_of(
                Character, cell
            )
            lines.append(Line(label, *map(_in_words, changed[cell])))
    return list(dict.fromkeys(lines))


def _place(cell: str, pools: Mapping[str, int]) -> tuple[int, int, str]:
    """Fields as a sheet has them, then pools, choices, Skill Points, and rows."""
    kind, _, key = cell.partition("-")
    later = ["pool", "stat", "choices", "points_left", "item", "mark"]
    if (group := "pool" if kind == "max" else kind) in later:
        return 1 + later.index(group), pools.get(key, 0), cell
    return 0, _FIELD_ORDER[cell], cell


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _row_lines(
    model: type[Item | Mark], catalogue: Catalogue, before: Values | None, after: Values | None
) -> Iterator[Line]:
    old, new = (model(**values) if values else None for values in (before, after))
    if old and new:
        for name in old.STORED:
            values = [getattr(old, name), getattr(new, name)]
            if values[0] == values[1] or name in ("key", "position"):
                continue
            if isinstance(values[0], dict):
                values = [write_numbers(tuple(v.items()), catalogue.modifiable) for v in values]
            elif name in ("hit", "against"):
                values = [name_of(catalogue.modifiable, value) for value in values]
            part = "" if name == "value" else f", {label_of(Item, name).lower()}"
            yield Line(old.title + part, *map(_in_words, values))
    elif row := old or new:
        yield Line(row.title, old.reading if old else "", new.reading if new else "")


def _choice_lines(states: list[list[Values]], campaign: Campaign, *, is_npc: bool) -> list[Line]:
    build, catalogue = sheet_type(campaign).build_type, catalogue_of(campaign.ruleset)
    before, after = (
        build(catalogue=catalogue, npc=is_npc, choices=tuple(Choice(**c) for c in state)).summary()
        for state in states
    )
    lines = (Line(key, before.get(key, ""), after.get(key, "")) for key in before | after)
    return [line for line in lines if line.before != line.after]
