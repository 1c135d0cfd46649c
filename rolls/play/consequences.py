"""When a roll's effects apply, and how they are held back until then."""

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.edits import Edit
from characters.models import Mark
from rolls.effects import effect_of
from rolls.history.chain import record_roll
from rolls.models import Roll
from rolls.play.marks import leave_mark, mark_sheet, marks_left_by, release
from skills.rules.catalogue import RetryLimit


def hold(seat: Seat, roll: Roll) -> None:
    """While a roll's effects are held back, its subject cannot be tried again.

    A held mark lifts whenever the real one would. If it is gone by the time the roll takes
    effect, that limit or surprise has already run its course.
    """
    edit = Edit(seat)
    leave_mark(edit, roll, effect_of(roll.aim).mark_to_hold(roll.aim), held=True)
    edit.save(Event.HELD, roll_id=roll.pk)


def record_with_effects(seat: Seat, roll: Roll, event: Event) -> None:
    """Record an event that may have put the roll in force or completed it, and its effects."""
    edit, effect = Edit(seat), effect_of(roll.aim)
    is_released = roll.was_held and (roll.is_in_force or roll.needs_no_verdict)
    if roll.is_in_force and roll.skill:
        roll.stored_effects = [*effect.apply(edit, roll), *effect.leave_marks(edit, roll)]
    elif roll.needs_no_verdict:
        _end_without_verdict(edit, roll)
    record_roll(seat, roll, event)
    edit.save(Event.AFFECTED, roll_id=roll.pk)
    if is_released:
        release(seat, roll)


def _end_without_verdict(edit: Edit, roll: Roll) -> None:
    """The attempt counts, but it has not failed unless the GM later says so."""
    if roll.aim.subject and roll.aim.retry_limit == RetryLimit.ENCOUNTER:
        leave_mark(edit, roll, Mark.Kind.TREATED)
        roll.was_held = True  # A later verdict then finds no held mark, and leaves no second one.
    elif roll.was_held and marks_left_by(roll).filter(held=True).exists():
        # Or a later failure would take its missing mark for a limit that has run its course.
        roll.was_held = False


def record_tie(seat: Seat, roll: Roll) -> None:
    """Do to a sheet that has just been tied to the roll what the roll has done to its name."""
    edit, hold, effect, target = Edit(seat), Edit(seat), effect_of(roll.aim), roll.aim.target
    for mark in marks_left_by(roll).filter(kind=Mark.Kind.TREATED):
        of_mark = hold if mark.held else edit
        mark_sheet(of_mark, roll, mark.kind, target, target, held=mark.held, if_held=False)
    if roll.is_in_force and effect.reaches_target(roll.outcome):
        said = effect.apply_to_target(edit, roll)
        roll.stored_effects[: len(said)] = said
    record_roll(seat, roll, Event.TIED)
    edit.save(Event.AFFECTED, roll_id=roll.pk)
    hold.save(Event.HELD, roll_id=roll.pk)
