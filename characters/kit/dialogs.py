"""What is fetched on demand, to keep a sheet small: a list's preview, and an item's dialog."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from characters.kit.adding import additions_in
from characters.kit.fields import dialog_fields, line_fields
from characters.kit.known import completions
from characters.kit.lists import LONGEST_NAME
from characters.models import Item
from characters.sheets import AnySheet
from skills.rules.refusal import Refusal

_WAS = "was-"
_LAST_NAME = re.compile(rf"[^\W\d][^,;\d]{{1,{LONGEST_NAME}}}$")
_EXAMPLES = {"formula": "1d8 + 1", "hit": "d20 + STR", "maximum": "No limit"}


def preview(sheet: AnySheet, kind: str, text: str) -> dict[str, Any]:
    context: dict[str, Any] = {"catalogue": sheet.catalogue}
    try:
        context["additions"] = additions = additions_in(sheet, kind, text)
    except Refusal as refusal:
        return {"fault": refusal}
    if begun := _LAST_NAME.search(text):
        names = completions(sheet.catalogue, kind, begun[0].strip())
        context["offers"] = {name: text[: begun.start()] + name for name in names}
    return context | {"may_be_one": len(additions) > 1 and len(text) <= LONGEST_NAME}


def editor(sheet: AnySheet, item: Item) -> dict[str, Any]:
    form = forms.Form(auto_id="item-field-%s")
    words = {n: f for n, f in line_fields(item.kind, sheet).items() if n in ("name", "formula")}
    form.fields = words | dialog_fields(item.kind, sheet)
    was = {}
    for name, field in form.fields.items():
        field.initial = value = getattr(item, name)
        field.widget.attrs |= {"autocomplete": "off", "autocapitalize": "off"}
        if name in _EXAMPLES:
            field.widget.attrs["placeholder"] = _EXAMPLES[name]
        if name in ("hit", "ammunition"):
            field.widget.attrs["list"] = f"offers-{name}"
        shown = field.prepare_value(value)
        was[_WAS + name] = "on" if shown is True else "" if shown is False else shown
    lines = sheet.items[item.kind]
    return {
        "sheet": sheet,
        "character": sheet.character,
        "item": item,
        "above": dict(zip(lines[1:], lines, strict=False)).get(item),
        "example": next(iter(sheet.catalogue.modifiable.values()), None),
        "form": form,
        "was": was,
    }


def changed_in(posted: Mapping[str, Any]) -> dict[str, str]:
    """The dialog posts what each field showed, beside what it holds. An empty box posts nothing."""
    shown = {name.removeprefix(_WAS): was for name, was in posted.items() if name.startswith(_WAS)}
    return {name: now for name, was in shown.items() if (now := posted.get(name, "")) != was}
