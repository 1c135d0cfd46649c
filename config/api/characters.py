"""Characters as a seat may know them: a whole sheet, or what the party list shows."""

from typing import TypedDict

from django.core.exceptions import PermissionDenied

from characters.campaigns.models import Seat
from characters.sheets import AnySheet
from characters.systems import sheet_of
from characters.visibility import Glimpse, glimpses, open_character
from config.api.sheets import GaugeObject, SheetObject, sheet_object


class ListedCharacter(TypedDict):
    """Of an NPC, a player gets only the name and colour."""

    id: str
    name: str
    colour: str
    npc: bool
    level: int | None
    health: list[GaugeObject]
    down: bool
    can_roll: bool


class CharacterObject(ListedCharacter):
    """Only the character's player and the GM get the sheet."""

    sheet: SheetObject | None


def _glimpsed(glimpse: Glimpse) -> ListedCharacter:
    return {
        "id": glimpse.id,
        "name": glimpse.name,
        "colour": glimpse.colour,
        "npc": glimpse.level is None,
        "level": glimpse.level,
        "health": [{"name": name, "value": n, "maximum": most} for name, n, most in glimpse.health],
        "down": glimpse.is_down,
        "can_roll": False,
    }


def _opened(sheet: AnySheet) -> ListedCharacter:
    who = sheet.character
    whole = Glimpse(who.pk, who.name, who.colour, who.level, tuple(sheet.health), sheet.is_down)
    return {**_glimpsed(whole), "npc": who.is_npc, "can_roll": who.finished and not who.retired}


def listed(seat: Seat) -> list[ListedCharacter]:
    """Those whose sheets the seat may open come first. The retired are left out."""
    active = seat.campaign.characters.active().prefetch_related("items")
    if seat.is_gm:
        return [_opened(sheet_of(character)) for character in active]
    own = {character.pk: _opened(sheet_of(character)) for character in active.played_by(seat)}
    return [*own.values(), *(_glimpsed(each) for each in glimpses(seat) if each.id not in own)]


def described(seat: Seat, character_id: str) -> CharacterObject:
    try:
        sheet = sheet_of(open_character(seat, character_id))
    except PermissionDenied:
        for glimpse in glimpses(seat):
            if glimpse.id == character_id:
                return {**_glimpsed(glimpse), "sheet": None}
        raise
    return {**_opened(sheet), "sheet": sheet_object(sheet)}
