"""Each sheet is replayed by itself, so an undone gift could return without having left."""

from typing import Any

from characters.changes.cells import Values
from characters.changes.edits import Edit
from skills.rules.refusal import Refusal


def require_clean_return(edit: Edit, sheets: list[dict[str, Any]]) -> None:
    """`edit` undoes a gift, and `sheets` say what that gift did."""
    for sheet in sheets:
        change = edit.of(sheet["character"])
        for cell, (before, after) in sheet["changed"].items():
            now, undone = change.before[cell], change.after[cell]
            is_whole = _count(after) - _count(before) == _count(now) - _count(undone)
            loses_an_edit = now and not undone and _details(now) != _details(after)
            if loses_an_edit or not is_whole:
                raise Refusal(
                    f"{(before or after)['name']} has been used or changed since it was given. "
                    "Undo that first, or have it given back."
                )


def _count(row: Values | None) -> int:
    return row["value"] if row else 0


def _details(row: Values) -> Values:
    return {name: value for name, value in row.items() if name not in ("position", "value")}
