"""How a roll changes a sheet, and the marks that it leaves there."""

from contextlib import AbstractContextManager

from django.db.models import QuerySet

from characters.campaigns.models import Seat
from characters.edits import Edit, changing, lift
from characters.models import Mark
from rolls.models import Roll
from rolls.play.targets import UNSEEN
from skills.rules.names import name_key


def affecting(seat: Seat, roll: Roll, character_id: str | None) -> AbstractContextManager[Edit]:
    """An edit that the history ties to this roll, so that voiding the roll reverses it."""
    character = seat.campaign.characters.get(pk=character_id or roll.character_id)
    return changing(seat, character, "changed", roll=roll.pk)


def leave_mark(seat: Seat, roll: Roll, kind: str, *, held: bool = False) -> None:
    aim = roll.aim
    follows_patient = kind == Mark.Kind.TREATED and aim.target
    if follows_patient:
        mark_sheet(seat, roll, kind, aim.target, aim.target, held=held)
    if aim.is_by_name or not follows_patient:
        mark_sheet(seat, roll, kind, None, aim.subject or name_key(aim.name or UNSEEN), held=held)


def mark_sheet(
    seat: Seat, roll: Roll, kind: str, character_id: str | None, subject: str, *, held: bool
) -> None:
    with affecting(seat, roll, character_id) as edit:
        same = edit.character.marks.filter(kind=kind, skill=roll.skill, subject=subject, held=False)
        if kind != Mark.Kind.LOCKED and not held:
            # Taking the older mark's place lets either roll be voided while the other stands.
            for older in same:
                edit.remove(older)
        edit.add(
            Mark(
                kind=kind,
                skill=roll.skill,
                subject=subject,
                name=roll.aim.name or UNSEEN,
                level=roll.level or 0,
                roll_id=roll.pk,
                held=held,
            )
        )


def release(seat: Seat, roll: Roll) -> bool:
    """Whether what the roll would leave behind is still current."""
    if not roll.was_held:
        return True
    held = marks_left_by(roll).filter(held=True)
    lift(seat, held, roll=roll.pk)
    return bool(held)


def marks_left_by(roll: Roll) -> QuerySet[Mark]:
    return Mark.objects.filter(character__campaign=roll.campaign_id, roll_id=roll.pk)
