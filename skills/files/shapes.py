"""Versioned JSON documents, checked against a shape before anything reads them.

A shape is `str`, `int` or `bool`, a list of one shape, or a dictionary of shapes.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from django.db import models

from skills.files.transfer import MOST_ROWS, decode
from skills.rules.refusal import Refusal

Document = dict[str, Any]

_WORDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "an object in { }",
}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def to_json(document: Document) -> bytes:
    return f"{json.dumps(document, ensure_ascii=False, indent=2)}\n".encode()


def _object(pairs: list[tuple[str, Any]]) -> Document:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise Refusal(f"The member {name!r} is given twice in one object. Keep one.")
    return members


def from_json(data: bytes) -> Any:
    try:
        return json.loads(decode(data), object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That file is not valid JSON. At {place}: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        raise Refusal("That file is nested too deeply, or holds a number too long.") from error


def shape_of(model: type[models.Model], names: Iterable[str]) -> Document:
    def shape(field: object) -> object:
        if isinstance(field, models.BooleanField):
            return bool
        return int if isinstance(field, models.IntegerField) else str

    return {name: shape(model._meta.get_field(name)) for name in names}


def conform(document: object, kind: str, version: int, shape: Mapping[str, Any]) -> Document:
    """The document without its nulls, which mean the same as a member left out."""
    found = document.get("format") if isinstance(document, dict) else None
    if not isinstance(document, dict) or found != f"boxcars-{kind}":
        raise Refusal(f"That is not a Boxcars {kind}: its “format” must be “boxcars-{kind}”.")
    if _conform(document.get("version"), int, "version") != version:
        raise Refusal(
            f"That is not a version {version} Boxcars {kind}: its “version” is "
            f"{json.dumps(document.get('version'))[:20]}. A later one needs a newer Boxcars."
        )
    checked: Document = _conform(document, {"format": str, "version": int, **shape}, "")
    return checked


def _conform(value: Any, shape: Any, place: str) -> Any:
    wanted: Any = shape if isinstance(shape, type) else type(shape)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    found: type = type(value)
    if found is not wanted:
        raise Refusal(f"{place} must be {_WORDS[wanted]}, and is {json.dumps(value)[:40]}.")
    if found is str and _UNSTORABLE.search(value):
        raise Refusal(f"{place} holds a character that is not text.")
    if found is list:
        if len(value) > MOST_ROWS:
            raise Refusal(f"{place} is over the limit of {MOST_ROWS:,} rows.")
        return [_conform(each, shape[0], f"{place}[{i}]") for i, each in enumerate(value)]
    if found is not dict:
        return value
    for name in value:
        if name not in shape:
            hint = "".join(f" Is it “{near}”?" for near in get_close_matches(name[:80], shape, 1))
            raise Refusal(f"{place or 'The file'} has an unknown member, {name[:80]!r}.{hint}")
    return {
        name: _conform(member, shape[name], f"{place}.{name}".lstrip("."))
        for name, member in value.items()
        if member is not None
    }
