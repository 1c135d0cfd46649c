"""Fields, choices and levels."""

from dataclasses import replace

from characters.campaigns.access import require_gm
from characters.campaigns.models import Seat
from characters.edits import Edit, editing, keep_build, label_of
from characters.fields import GM_FIELDS, read_edit, sheet_fields
from characters.models import Character
from skills.rules.builds import Move
from skills.rules.refusal import Refusal


def set_field(seat: Seat, character_id: str, name: str, typed: object, *was: str) -> Character:
    """Save one field, so that a stale page cannot overwrite any other."""
    with editing(seat, character_id) as edit:
        character = edit.character
        field = sheet_fields(edit.sheet).get(name)
        if field is None:
            raise Refusal("A sheet has no such field.")
        if name in GM_FIELDS:
            require_gm(seat)
        label, current = label_of(character, name), getattr(character, name)
        maximum = getattr(character, f"max_{name}", None)
        value = read_edit(field, label, current, typed, was, maximum)
        if name not in GM_FIELDS:
            edit.mind_the_readers(seat, value, current)
        if name == "level":
            _set_level(seat, edit, value)
        else:
            setattr(character, name, value)
        # Someone unhurt stays unhurt when their maximum changes, and a lower maximum is no injury.
        if name in ("max_grit", "max_flesh"):
            edit.is_injury = False
            pool = name.removeprefix("max_")
            if getattr(character, pool) == current:
                setattr(character, pool, value)
    return character


def _set_level(seat: Seat, edit: Edit, level: int) -> None:
    character = edit.character
    if character.finished and level < character.level:
        if not seat.is_gm:
            raise Refusal("Only the GM can take back a level. Ask them to.")
        edit.summary = "took back a level from"
    elif character.finished:
        edit.summary = "levelled up"
    keep_build(edit.character, edit.sheet.build.moved_to(level))


def choose(seat: Seat, character_id: str, move: Move) -> Character:
    with editing(seat, character_id) as edit:
        edit.mind_the_readers(seat, f"{move.name} {move.note}".strip())
        keep_build(edit.character, edit.sheet.build.after(replace(move, by_gm=seat.is_gm)))
    return edit.character
