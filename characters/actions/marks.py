"""Locks, treatments, surprise and known languages, where no roll is involved."""

from characters.campaigns.models import Seat
from characters.changes.edits import edit_sheet, editing
from characters.changes.operations import LeaveMark, Lift
from characters.models import Character, Mark
from characters.visibility import visible_marks
from skills.rules.builds import pick
from skills.rules.names import name_key
from skills.rules.refusal import Refusal


def lift_mark(seat: Seat, character_id: str, mark_id: str) -> Character:
    """A player may give up what helps them. Only the GM lifts a limit."""
    with editing(seat, character_id) as sheet:
        mark = next((m for m in visible_marks(seat, sheet) if m.pk == mark_id), None)
        if mark is None:
            raise Refusal("That has already been lifted.")
        if mark.kind in (Mark.Kind.LOCKED, Mark.Kind.TREATED) and not seat.is_gm:
            raise Refusal("Only the GM can lift that. Ask them to.")
        return edit_sheet(seat, sheet, Lift(mark.likeness))


def add_native_tongue(seat: Seat, character_id: str, skill_key: str, name: str) -> Character:
    with editing(seat, character_id) as sheet:
        skill = pick(sheet.catalogue.skills, skill_key, "skill")
        if not skill.learns:
            raise Refusal(f"Nothing is learned with {skill.name}.")
        key = name_key(name)
        tried = [mark for mark in sheet.marks if (mark.skill, mark.subject) == (skill.key, key)]
        for mark in tried:
            if mark.kind == Mark.Kind.KNOWN:
                raise Refusal(f"{sheet.character.name} already knows {mark.name}.")
            if not seat.is_gm:
                raise Refusal(f"{mark.name} has been rolled for, so only the GM can enter it.")
        known = Mark(kind=Mark.Kind.KNOWN, skill=skill.key, subject=key, name=name)
        return edit_sheet(
            seat, sheet, *(Lift(mark.likeness) for mark in tried), LeaveMark.of(known)
        )
