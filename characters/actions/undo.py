"""Reverse a change from what the history stored of it, leaving later changes alone."""

from collections.abc import Mapping
from typing import Any

from characters.edits import Edit, keep_build
from characters.fields import item_fields, read
from characters.models import Item, Mark
from characters.systems import sheet_of
from skills.rules.refusal import Refusal

# These are undone by their difference, so it does not matter what has happened to them since.
_COUNTED = {"points_spent"}
_FOR_GOOD = {"finished", "owner_id", "borrower_id"}
_OVERTAKEN = "That has been changed again since. Undo the later change first, or edit the sheet."


def can_be_undone(data: Mapping[str, Any]) -> bool:
    """A blind roll's held mark goes when the roll is revealed or voided, or the GM lifts it."""
    held = any((before or after).get("held") for _, before, after in data.get("rows", ()))
    if "fields" not in data or "undoes" in data or (held and data.get("roll")):
        return False
    return not _FOR_GOOD & set(data["fields"])


def reverse(edit: Edit, data: Mapping[str, Any]) -> None:
    character = edit.character
    if data.get("draft") and character.finished and "choices" in data["fields"]:
        raise Refusal("That was chosen at creation, which is over. Change it on the sheet instead.")
    edit.is_injury = False
    fields = dict(data["fields"])
    for pool in edit.sheet.pools:
        before, after = fields.pop(f"pool-{pool.key}", (0, 0))
        most_before, most_after = fields.pop(f"max-{pool.key}", (pool.maximum, pool.maximum))
        if most_after != pool.maximum:
            raise Refusal(_OVERTAKEN)
        character.set_pool(pool.key, pool.value + before - after, most_before)
    for name, (before, after) in fields.items():
        if not hasattr(character, name):
            raise Refusal(_OVERTAKEN)
        current = getattr(character, name)
        if name in _COUNTED:
            setattr(character, name, current + before - after)
        elif current == after:
            setattr(character, name, before)
        else:
            raise Refusal(_OVERTAKEN)
    for model_name, before, after in reversed(data["rows"]):
        if model_name == "item":
            _reverse_item(edit, before, after)
        else:
            _reverse_mark(edit, before, after)
    # A level goes back together with whatever has been chosen for it since.
    if "level" in data["fields"]:
        level, character.level = data["fields"]["level"]
        keep_build(edit.character, sheet_of(character).build.moved_to(level))
    elif "choices" in data["fields"] and _no_longer_fits(edit):
        raise Refusal(_OVERTAKEN)


def _no_longer_fits(edit: Edit) -> bool:
    """Whether the choices just restored rest on a level or a point that has since been taken."""
    return len(sheet_of(edit.character).build.problems()) > len(edit.sheet.build.problems())


def _reverse_item(edit: Edit, before: dict[str, Any] | None, after: dict[str, Any] | None) -> None:
    item = edit.character.items.filter(pk=(before or after or {})["id"]).first()
    if before and not after and item is None:
        edit.add(Item(**before))
    elif item is None or after is None:
        raise Refusal(_OVERTAKEN)
    elif before is None:
        edit.remove(item)
    else:
        for name in (name for name in after if after[name] != before[name]):
            if name == "value":
                field = item_fields(item.kind, edit.sheet)[name]
                value = item.value + before[name] - after[name]
                edit.change(item, name, read(field, item.name, value))
            elif getattr(item, name) == after[name]:
                edit.change(item, name, before[name])
            else:
                raise Refusal(_OVERTAKEN)


def _reverse_mark(edit: Edit, before: dict[str, Any] | None, after: dict[str, Any] | None) -> None:
    """A mark that has lifted since needs no undoing."""
    mark = edit.character.marks.filter(pk=(before or after or {})["id"]).first()
    if mark and after:
        edit.remove(mark)
    elif before and not mark:
        edit.add(Mark(**before))
