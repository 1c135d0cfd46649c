"""When a roll's effects apply, and how they are held back until then."""

from characters.campaigns.models import Seat
from characters.models import Mark
from rolls.effects import effect_of
from rolls.history.chain import record_roll
from rolls.models import Entry, Roll
from rolls.play.marks import leave_mark, mark_sheet, marks_left_by, release
from skills.rules.catalogue import RetryLimit


def hold(seat: Seat, roll: Roll) -> None:
    """While a roll's effects are held back, its subject cannot be tried again.

    A held mark lifts whenever the real one would. If it is gone by the time the roll takes
    effect, that limit or surprise has already run its course.
    """
    leave_mark(seat, roll, effect_of(roll.aim).mark_to_hold(roll.aim), held=True)


def take_effect(seat: Seat, roll: Roll) -> None:
    """Apply a roll's effects, if it is in force or complete. Call once that becomes so."""
    if roll.was_held and roll.needs_no_verdict:
        _end_without_verdict(seat, roll)
    if not roll.is_in_force:
        return
    effect, still_current = effect_of(roll.aim), release(seat, roll)
    roll.effects = effect.apply(seat, roll)
    if still_current:
        roll.effects += effect.leave_marks(seat, roll)
    if roll.effects:
        record_roll(seat, roll, "took effect", Entry.Kind.EFFECT)


def _end_without_verdict(seat: Seat, roll: Roll) -> None:
    """The attempt counts, but it has not failed unless the GM later says so."""
    if not release(seat, roll):
        return
    if roll.aim.retry_limit == RetryLimit.ENCOUNTER:
        leave_mark(seat, roll, Mark.Kind.TREATED)
    else:
        # Or a later failure would take its missing mark for a limit that has run its course.
        roll.was_held = False
        record_roll(seat, roll, "took effect", Entry.Kind.EFFECT)


def carry_to_target(seat: Seat, roll: Roll) -> None:
    """Do to a sheet that has just been tied to the roll what the roll has done to its name."""
    effect, target = effect_of(roll.aim), roll.aim.target
    for mark in marks_left_by(roll).filter(kind=Mark.Kind.TREATED):
        mark_sheet(seat, roll, mark.kind, target, target, held=mark.held)
    if roll.is_in_force and effect.reaches_target(roll.outcome):
        said = effect.apply_to_target(seat, roll)
        roll.effects[: len(said)] = said
