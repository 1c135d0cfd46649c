from characters.campaigns.models import Seat
from characters.changes.operations import Count
from characters.sheets import AnySheet
from characters.systems import sheet_of
from rolls.models import Roll
from rolls.play.marks import charge
from rolls.play.settling import settle_all
from skills.rules.refusal import Refusal


def require_point(sheet: AnySheet) -> None:
    if not sheet.points_left:
        raise Refusal(f"{sheet.character.name} has no Skill Points left until the next Rest.")


def pay_point(seat: Seat, roll: Roll) -> None:
    """Take the Skill Point for a roll that is no longer open. Call inside `writing`."""
    charge(seat, roll, Count("points_spent", 1))
    character = seat.campaign.characters.get(pk=roll.character_id)
    if not sheet_of(character).points_left:
        settle_all(seat, character)
