"""Damage, healing and rest. Each changes a number by a difference, so none can be stale."""

from characters.campaigns.models import Seat
from characters.edits import changing, editing
from characters.models import Character


def damage(seat: Seat, character_id: str, amount: int) -> Character:
    """Ordinary damage empties Grit, and then Flesh."""
    with editing(seat, character_id, f"dealt {amount} damage to") as edit:
        character = edit.character
        character.flesh -= max(0, amount - character.grit)
        character.grit -= amount
    return character


def heal(seat: Seat, character_id: str, amount: int) -> Character:
    """Ordinary healing undoes damage in reverse: Flesh, and then Grit."""
    with editing(seat, character_id, "healed") as edit:
        character = edit.character
        character.grit += max(0, amount - (character.max_flesh - character.flesh))
        character.flesh += amount
    return character


def rest_party(seat: Seat) -> None:
    """Everyone's Skill Points return, and the party's Grit. Call inside `writing`."""
    for character in seat.campaign.characters.in_play():
        with changing(seat, character, "rested"):
            character.points_spent = 0
            if not character.is_npc:
                character.grit = character.max_grit
