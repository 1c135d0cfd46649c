"""Who sees how much of a character. rolls.visibility does the same for rolls and the history."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404
from django.shortcuts import get_object_or_404

from characters.campaigns.models import Seat
from characters.models import Character, CharacterQuerySet, Language, Mark
from characters.sheets import AnySheet, Gauge
from characters.systems import sheet_of


def may_open(seat: Seat, character: Character) -> bool:
    """Whoever may read a whole sheet may also edit it and roll from it."""
    return seat.is_gm or character.is_played_by(seat)


def open_character(seat: Seat, character_id: str) -> Character:
    character = get_object_or_404(seat.campaign.characters, pk=character_id)
    if may_open(seat, character):
        return character
    if character.is_hidden:
        raise Http404
    raise PermissionDenied(f"Only {character.name}'s player and the GM can open that sheet.")


def known_characters(seat: Seat) -> CharacterQuerySet:
    """Everyone whose name this seat may know."""
    characters = seat.campaign.characters.all()
    return characters if seat.is_gm else characters.filter(Q(owner__isnull=False) | Q(shown=True))


def known_languages(seat: Seat) -> list[Language]:
    languages = seat.campaign.languages.all()
    return list(languages if seat.is_gm else languages.filter(met=True))


def visible_marks(seat: Seat, sheet: AnySheet) -> list[Mark]:
    return [mark for mark in sheet.marks if seat.is_gm or not mark.held]


@dataclass(frozen=True)
class Glimpse:
    """All that the table sees of a character: of an NPC, only the name."""

    id: str
    name: str
    level: int | None = None
    health: tuple[Gauge, ...] = ()
    is_down: bool = False


def glimpses(seat: Seat) -> list[Glimpse]:
    present = seat.campaign.characters.in_play().filter(
        Q(owner__isnull=False) | Q(shown=True, on_stage=True)
    )
    party, npcs = [], []
    for character in present.prefetch_related("items"):
        if character.is_npc:
            npcs.append(Glimpse(character.pk, character.name))
        else:
            sheet = sheet_of(character)
            seen = (character.level, tuple(sheet.health), sheet.is_down)
            party.append(Glimpse(character.pk, character.name, *seen))
    return party + npcs


def sheet_context(seat: Seat, character: Character) -> dict[str, Any]:
    """What templates/characters/_sheet.html needs, for a seat that may open the sheet."""
    sheet = sheet_of(character)
    marks = visible_marks(seat, sheet)
    return {
        "campaign": seat.campaign,
        "is_gm": seat.is_gm,
        "sheet": sheet,
        "character": character,
        "marks": marks,
        "limits": [mark for mark in marks if mark.kind != Mark.Kind.KNOWN],
        "gm_notes": character.gm_notes if seat.is_gm else None,
    }
