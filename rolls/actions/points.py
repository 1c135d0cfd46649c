"""A player's answer to an open roll."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.systems import sheet_of
from characters.visibility import may_open
from rolls.models import Roll
from rolls.play.settling import settle
from rolls.play.skill_points import pay_point, require_point
from rolls.play.throwing import throw
from rolls.visibility import find_roll
from skills.rules.refusal import Refusal


def _open_roll(seat: Seat, roll_id: str) -> Roll:
    roll = find_roll(seat, roll_id)
    if roll.character is None or not may_open(seat, roll.character):
        raise PermissionDenied("Only that character's player and the GM can decide that.")
    if roll.is_blind and not seat.is_gm:
        raise Refusal("On a blind roll, the Skill Point is chosen before rolling.")
    if roll.state != Roll.State.OPEN:
        raise Refusal(f"Too late: that roll is already {roll.state}. No point was spent.")
    return roll


def spend_point(seat: Seat, roll_id: str, faces: Sequence[int] = ()) -> Roll:
    with writing(seat.campaign_id):
        roll = _open_roll(seat, roll_id)
        assert roll.character is not None
        require_point(sheet_of(roll.character))
        throw(seat, roll, roll.description.with_point(), faces)
        settle(seat, roll, Event.POINT_SPENT)
        pay_point(seat, roll)
    return roll


def keep(seat: Seat, roll_id: str) -> Roll:
    with writing(seat.campaign_id):
        roll = _open_roll(seat, roll_id)
        settle(seat, roll, Event.KEPT)
    return roll
