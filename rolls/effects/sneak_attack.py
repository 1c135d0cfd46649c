"""Sneak Attack multiplies damage against someone who does not see it coming."""

from dataclasses import replace

from characters.campaigns.models import Seat
from characters.changes.edits import Edit
from characters.changes.operations import Lift
from characters.models import Mark
from characters.sheets import AnySheet
from characters.treatments import treatments
from rolls.attempts import Aim, Attempt
from rolls.effects.plain import SkillEffect
from rolls.models import Outcome, Roll
from rolls.play.health import move_health
from rolls.play.marks import charge
from rolls.play.targets import aimed_at
from rolls.said import Effects, Said
from skills.rules.catalogue import Effect, Skill
from skills.rules.checks import Check
from skills.rules.names import name_key
from skills.rules.notation import parse
from skills.rules.refusal import Refusal


class SneakAttack(SkillEffect):
    template = "rolls/effects/_sneak_attack.html"
    needs_subject = changes_health = True

    def lacks_details(self, attempt: Attempt) -> bool:
        return super().lacks_details(attempt) or not attempt.formula

    def at_character(self, sheet: AnySheet, attempt: Attempt, aim: Aim, *, by_gm: bool) -> Aim:
        victim = None if attempt.target else _surprised_namesake(sheet, aim)
        return victim or super().at_character(sheet, attempt, aim, by_gm=by_gm)

    def check(self, seat: Seat, sheet: AnySheet, skill: Skill, attempt: Attempt) -> Check:
        if attempt.gm.automatic:
            raise Refusal(f"{skill.name} is not a check, so it cannot be ruled automatic.")
        if attempt.situational:
            raise Refusal(f"{skill.name} takes no situational modifier. Put it in the damage.")
        if not attempt.formula:
            raise Refusal("Give the normal damage, such as 1d6 + 1.")
        damage = parse(attempt.formula, sheet.vocabulary, allow_flat=True)
        return sheet.attack(skill, damage.as_amount("Damage"))

    def judge(self, sheet: AnySheet, roll: Roll) -> None:
        if _has_surprised(sheet, roll.aim):
            roll.decide(Outcome.SUCCESS)
        else:
            roll.awaits = Roll.Awaits.UNAWARE

    def when_known(self, seat: Seat, roll: Roll) -> None:
        """The attack ends its attacker's surprises, unless that would give a secret one away."""
        if not roll.is_kept_from_player:
            charge(seat, roll, Lift({"kind": Mark.Kind.SURPRISED}, sparing=_sneaks_since(roll)))

    def apply(self, edit: Edit, roll: Roll) -> Effects:
        if not self.reaches_target(roll.outcome):
            return Said.AWARE.of()
        if roll.aim.is_by_name and roll.result and roll.result.health:
            for mark in treatments(roll.campaign_id, "", roll.aim.name):
                edit.do(mark.character_id, Lift(mark.likeness))
        return self.apply_to_target(edit, roll)

    def apply_to_target(self, edit: Edit, roll: Roll) -> Effects:
        return move_health(edit, roll, is_injury=True)

    def reaches_target(self, outcome: str) -> bool:
        return outcome != Outcome.FAILURE


def _sneaks_since(attack: Roll) -> list[str]:
    """A surprise lasts until the attacker's next attack, whomever that is on."""
    since = attack.campaign.rolls.filter(character=attack.character_id, number__gt=attack.number)
    return list(since.filter(stored_aim__effect=Effect.STEALTH).values_list("pk", flat=True))


def _has_surprised(sheet: AnySheet, aim: Aim) -> bool:
    """An attack that is kept from the player leaves a surprise on the sheet, but has used it."""
    surprises = {mark.roll_id for mark in sheet.surprises if mark.subject == aim.subject}
    if not surprises:
        return False
    unknown = sheet.character.rolls.kept_from_player().filter(void_reason="")
    attack = unknown.filter(stored_aim__effect=Effect.SNEAK_ATTACK).order_by("number").last()
    return attack is None or not surprises.isdisjoint(_sneaks_since(attack))


def _surprised_namesake(sheet: AnySheet, aim: Aim) -> Aim | None:
    """A typed name means whomever the attacker last Surprised under that name."""
    for mark in reversed(sheet.surprises):
        if name_key(mark.name) == aim.subject:
            target = sheet.character.campaign.characters.filter(pk=mark.subject).first()
            return aimed_at(aim, target) if target else replace(aim, subject=mark.subject)
    return None
