"""A sheet for paper. Paper is passed around, so it has none of the GM's secrets, whoever prints."""

from typing import Any

from characters.campaigns.models import Campaign
from characters.kit.words import additions_of
from characters.models import Character, Item
from characters.sheets import AnySheet
from characters.systems import sheet_of
from characters.usables import usables


def _context(sheet: AnySheet) -> dict[str, Any]:
    return {
        "sheet": sheet,
        "character": sheet.character,
        "system_template": f"systems/{sheet.catalogue.system}/_print.html",
    }


def filled(character: Character) -> dict[str, Any]:
    sheet = sheet_of(character)
    marks = [mark for mark in sheet.marks if not mark.held]
    weapons = [usable for usable in usables(sheet) if usable.item.kind == Item.Kind.GEAR]
    # A weapon is listed again only if its line under gear has more to say.
    told = [each.item for each in weapons if not additions_of(each.item, sheet.catalogue)]
    gear = [item for item in sheet.items[Item.Kind.GEAR] if item not in told]
    return _context(sheet) | {"marks": marks, "weapons": weapons, "gear": gear}


def blank(campaign: Campaign) -> dict[str, Any]:
    return _context(sheet_of(Character(campaign=campaign))) | {"blank": True}
