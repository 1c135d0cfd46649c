"""Who sees how much of a character. rolls.visibility does the same for rolls and the history."""

import re
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.shortcuts import get_object_or_404

from characters.campaigns.models import Seat
from characters.layout import Layout
from characters.models import Character, CharacterQuerySet, Language, Mark
from characters.on_stage import on_stage
from characters.sheets import AnySheet, Gauge
from config.names import unnumbered
from skills.rules.catalogue import Skill
from skills.rules.names import name_key, singulars_of
from skills.rules.refusal import Refusal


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
    return characters if seat.is_gm else characters.not_hidden()


def keep_names_hidden(seat: Seat, *texts: str, already_read: str = "") -> None:
    """Refuse a GM's words if they name a hidden NPC. Call it on whatever players will read."""
    if not (seat.is_gm and any(texts)):
        return
    typed, old = _as_words(" ".join(texts)), _as_words(already_read)
    hidden = seat.campaign.characters.active().hidden()
    names = hidden.values_list("name", flat=True)
    meant = {_as_words(each): name for name in names for each in (unnumbered(name), name)}
    for words, name in meant.items():
        if _mentions(typed, words) and not (_mentions(old, words) or _is_known(seat, words)):
            raise Refusal(
                f"Players would read that, and {name} is hidden from them. "
                f"Use other words, or show {name} first."
            )


def _is_known(seat: Seat, words: str) -> bool:
    known = seat.campaign.characters.not_hidden().values_list("name", flat=True)
    return any(words in (_as_words(name), _as_words(unnumbered(name))) for name in known)


def mind_the_player(seat: Seat, character: Character, typed: object, before: object = "") -> None:
    """A player reads whatever the GM types on their sheet, and the table reads some of it."""
    if isinstance(typed, str) and not character.is_npc:
        keep_names_hidden(seat, typed, already_read=str(before))


def _mentions(words: str, name: str) -> bool:
    """Its last word may be in the plural."""
    start, _, last = name.rstrip().rpartition(" ")
    forms = (word for word in words.split() if last == word or last in singulars_of(word))
    return any(f"{start} {form} " in words for form in forms)


def _as_words(text: str) -> str:
    """One such text is in another only as whole words."""
    words = re.findall(r"\w+", text) or [text]
    return f" {' '.join(map(name_key, words))} "


def known_languages(seat: Seat) -> list[Language]:
    return [language for language in seat.campaign.languages.all() if seat.is_gm or language.met]


def visible_marks(seat: Seat, sheet: AnySheet) -> list[Mark]:
    return [mark for mark in sheet.marks if seat.is_gm or not mark.held]


@dataclass(frozen=True)
class Glimpse:
    """All that the table sees of a character: of an NPC, only the name."""

    id: str
    name: str
    colour: str
    level: int | None = None
    health: tuple[Gauge, ...] = ()
    is_down: bool = False


def glimpses(seat: Seat) -> list[Glimpse]:
    return [_glimpse(sheet) for sheet in on_stage(seat.campaign, with_hidden=False)]


def _glimpse(sheet: AnySheet) -> Glimpse:
    character = sheet.character
    if character.is_npc:
        return Glimpse(character.pk, character.name, character.colour)
    seen = (character.level, tuple(sheet.health), sheet.is_down)
    return Glimpse(character.pk, character.name, character.colour, *seen)


def _learned(sheet: AnySheet, marks: list[Mark]) -> list[tuple[Skill, list[str]]]:
    """Each skill by which the character has come to know something, with the names of those."""
    known = [mark for mark in marks if mark.kind == Mark.Kind.KNOWN]
    names = ((s, [m.name for m in known if m.skill == s.key]) for s in sheet.learning_skills)
    return [(skill, learned) for skill, learned in names if learned]


def sheet_context(seat: Seat, sheet: AnySheet) -> dict[str, Any]:
    """What templates/characters/_sheet.html needs, for a seat that may open the sheet."""
    character = sheet.character
    marks = visible_marks(seat, sheet)
    # A player can lift none of these, so theirs are listed together.
    locks = [] if seat.is_gm else [mark for mark in marks if mark.kind == Mark.Kind.LOCKED]
    return {
        "campaign": {"slug": seat.campaign.slug},
        "is_gm": seat.is_gm,
        "sheet": sheet,
        "character": character,
        "layout": Layout(sheet),
        "marks": marks,
        "known": _learned(sheet, marks),
        "limits": [mark for mark in marks if mark.kind != Mark.Kind.KNOWN and mark not in locks],
        "locks": locks,
        "gm_notes": character.gm_notes if seat.is_gm else None,
    }
