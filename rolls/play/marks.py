"""The marks that a roll leaves on sheets."""

from django.db.models import QuerySet

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.edits import Edit
from characters.changes.operations import LeaveMark, Lift, Operation
from characters.models import UNSEEN, Mark
from rolls.models import Roll
from skills.rules.names import name_key


def charge(seat: Seat, roll: Roll, operation: Operation) -> None:
    """Take from the roller's sheet what the roll uses up, whatever its outcome."""
    assert roll.character is not None
    edit = Edit(seat)
    edit.do(roll.character.pk, operation)
    edit.save(Event.CHARGED, roll_id=roll.pk)


def leave_mark(edit: Edit, roll: Roll, kind: str, *, held: bool = False) -> bool:
    """Whether it was left. It is not if the held mark in its place has already run its course."""
    aim, places = roll.aim, []
    follows_patient = kind == Mark.Kind.TREATED and aim.target
    if follows_patient:
        places.append((aim.target, aim.target))
    if aim.is_by_name or not follows_patient:
        places.append((str(roll.character_id), aim.subject or name_key(aim.name or UNSEEN)))
    if_held = roll.was_held and not held and kind != Mark.Kind.KNOWN
    left = [mark_sheet(edit, roll, kind, *place, held=held, if_held=if_held) for place in places]
    return any(left)


def mark_sheet(
    edit: Edit, roll: Roll, kind: str, character_id: str, subject: str, *, held: bool, if_held: bool
) -> bool:
    mark = Mark(
        kind=kind,
        skill=roll.skill,
        subject=subject,
        name=roll.aim.name or UNSEEN,
        level=roll.level or 0,
        roll_id=roll.pk,
        held=held,
    )
    operation = LeaveMark.of(mark, if_held=if_held)
    return bool(edit.do(character_id, operation).after[operation.cell])


def release(seat: Seat, roll: Roll) -> None:
    """Even one that has lifted, since an undo may yet bring it back."""
    edit = Edit(seat)
    for character_id in filter(None, (roll.character_id, roll.aim.target)):
        edit.do(character_id, Lift({"roll_id": roll.pk, "held": True}))
    edit.save(Event.HELD, roll_id=roll.pk)


def marks_left_by(roll: Roll) -> QuerySet[Mark]:
    return Mark.objects.filter(character__campaign=roll.campaign_id, roll_id=roll.pk)
