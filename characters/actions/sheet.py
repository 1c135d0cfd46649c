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
        for pool in edit.sheet.pools:
            if name == f"pool-{pool.key}":
                value = read_edit(field, pool.name, pool.value, typed, was, pool.maximum)
                character.set_pool(pool.key, value, pool.maximum)
                return character
            if name == f"max-{pool.key}":
                most = read_edit(field, str(field.label), pool.maximum, typed, was)
                # Someone unhurt stays unhurt, and a lower maximum is no injury.
                edit.is_injury = False
                value = most if pool.value == pool.maximum else pool.value
                character.set_pool(pool.key, value, most)
                return character
        label, current = label_of(character, name), getattr(character, name)
        value = read_edit(field, label, current, typed, was)
        if name not in GM_FIELDS:
            edit.mind_the_readers(seat, value, current)
        if name == "level":
            _set_level(seat, edit, value)
        else:
            setattr(character, name, value)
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
