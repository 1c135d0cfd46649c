"""Locks, treatments, surprise and known languages, where no roll is involved."""

from characters.campaigns.models import Seat
from characters.edits import changing, editing
from characters.models import Character, Mark
from characters.visibility import visible_marks
from skills.rules.builds import pick
from skills.rules.catalogue import Effect
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

ENCOUNTER_MARKS = (Mark.Kind.TREATED, Mark.Kind.SURPRISED)


def lift_mark(seat: Seat, character_id: str, mark_id: str) -> Character:
    """A player may give up what helps them. Only the GM lifts a limit."""
    with editing(seat, character_id) as edit:
        mark = next((m for m in visible_marks(seat, edit.sheet) if m.pk == mark_id), None)
        if mark is None:
            raise Refusal("That has already been lifted.")
        if mark.kind in (Mark.Kind.LOCKED, Mark.Kind.TREATED) and not seat.is_gm:
            raise Refusal("Only the GM can lift that. Ask them to.")
        for same in [m for m in edit.character.marks.all() if m.identity == mark.identity]:
            edit.remove(same)
    return edit.character


def add_native_tongue(seat: Seat, character_id: str, skill_key: str, name: str) -> Character:
    with editing(seat, character_id) as edit:
        skill = pick(edit.sheet.catalogue.skills, skill_key, "skill")
        if skill.effect != Effect.LEARN:
            raise Refusal(f"Nothing is learned with {skill.name}.")
        key = name_key(name)
        for mark in edit.sheet.marks:
            if (mark.skill, mark.subject) != (skill.key, key):
                continue
            if mark.kind == Mark.Kind.KNOWN:
                raise Refusal(f"{edit.character.name} already knows {mark.name}.")
            if not seat.is_gm:
                raise Refusal(f"{mark.name} has been rolled for, so only the GM can enter it.")
            edit.remove(mark)
        edit.add(Mark(kind=Mark.Kind.KNOWN, skill=skill.key, subject=key, name=name))
    return edit.character


def end_encounter(seat: Seat) -> None:
    """Every treatment limit and every surprise ends. Call inside `writing`."""
    for character in seat.campaign.characters.filter(marks__kind__in=ENCOUNTER_MARKS).distinct():
        with changing(seat, character, "ended the encounter for") as edit:
            for mark in character.marks.filter(kind__in=ENCOUNTER_MARKS):
                edit.remove(mark)
