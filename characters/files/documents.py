"""A character as versioned JSON data, holding what its reader may see and nothing derived."""

from dataclasses import fields

from characters.campaigns.models import Seat
from characters.files import items
from characters.kit.fields import in_order
from characters.migrations._first_release import HEALTH_COLUMNS, with_pools
from characters.models import Character, Mark
from characters.systems import sheet_of
from characters.visibility import visible_marks
from skills.files.shapes import Document, conform, shape_of
from skills.rules.builds import Choice
from skills.rules.catalogue import ATTRIBUTES

VERSION = 2

TYPED = ("name", "colour", "level", "retired", "granted_points")
GM_ONLY = ("gm_notes", "shown", "on_stage")

_MARK = ("kind", "skill", "name", "level", "held")
_SHAPE = {
    "system": str,
    "ruleset": str,
    "npc": bool,
    **shape_of(Character, (*TYPED, *GM_ONLY, "finished", "points_spent", "notes")),
    "attributes": dict.fromkeys(ATTRIBUTES, int),
    "choices": [{field.name: field.type for field in fields(Choice)}],
    "items": [items.SHAPE],
    "marks": [shape_of(Mark, _MARK) | {"own": bool}],
}


def _values(row: object, *names: str) -> Document:
    return {name: getattr(row, name) for name in names}


def write_character(seat: Seat, character: Character) -> Document:
    sheet = sheet_of(character)
    held = character.pools | {pool.key: [pool.value, pool.maximum] for pool in sheet.pools}
    return {
        "format": "boxcars-character",
        "version": VERSION,
        "system": sheet.catalogue.system,
        "ruleset": character.campaign.ruleset.name,
        "npc": character.is_npc,
        **_values(character, *TYPED, "finished", "points_spent", "notes"),
        **(_values(character, *GM_ONLY) if seat.is_gm else {}),
        "attributes": _values(character, *ATTRIBUTES),
        "pools": [
            {"key": key, "value": held[key][0], "maximum": held[key][1]}
            for key in sheet.catalogue.pools
            if key in held
        ],
        "choices": character.choices,
        "stats": items.listed(in_order(character.stats, sheet.catalogue.stats)),
        "items": items.write_items(sheet),
        # A mark goes by its subject's name: an id means nothing at another table.
        "marks": [
            _values(mark, *_MARK) | {"own": mark.subject == character.pk}
            for mark in visible_marks(seat, sheet)
        ],
    }


def well_shaped(document: object) -> Document:
    """In today's format, whichever it came in."""
    if isinstance(document, dict) and document.get("version") == 1:
        shape = _SHAPE | dict.fromkeys(HEALTH_COLUMNS, int)
        return with_pools(conform(document, "character", 1, shape))
    pools = [{"key": str, "value": int, "maximum": int}]
    return conform(
        document, "character", VERSION, _SHAPE | {"pools": pools, "stats": items.NUMBERS}
    )
