"""Stealth is always opposed, and sneaking up leaves its target Surprised."""

from dataclasses import replace
from typing import Any

from django import forms
from django.db import models

from characters.campaigns.models import Seat
from characters.changes.edits import Edit
from characters.models import Mark
from characters.sheets import AnySheet
from rolls.attempts import Aim, Attempt
from rolls.effects.plain import SkillEffect
from rolls.models import Outcome, Roll
from rolls.play.marks import leave_mark
from rolls.said import Effects, Said
from skills.rules.builds import offered
from skills.rules.catalogue import Skill
from skills.rules.checks import Check


class Mode(models.TextChoices):
    HIDE = "hide", "Hide"
    SNEAK = "sneak", "Sneak up"
    OBJECT = "object", "Hide an object"


def _attribute_for(skill: Skill, mode: str) -> str:
    """Its second attribute is for hiding an object."""
    return skill.attributes[-1 if mode == Mode.OBJECT else 0] if skill.attributes else ""


class Stealth(SkillEffect):
    template = "rolls/effects/_stealth.html"
    details = {"mode": forms.ChoiceField(label="Use", choices=Mode.choices, required=False)}

    def choices(self, seat: Seat, skill: Skill) -> dict[str, Any]:
        return {"modes": {mode: _attribute_for(skill, mode) for mode in Mode}}

    def is_opposed(self, attempt: Attempt) -> bool:
        return True

    def aim(self, sheet: AnySheet, skill: Skill, attempt: Attempt, *, by_gm: bool) -> Aim:
        aim = super().aim(sheet, skill, attempt, by_gm=by_gm)
        attacks = (s for s in offered(sheet.catalogue.skills) if s.multiplies_damage)
        mode = attempt.details.get("mode", Mode.HIDE)
        follow_up = next((attack.key for attack in attacks if mode == Mode.SNEAK), "")
        return replace(aim, mode=mode, follow_up=follow_up)

    def check(self, seat: Seat, sheet: AnySheet, skill: Skill, attempt: Attempt) -> Check:
        if attribute := _attribute_for(skill, attempt.details.get("mode", Mode.HIDE)):
            attempt = replace(attempt, attribute=attribute)
        return super().check(seat, sheet, skill, attempt)

    def use(self, aim: Aim) -> str:
        return Mode(aim.mode).label

    def mark_to_hold(self, aim: Aim) -> str:
        return Mark.Kind.SURPRISED if aim.mode == Mode.SNEAK else ""

    def leave_marks(self, edit: Edit, roll: Roll) -> Effects:
        if roll.aim.mode != Mode.SNEAK or roll.outcome != Outcome.SUCCESS:
            return []
        return Said.SURPRISED.of() if leave_mark(edit, roll, Mark.Kind.SURPRISED) else []
