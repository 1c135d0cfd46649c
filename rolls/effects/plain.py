"""What any skill does when it is rolled."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from django import forms

from characters.campaigns.models import Seat
from characters.changes.edits import Edit
from characters.models import Mark
from characters.sheets import AnySheet
from rolls.attempts import Aim, Attempt
from rolls.models import Outcome, Roll
from rolls.play.marks import leave_mark
from rolls.play.targets import aimed_at, find_target, within_limits
from rolls.said import Effects, Said
from skills.rules.catalogue import RetryLimit, Skill
from skills.rules.checks import Check, Term
from skills.rules.names import name_key
from skills.rules.refusal import Refusal


class SkillEffect:
    """A plain skill. A special one overrides the steps that differ, which are in their order."""

    template: ClassVar[str] = "rolls/effects/_plain.html"  # Asks what the skill is tried on.
    # What that template posts beyond a target or a subject. An attempt holds it as its `details`.
    details: ClassVar[Mapping[str, forms.Field]] = {"elsewhere": forms.BooleanField(required=False)}
    needs_subject: ClassVar[bool] = False
    has_secret_subjects: ClassVar[bool] = False  # Players learn of one only by rolling for it.
    changes_health: ClassVar[bool] = False
    may_aim_at_self: ClassVar[bool] = False

    def choices(self, seat: Seat, skill: Skill) -> dict[str, Any]:
        """Whatever the template offers beyond characters and recent names."""
        return {}

    def when_asked(self, seat: Seat, attempt: Attempt) -> None:
        """The GM has prompted players for this roll."""

    def lacks_details(self, attempt: Attempt) -> bool:
        """Whether the attempt cannot be rolled until more is said."""
        return self.needs_subject and not (attempt.subject or attempt.target)

    def is_opposed(self, attempt: Attempt) -> bool:
        return attempt.opposed or attempt.gm.observer_number is not None

    def aims_at_character(self, attempt: Attempt) -> bool:
        return self.changes_health or self.is_opposed(attempt)

    def aim(self, sheet: AnySheet, skill: Skill, attempt: Attempt, *, by_gm: bool) -> Aim:
        """Whom or what the attempt is on. One that a limit on retrying forbids is refused."""
        opposed = self.is_opposed(attempt)
        if opposed and (self.needs_subject or not skill.may_be_opposed):
            raise Refusal(f"{skill.name} cannot also be opposed.")
        if opposed and attempt.difficulty is not None:
            raise Refusal("A roll against a difficulty cannot also be opposed.")
        name = attempt.subject if opposed or skill.effect or skill.subject else ""
        aim = Aim(
            effect=skill.effect or "",
            retry_limit="" if opposed else skill.retry_limit or "",
            minutes=skill.minutes,
            opposed=opposed,
            name=name,
            subject=name_key(name),
        )
        if self.aims_at_character(attempt):
            aim = self.at_character(sheet, attempt, aim, by_gm=by_gm)
        if self.needs_subject and not aim.subject:
            raise Refusal(f"{skill.name} needs its {(skill.subject or 'subject').lower()} named.")
        elsewhere = None if skill.effect else attempt.details.get("elsewhere", False)
        return within_limits(sheet, skill, aim, elsewhere=elsewhere) if aim.subject else aim

    def at_character(self, sheet: AnySheet, attempt: Attempt, aim: Aim, *, by_gm: bool) -> Aim:
        target = find_target(sheet, attempt, by_gm=by_gm)
        if target == sheet.character and not self.may_aim_at_self:
            raise Refusal(f"Choose someone other than {sheet.character.name}.")
        return aimed_at(replace(aim, name=""), target) if target else aim

    def check(self, seat: Seat, sheet: AnySheet, skill: Skill, attempt: Attempt) -> Check:
        terms = (*self.modifiers(seat, sheet, skill, attempt), *attempt.situation)
        return sheet.check(
            skill,
            attribute=attempt.attribute,
            modifiers=[term for term in terms if term.value],
            difficulty=attempt.difficulty,
        )

    def modifiers(self, seat: Seat, sheet: AnySheet, skill: Skill, attempt: Attempt) -> list[Term]:
        quick = dict(skill.quick_modifiers)
        if not quick.keys() >= set(attempt.quick):
            raise Refusal(f"{skill.name} has no such modifier. Reload the page to see its list.")
        return [Term(label, value) for label, value in quick.items() if label in attempt.quick]

    def judge(self, sheet: AnySheet, roll: Roll) -> None:
        """Give a verdict that the dice do not, or leave the roll waiting for the GM's."""

    def when_known(self, seat: Seat, roll: Roll) -> None:
        """The roll has been made, or revealed."""

    def when_void(self, seat: Seat, roll: Roll) -> None:
        """Take back whatever the roll did beyond sheets."""

    def mark_to_hold(self, aim: Aim) -> str:
        """The kind of mark that stands in for a roll's own while its effects are held back."""
        if aim.subject and aim.retry_limit:
            return Mark.Kind.LOCKED if aim.retry_limit == RetryLimit.LEVEL else Mark.Kind.TREATED
        return ""

    def apply(self, edit: Edit, roll: Roll) -> Effects:
        """Change sheets, now that the roll is in force, and say how as any viewer may know it."""
        return self.apply_to_target(edit, roll)

    def apply_to_target(self, edit: Edit, roll: Roll) -> Effects:
        """The part of `apply` that is done again when a typed name is tied to a sheet."""
        return []

    def leave_marks(self, edit: Edit, roll: Roll) -> Effects:
        """Like `apply`, for what lasts only a while."""
        aim = roll.aim
        if aim.subject and aim.retry_limit == RetryLimit.ENCOUNTER:
            leave_mark(edit, roll, Mark.Kind.TREATED)
        if aim.subject and aim.retry_limit == RetryLimit.LEVEL and roll.outcome == Outcome.FAILURE:
            is_left = leave_mark(edit, roll, Mark.Kind.LOCKED)
            if is_left and roll.character and roll.character.level <= (roll.level or 0):
                return Said.LOCKED.of()
        return []

    def use(self, aim: Aim) -> str:
        """Which use of the skill it was, as a card's heading says it."""
        return ""

    def reaches_target(self, outcome: str) -> bool:
        """Whether a roll that ends so is one whose target needs a sheet."""
        return self.changes_health
