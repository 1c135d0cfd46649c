"""First Aid heals or harms a patient. The one treatment each is the skill's own retry limit."""

from characters.campaigns.models import Seat
from rolls.effects.plain import SkillEffect
from rolls.models import Roll
from rolls.play.health import move_flesh


class FirstAid(SkillEffect):
    template = "rolls/effects/_first_aid.html"
    needs_subject = changes_health = may_aim_at_self = True

    def apply_to_target(self, seat: Seat, roll: Roll) -> list[str]:
        return move_flesh(seat, roll, is_injury=False)
