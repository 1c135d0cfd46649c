"""The rolls on which a player may still spend a Skill Point."""

from dataclasses import dataclass

from django.db.models import Q

from characters.campaigns.models import Seat
from rolls.models import Roll
from rolls.visibility.history import other_side
from rolls.visibility.redacted import SeenRoll
from rolls.visibility.rolls import seen_by


@dataclass(frozen=True, kw_only=True)
class OpenRoll:
    id: str
    number: int  # Only to put prompts in order. A gap in those shown would betray a secret.
    character_id: str
    character: str
    colour: str
    roll: SeenRoll
    defends_against: SeenRoll | None  # The roll that began the contest, if this is the observer's.


def open_rolls(seat: Seat) -> list[OpenRoll]:
    """Those of the characters that the seat owns or has borrowed, oldest first."""
    mine = Q(character__owner=seat) | Q(character__borrower=seat)
    rolls = seat.campaign.rolls.open().filter(mine, character__retired=False, void_reason="")
    if not rolls.exists():
        return []  # Mostly there are none, and the joins cost more than this question.
    related = ("seat", "character", "opponent__seat", "opponent__character")
    return [each for roll in rolls.select_related(*related) if (each := _open_roll(seat, roll))]


def _open_roll(seat: Seat, roll: Roll) -> OpenRoll | None:
    if roll.opponent:
        roll.opponent.campaign = seat.campaign
    seen = seen_by(seat, roll)
    if not (roll.character and seen and seen.points_left):
        return None
    return OpenRoll(
        id=roll.pk,
        number=roll.number,
        character_id=roll.character.pk,
        character=roll.character.name,
        colour=roll.character.colour,
        roll=seen,
        defends_against=other_side(seat, roll) if roll.is_observer else None,
    )
