"""Start a roll: whose it is, who sees it, and where its faces come from."""

from collections.abc import Sequence

from characters.campaigns.models import Seat
from characters.models import Character
from rolls import dice
from rolls.models import Request, Roll, Visibility
from rolls.sessions.starting import before_throwing
from skills.rules.checks import Check
from skills.rules.refusal import Refusal


def new_roll(
    seat: Seat, character: Character | None, visibility: str, request: Request | None = None
) -> Roll:
    roll = Roll(campaign=seat.campaign, seat=seat, character=character, request=request)
    if character:
        roll.character_name, roll.level = character.name, character.level
        roll.npc, roll.unnamed = character.is_npc, character.is_hidden
    roll.visibility = visibility or (Visibility.GM if roll.npc else Visibility.EVERYONE)
    if not seat.is_gm:
        roll.witness = seat
    elif request and character and roll.visibility == Visibility.PRIVATE:
        roll.witness_id = character.borrower_id or character.owner_id
    return roll


def throw(seat: Seat, roll: Roll, check: Check, typed: Sequence[int] = ()) -> None:
    """Resolve the check, drawing whichever of its dice the roll does not have yet."""
    sides = check.sides[len(roll.faces) :]
    if typed:
        if roll.is_blind and not seat.is_gm:
            raise Refusal("You may not see a blind roll's dice. Clear the faces and roll again.")
        _vet(seat, sides, typed)
        roll.entered = True
    before_throwing(seat, roll)
    roll.resolve(check, [*roll.faces, *(typed or dice.draw(sides))])


def _vet(seat: Seat, sides: Sequence[int], faces: Sequence[int]) -> None:
    if not seat.campaign.real_dice:
        raise Refusal("The GM has not allowed real dice here. Clear the faces and roll again.")
    if len(faces) != len(sides):
        wanted = ", ".join(f"d{size}" for size in sides[:12]) + ("…" if len(sides) > 12 else "")
        raise Refusal(f"Type one face for each die of this roll, in order: {wanted or 'none'}.")
    for face, size in zip(faces, sides, strict=True):
        if not 1 <= face <= size:
            raise Refusal(f"A d{size} cannot show {face}.")
