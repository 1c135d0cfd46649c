"""Entries from Boxcars 0.1.0, whose texts never change, read as today's facts.

They hold their own words, a copy of each roll's columns, and only the results of a sheet change.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from characters.campaigns.events import Event
from characters.changes.operations import (
    END_OF_ENCOUNTER,
    Choose,
    Count,
    Damage,
    Heal,
    MoveLastPool,
    Operation,
    Put,
    Rest,
    Rewrite,
    write_operations,
)
from characters.models import LARGEST_NUMBER

Stored = dict[str, Any]

_ROLL_FACTS = {
    **{"character_name": "name", "secret_difficulty": "secret", "is_observer": "observer"},
    **{"was_held": "held", "void_reason": "void"},
}
_CELLS = {
    **{"grit": "pool-grit", "flesh": "pool-flesh", "max_grit": "max-grit"},
    **{"max_flesh": "max-flesh", "owner_id": "owner", "borrower_id": "borrower"},
}
_TO_EVERYONE: dict[str, tuple[Event, Sequence[Operation]]] = {
    "rest": (Event.REST, [Rest()]),
    "encounter": (Event.ENCOUNTER, END_OF_ENCOUNTER),
}


def read(stored: Stored) -> tuple[Event | None, Stored, Stored, tuple[str, list[list[str]]]]:
    """The fields of a Record."""
    event, data = None, stored.get("data", {})
    facts = {name: data[name] for name in ("seat", "reason", "request") if data.get(name)}
    if "roll" in stored:
        facts |= {"roll": _roll(stored["roll"]), "resolver": stored["resolver"]}
    elif data.get("event") in _TO_EVERYONE:
        event, operations = _TO_EVERYONE[data["event"]]
        facts["everyone"] = write_operations(operations)
    elif stored["character_id"]:
        event, facts["sheets"] = _sheet_event(data), [_sheet(stored, data)]
    if stored["undoes"]:
        facts["struck"] = [stored["undoes"]]
    return event, facts, stored, (stored["summary"], stored.get("lines", []))


def _roll(columns: Stored) -> Stored:
    if result := columns["stored_result"]:
        result["health"] = result.pop("flesh")
    return {
        _ROLL_FACTS.get(name) or name.removeprefix("stored_").removesuffix("_id"): value
        for name, value in columns.items()
        if value and name != "id"
    }


def _sheet_event(data: Stored) -> Event | None:
    if not data.get("roll") or data.get("undoes"):
        return None
    marks = [(before, after) for model, before, after in data["rows"] if model == "mark"]
    if any((before or after)["held"] for before, after in marks):
        return Event.HELD
    is_effect = "flesh" in data["fields"] or any(after for _, after in marks)
    return Event.AFFECTED if is_effect else Event.CHARGED


def _sheet(stored: Stored, data: Stored) -> Stored:
    changed = {_CELLS.get(name, name): values for name, values in data.get("fields", {}).items()}
    for model, *states in data.get("rows", ()):
        cell = f"{model}-{(states[0] or states[1])['id']}"
        before, after = (row and {k: v for k, v in row.items() if k != "id"} for row in states)
        changed[cell] = [changed.get(cell, [before])[0], after]
    return {
        "character": stored["character_id"],
        "witness": stored["witness_id"],
        "operations": write_operations([*_operations(stored, changed)]),
        "changed": changed,
    }


def _operations(stored: Stored, changed: Stored) -> Iterator[Operation]:
    summary = stored["summary"]
    if stored["undoes"] or summary in ("rested", "ended the encounter for"):
        return  # These only note what came of another entry.
    if dealt := re.fullmatch(r"dealt (\d+) damage to", summary):
        yield Damage(int(dealt[1]))
    elif summary == "healed":
        yield Heal(sum(after - before for before, after in changed.values()))
    else:
        for cell, (before, after) in changed.items():
            yield from _operations_on(cell, before, after, changed, stored["roll_id"])


def _operations_on(
    cell: str, before: Any, after: Any, changed: Stored, roll_id: str | None
) -> Iterator[Operation]:
    if cell == "pool-flesh" and roll_id:
        yield MoveLastPool(after - before, may_injure=False)
    elif cell.startswith("pool-") and cell.replace("pool-", "max-") not in changed:
        yield Count(cell, after - before)
    elif cell == "points_spent" and roll_id:
        yield Count(cell, 1)
    elif cell == "choices" and "level" not in changed:
        yield Choose.between(before, after)
    elif cell in ("notes", "gm_notes"):
        yield Rewrite(cell)
    elif cell.startswith("item-") and before and after:
        for part in (part for part in after if after[part] != before[part]):
            least = 0 if after["kind"] == "gear" else -LARGEST_NUMBER
            by = part == "value" and after[part] - before[part]
            yield Count(f"{cell}.value", by, least) if by else Put(f"{cell}.{part}", after[part])
    elif cell not in ("choices", "points_spent") and not cell.startswith("pool-"):
        yield Put(cell, after)


def for_replay(
    operations: list[Operation], changed: Stored, roll: Any, pools: list[str]
) -> tuple[list[Operation], Stored]:
    """Add what only the roll and the sheet can tell.

    The entry of a roll's damage has only as much as there was Flesh to take. The Hit points
    counter of a Trained d20 character has become a pool.
    """
    for place, each in enumerate(operations):
        if isinstance(each, MoveLastPool):
            is_attack = roll.stored_check["kind"] == "sneak_attack"
            operations[place] = MoveLastPool(roll.stored_result["health"], is_attack)
    for cell, (before, after, *_) in changed.items():
        is_counter = cell.startswith("item-") and before and after and before["is_health"]
        if is_counter and before["name"] == "Hit points" and "hit-points" in pools:
            parts = {"value": "pool-hit-points", "maximum": "max-hit-points"}
            if all(state[part] is not None for state in (before, after) for part in parts):
                by, maximum = after["value"] - before["value"], after["maximum"]
                change = Count(parts["value"], by) if by else Put(parts["maximum"], maximum)
                return [change], {pool: [before[part], after[part]] for part, pool in parts.items()}
    return operations, changed
