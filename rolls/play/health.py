"""What a roll does to the health of its patient or victim."""

from characters.changes.edits import Edit
from characters.changes.operations import MoveLastPool
from rolls.models import Roll
from rolls.said import Effects, Said
from skills.catalogues import catalogue_of
from skills.rules.builds import offered


def move_health(edit: Edit, roll: Roll, *, is_injury: bool) -> Effects:
    """Someone who is only a name has no sheet to change, and the words are the same."""
    if roll.result is None or not (by := roll.result.health):
        return []
    pool = offered(catalogue_of(edit.seat.campaign.ruleset).pools)[-1]
    said, amount = Said.REGAINS if by > 0 else Said.LOSES, abs(by)
    if roll.aim.target:
        before = edit.of(roll.aim.target).before[f"pool-{pool.key}"]
        change = edit.do(roll.aim.target, MoveLastPool(by, is_injury))
        left, most = change.after[f"pool-{pool.key}"], change.after[f"max-{pool.key}"]
        # How far an NPC's pool really moved would tell players how much it has.
        if not change.character.is_npc and left == most:
            said, amount = Said.RESTORED, left - before
        elif not change.character.is_npc and left == 0:
            said = Said.FELLED
    return said.of(amount=amount, pool=pool.name)
