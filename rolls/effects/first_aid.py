"""First Aid heals or harms a patient. The one treatment each is the skill's own retry limit."""

from characters.changes.edits import Edit
from rolls.effects.plain import SkillEffect
from rolls.models import Roll
from rolls.play.health import move_health
from rolls.said import Effects


class FirstAid(SkillEffect):
    template = "rolls/effects/_first_aid.html"
    needs_subject = changes_health = may_aim_at_self = True

    def apply_to_target(self, edit: Edit, roll: Roll) -> Effects:
        return move_health(edit, roll, is_injury=False)
