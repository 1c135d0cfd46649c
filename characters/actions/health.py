"""Damage, healing and rest. Each changes a number by a difference, so none can be stale."""

from characters.campaigns.models import Seat
from characters.edits import changing, editing
from characters.models import Character


def damage(seat: Seat, character_id: str, amount: int) -> Character:
    """Ordinary damage empties the pools in order."""
    with editing(seat, character_id, f"dealt {amount} damage to") as edit:
        for pool in edit.sheet.pools:
            edit.character.set_pool(pool.key, pool.value - amount, pool.maximum)
            amount = max(0, amount - pool.value)
    return edit.character


def heal(seat: Seat, character_id: str, amount: int) -> Character:
    """Ordinary healing fills the pools in reverse."""
    with editing(seat, character_id, "healed") as edit:
        for pool in reversed(edit.sheet.pools):
            edit.character.set_pool(pool.key, pool.value + amount, pool.maximum)
            amount = max(0, amount - (pool.maximum - pool.value))
    return edit.character


def rest_party(seat: Seat) -> None:
    """Everyone's Skill Points return, and the party's refilling pools. Call inside `writing`."""
    for character in seat.campaign.characters.in_play():
        with changing(seat, character, "rested") as edit:
            character.points_spent = 0
            for pool in edit.sheet.pools:
                if edit.sheet.catalogue.pools[pool.key].refills and not character.is_npc:
                    character.set_pool(pool.key, pool.maximum, pool.maximum)
