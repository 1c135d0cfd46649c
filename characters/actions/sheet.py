"""Fields, choices and levels."""

from dataclasses import replace

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.edits import Edit, edit_sheet, editing
from characters.changes.lines import label_of
from characters.changes.operations import Choose
from characters.fields import GM_FIELDS, read_edit, sheet_fields
from characters.models import Character
from characters.visibility import mind_the_player
from skills.rules.builds import Move
from skills.rules.refusal import Refusal


def set_field(seat: Seat, character_id: str, name: str, typed: object, *was: str) -> Character:
    """Save one field, so that a stale page cannot overwrite any other."""
    with editing(seat, character_id) as sheet:
        character, field = sheet.character, sheet_fields(sheet).get(name)
        if field is None:
            raise Refusal("A sheet has no such field.")
        if name in GM_FIELDS:
            require_gm(seat)
        edit = Edit(seat)
        before = edit.of(character).before
        label = str(field.label or label_of(Character, name))
        maximum = before[name.replace("pool-", "max-", 1)] if name.startswith("pool-") else None
        operations = read_edit(name, field, label, before[name], typed, was, maximum)
        after = edit.do(character, *operations).after
        if name not in GM_FIELDS:
            mind_the_player(seat, character, after[name], before[name])
        levels = after["level"] - before["level"] if character.finished else 0
        if levels < 0 and not seat.is_gm:
            raise Refusal("Only the GM can take back a level. Ask them to.")
        if levels < 0 and after["choices"] != before["choices"]:
            raise Refusal("That would lose choices. Use Set level, which first says which.")
        change_of_level = Event.LEVELLED_UP if levels > 0 else Event.LEVEL_TAKEN_BACK
        edit.save(change_of_level if levels else Event.EDITED)
    return character


def choose(seat: Seat, character_id: str, move: Move) -> Character:
    with editing(seat, character_id) as sheet:
        mind_the_player(seat, sheet.character, f"{move.name} {move.note}".strip())
        build = sheet.build.after(replace(move, by_gm=seat.is_gm))
        return edit_sheet(seat, sheet, *Choose.to_reach(sheet.build, build))
