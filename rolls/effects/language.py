"""Language finds out, once, whether a character knows a tongue on the campaign's list."""

from dataclasses import replace
from typing import Any

from characters.actions.languages import find_language, keep_language, mark_as_met, unlist
from characters.campaigns.models import Seat
from characters.changes.edits import Edit
from characters.forms import key_field
from characters.models import Mark
from characters.sheets import AnySheet
from characters.visibility import known_languages
from rolls.attempts import Aim, Attempt
from rolls.effects.plain import SkillEffect
from rolls.models import Outcome, Roll, Visibility
from rolls.play.marks import leave_mark
from rolls.said import Effects, Said
from skills.catalogues import catalogue_of
from skills.rules.builds import name_of, offered, pick
from skills.rules.catalogue import Skill
from skills.rules.checks import Term


class Language(SkillEffect):
    template = "rolls/effects/_language.html"
    details = {"kind": key_field("Kind")}  # Of a language that the campaign does not list yet.
    needs_subject = has_secret_subjects = True

    def choices(self, seat: Seat, skill: Skill) -> dict[str, Any]:
        kinds = catalogue_of(seat.campaign.ruleset).language_kinds
        listed = (each for each in known_languages(seat) if each.skill == skill.key)
        languages = [(language, name_of(kinds, language.kind)) for language in listed]
        return {"kinds": offered(kinds), "languages": languages}

    def when_asked(self, seat: Seat, attempt: Attempt) -> None:
        if attempt.visibility == Visibility.EVERYONE:
            mark_as_met(seat, attempt.skill, attempt.subject, met_by_gm=True)

    def aim(self, sheet: AnySheet, skill: Skill, attempt: Attempt, *, by_gm: bool) -> Aim:
        """A listed language is spelled as the list has it."""
        aim = super().aim(sheet, skill, attempt, by_gm=by_gm)
        listed = sheet.character.campaign.languages.filter(skill=skill.key, key=aim.subject).first()
        return replace(aim, name=listed.name) if listed else aim

    def modifiers(self, seat: Seat, sheet: AnySheet, skill: Skill, attempt: Attempt) -> list[Term]:
        return [
            *super().modifiers(seat, sheet, skill, attempt),
            _penalty(seat, sheet, skill, attempt),
        ]

    def when_known(self, seat: Seat, roll: Roll) -> None:
        """A language is met once the whole table has seen a roll for it."""
        if roll.visibility == Visibility.EVERYONE:
            mark_as_met(seat, roll.skill, roll.aim.name)

    def apply(self, edit: Edit, roll: Roll) -> Effects:
        if roll.outcome == Outcome.FAILURE:
            return []
        leave_mark(edit, roll, Mark.Kind.KNOWN)
        return Said.KNOWS.of()

    def when_void(self, seat: Seat, roll: Roll) -> None:
        """The list goes back to what the GM and the rolls that stand have made of it."""
        language = find_language(seat, roll.skill, roll.aim.name)
        if language is None or language.met_by_gm:
            return
        rolls = seat.campaign.rolls.filter(skill=roll.skill, void_reason="")
        seen_by = {each.visibility for each in rolls if each.aim.subject == language.key}
        if language.met_by_gm is None and not seen_by:
            unlist(seat, language)
        elif Visibility.EVERYONE not in seen_by:
            keep_language(seat, roll.skill, language.name, met=False)


def _penalty(seat: Seat, sheet: AnySheet, skill: Skill, attempt: Attempt) -> Term:
    """A listed language has the kind that the list gives it. Any other joins the list."""
    kinds = sheet.catalogue.language_kinds
    language = find_language(seat, skill.key, attempt.subject)
    if language is None:
        chosen = attempt.details.get("kind") or next((kind.key for kind in offered(kinds)), "")
        key = pick(kinds, chosen, "kind of language").key if chosen else ""
        language = keep_language(seat, skill.key, attempt.subject, kind=key)
    kind = kinds.get(language.kind)
    return Term(kind.name, -kind.penalty) if kind else Term("", 0)
