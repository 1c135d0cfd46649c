"""What a roll does to the health of its patient or victim."""

from characters.campaigns.models import Seat
from rolls.models import Roll
from rolls.play.marks import affecting


def move_flesh(seat: Seat, roll: Roll, *, is_injury: bool) -> list[str]:
    """Someone who is only a name has no sheet to change, and the words are the same."""
    aim, result, note = roll.aim, roll.result, ""
    if result is None or not (amount := result.flesh):
        return []
    if aim.target:
        with affecting(seat, roll, aim.target) as edit:
            edit.is_injury = is_injury
            target, before = edit.character, edit.character.flesh
            target.flesh += amount
        # How far an NPC's Flesh really moved would tell players how much it has.
        if not target.is_npc and amount > 0 and target.flesh == target.max_flesh:
            amount, note = target.flesh - before, ", and is at full Flesh"
        elif not target.is_npc and target.flesh == 0:
            note = ", and is down"
    return [f"{aim.name} {'regains' if result.flesh > 0 else 'loses'} {abs(amount)} Flesh{note}."]
