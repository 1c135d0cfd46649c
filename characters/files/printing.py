"""A sheet for paper. Paper is passed around, so it has none of the GM's secrets, whoever prints."""

from typing import Any

from characters.campaigns.models import Campaign
from characters.models import Character, Item
from characters.sheets import AnySheet
from characters.systems import sheet_of


def _context(sheet: AnySheet) -> dict[str, Any]:
    return {
        "sheet": sheet,
        "character": sheet.character,
        "system_template": f"systems/{sheet.catalogue.system}/_print.html",
    }


def filled(character: Character) -> dict[str, Any]:
    sheet = sheet_of(character)
    marks = [mark for mark in sheet.marks if not mark.held]
    return _context(sheet) | {"counters": sheet.items[Item.Kind.COUNTER], "marks": marks}


def blank(campaign: Campaign) -> dict[str, Any]:
    return _context(sheet_of(Character(campaign=campaign))) | {"blank": True}
