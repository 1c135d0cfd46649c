"""Damage and healing. Each changes a number by a difference, so neither can be stale."""

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.edits import edit_sheet, editing
from characters.changes.operations import Damage, Heal
from characters.models import Character


def damage(seat: Seat, character_id: str, amount: int) -> Character:
    with editing(seat, character_id) as sheet:
        return edit_sheet(seat, sheet, Damage(amount), event=Event.DAMAGED, amount=amount)


def heal(seat: Seat, character_id: str, amount: int) -> Character:
    with editing(seat, character_id) as sheet:
        return edit_sheet(seat, sheet, Heal(amount), event=Event.HEALED)
