"""What a player knows of a Skill Point that went on a roll whose result they cannot see."""

from rolls.models import Roll
from rolls.visibility.redacted import Audience, SeenRoll


def spent_blind(roll: Roll, seen: SeenRoll) -> bool:
    """They chose to spend it before the dice fell, so this says nothing of how they fell."""
    return seen.audience == Audience.BLIND and roll.description != roll.description.unspent()
