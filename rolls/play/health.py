"""What a roll does to the health of its patient or victim."""

from characters.campaigns.models import Seat
from rolls.models import Roll
from rolls.play.marks import affecting
from skills.catalogues import catalogue_of
from skills.rules.builds import offered


def move_flesh(seat: Seat, roll: Roll, *, is_injury: bool) -> list[str]:
    """Someone who is only a name has no sheet to change, and the words are the same."""
    aim, result, note = roll.aim, roll.result, ""
    if result is None or not (amount := result.flesh):
        return []
    name = offered(catalogue_of(seat.campaign.ruleset).pools)[-1].name
    if aim.target:
        with affecting(seat, roll, aim.target) as edit:
            edit.is_injury = is_injury
            target, pool = edit.character, edit.sheet.pools[-1]
            target.set_pool(pool.key, pool.value + amount, pool.maximum)
        # How far an NPC's pool really moved would tell players how much it has.
        if not target.is_npc and pool.value + amount >= pool.maximum:
            amount, note = pool.maximum - pool.value, f", and is at full {name}"
        elif not target.is_npc and pool.value + amount <= 0:
            note = ", and is down"
    return [f"{aim.name} {'regains' if result.flesh > 0 else 'loses'} {abs(amount)} {name}{note}."]
