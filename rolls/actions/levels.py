"""Changing a finished character's level, and rolling for health."""

from collections.abc import Sequence

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.edits import edit_sheet, editing
from characters.changes.operations import Put
from characters.fields import read, sheet_fields
from characters.models import Character
from characters.sheets import AnySheet
from rolls.play.hit_dice import roll_hit_dice
from skills.rules.refusal import Refusal


def check_level(seat: Seat, sheet: AnySheet, level: int) -> None:
    """Refuse a level that this seat may not take the character to."""
    character = sheet.character
    if not character.finished:
        raise Refusal(f"{character.name} is not finished. Type the level on the draft.")
    read(sheet_fields(sheet)["level"], "Level", level)
    if level == character.level:
        raise Refusal(f"{character.name} is already level {level}.")
    if not seat.is_gm and level != character.level + 1:
        raise Refusal("Only the GM can skip a level or take one back. Ask them to.")


def change_level(
    seat: Seat, character_id: str, level: int, was: int, faces: Sequence[int] = ()
) -> Character:
    """`was` is the level that the question was asked at, so that one answer cannot count twice."""
    with editing(seat, character_id) as sheet:
        character = sheet.character
        check_level(seat, sheet, level)
        if character.level != was:
            raise Refusal(f"{character.name} is level {character.level} now. Close this and look.")
        event = Event.LEVELLED_UP if level > was else Event.LEVEL_TAKEN_BACK
        edit_sheet(seat, sheet, Put("level", level), event=event)
        roll_hit_dice(seat, sheet, range(was + 1, level + 1), faces)
        return character


def roll_health(seat: Seat, character_id: str, faces: Sequence[int] = ()) -> Character:
    """A draft rolls every level afresh. Later, the GM may roll a last level that has no die."""
    with editing(seat, character_id) as sheet:
        character, build = sheet.character, sheet.build
        if character.finished and not seat.is_gm:
            raise Refusal(
                "Health is rolled at creation and with each level. Ask the GM to roll it."
            )
        if not build.table_line.hit_die:
            raise Refusal(f"{character.name} has no class with a hit die. Type the maximums.")
        if character.finished and build.level not in build.unrolled_levels:
            raise Refusal(f"The hit die for level {build.level} is already rolled.")
        first = build.level if character.finished else 1
        roll_hit_dice(seat, sheet, range(first, build.level + 1), faces)
        return character
