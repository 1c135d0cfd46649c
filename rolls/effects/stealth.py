"""Stealth is always opposed, and sneaking up leaves its target Surprised."""

from dataclasses import replace
from typing import Any

from characters.campaigns.models import Seat
from characters.changes.edits import Edit
from characters.models import Mark
from characters.sheets import AnySheet
from rolls.attempts import Aim, Attempt, Mode
from rolls.effects.plain import SkillEffect
from rolls.models import Outcome, Roll
from rolls.play.marks import leave_mark
from rolls.said import Effects, Said
from skills.rules.builds import offered
from skills.rules.catalogue import Effect, Skill
from skills.rules.checks import Check


class Stealth(SkillEffect):
    template = "rolls/effects/_stealth.html"

    def choices(self, seat: Seat, skill: Skill) -> dict[str, Any]:
        return {"modes": list(Mode)}

    def is_opposed(self, attempt: Attempt) -> bool:
        return True

    def aim(self, sheet: AnySheet, skill: Skill, attempt: Attempt, *, by_gm: bool) -> Aim:
        aim = super().aim(sheet, skill, attempt, by_gm=by_gm)
        attacks = (s for s in offered(sheet.catalogue.skills) if s.effect == Effect.SNEAK_ATTACK)
        follow_up = next((attack.key for attack in attacks), "")
        return replace(aim, mode=attempt.mode or Mode.HIDE, follow_up=follow_up)

    def check(self, seat: Seat, sheet: AnySheet, skill: Skill, attempt: Attempt) -> Check:
        """Its second attribute is for hiding an object."""
        if skill.attributes:
            attribute = skill.attributes[-1 if attempt.mode == Mode.OBJECT else 0]
            attempt = replace(attempt, attribute=attribute)
        return super().check(seat, sheet, skill, attempt)

    def mark_to_hold(self, aim: Aim) -> str:
        return Mark.Kind.SURPRISED if aim.mode == Mode.SNEAK else ""

    def leave_marks(self, edit: Edit, roll: Roll) -> Effects:
        if roll.aim.mode != Mode.SNEAK or roll.outcome != Outcome.SUCCESS:
            return []
        return Said.SURPRISED.of() if leave_mark(edit, roll, Mark.Kind.SURPRISED) else []
