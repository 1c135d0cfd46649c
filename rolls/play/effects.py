"""What a declared roll does to sheets. Every function here is called inside `writing`."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from django.db.models import QuerySet

from characters.actions.languages import mark_as_met
from characters.campaigns.models import Seat
from characters.edits import Edit, changing, lift
from characters.models import Mark
from characters.treatments import treatments
from rolls.attempts import Aim, Mode
from rolls.history.chain import record_roll
from rolls.models import Entry, Outcome, Roll, Visibility
from rolls.play.targets import UNSEEN, surprises_ended_by
from skills.rules.catalogue import Effect, RetryLimit
from skills.rules.names import name_key


def affecting(seat: Seat, roll: Roll, character_id: str | None) -> AbstractContextManager[Edit]:
    """An edit that the history ties to this roll, so that voiding the roll reverses it."""
    character = seat.campaign.characters.get(pk=character_id or roll.character_id)
    return changing(seat, character, "changed", roll=roll.pk)


def _leave_mark(seat: Seat, roll: Roll, kind: str, *, held: bool = False) -> None:
    aim = roll.aim
    follows_patient = kind == Mark.Kind.TREATED and aim.target
    if follows_patient:
        _mark_sheet(seat, roll, kind, aim.target, aim.target, held=held)
    if aim.is_by_name or not follows_patient:
        _mark_sheet(seat, roll, kind, None, aim.subject or name_key(aim.name or UNSEEN), held=held)


def _mark_sheet(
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


def mark_to_hold(aim: Aim) -> str:
    """The kind of mark that stands in for a roll's own while its effects are held back."""
    if aim.mode == Mode.SNEAK:
        return Mark.Kind.SURPRISED
    if aim.subject and aim.retry_limit:
        return Mark.Kind.LOCKED if aim.retry_limit == RetryLimit.LEVEL else Mark.Kind.TREATED
    return ""


def hold(seat: Seat, roll: Roll) -> None:
    """While a roll's effects are held back, its subject cannot be tried again.

    A held mark lifts whenever the real one would. If it is gone by the time the roll takes
    effect, that limit or surprise has already run its course.
    """
    _leave_mark(seat, roll, mark_to_hold(roll.aim), held=True)


def _release(seat: Seat, roll: Roll) -> bool:
    """Whether what the roll would leave behind is still current."""
    if not roll.was_held:
        return True
    held = _marks_left_by(roll).filter(held=True)
    lift(seat, held, roll=roll.pk)
    return bool(held)


def _marks_left_by(roll: Roll) -> QuerySet[Mark]:
    return Mark.objects.filter(character__campaign=roll.campaign_id, roll_id=roll.pk)


def _change_flesh(seat: Seat, roll: Roll) -> list[str]:
    aim, result = roll.aim, roll.result
    if result is None or not result.flesh:
        return []
    if aim.is_by_name and aim.effect != Effect.HEAL:
        lift(seat, treatments(roll.campaign_id, "", aim.name), roll=roll.pk)
    return [_move_flesh(seat, roll, result.flesh)]


def _move_flesh(seat: Seat, roll: Roll, amount: int) -> str:
    aim, verb, note = roll.aim, "regains" if amount > 0 else "loses", ""
    if aim.target:
        with affecting(seat, roll, aim.target) as edit:
            edit.is_injury = aim.effect != Effect.HEAL
            target, before = edit.character, edit.character.flesh
            target.flesh += amount
        # How far an NPC's Flesh really moved would tell players how much it has.
        if not target.is_npc and amount > 0 and target.flesh == target.max_flesh:
            amount, note = target.flesh - before, ", and is at full Flesh"
        elif not target.is_npc and target.flesh == 0:
            note = ", and is down"
    return f"{aim.name} {verb} {abs(amount)} Flesh{note}."


def carry_to_target(seat: Seat, roll: Roll) -> None:
    """Do to a sheet that has just been tied to the roll what the roll has done to its name."""
    target, result = roll.aim.target, roll.result
    for mark in _marks_left_by(roll).filter(kind=Mark.Kind.TREATED):
        _mark_sheet(seat, roll, mark.kind, target, target, held=mark.held)
    was_foiled = roll.aim.effect == Effect.SNEAK_ATTACK and roll.outcome == Outcome.FAILURE
    if roll.is_in_force and result and result.flesh and not was_foiled:
        roll.effects = [_move_flesh(seat, roll, result.flesh), *roll.effects[1:]]


def _attack(seat: Seat, roll: Roll) -> list[str]:
    if roll.outcome == Outcome.FAILURE:
        return [f"{roll.aim.name} saw it coming."]
    return _change_flesh(seat, roll)


def meet_language(seat: Seat, roll: Roll) -> None:
    """A language is met once the whole table has seen a roll for it."""
    if roll.aim.effect == Effect.LEARN and roll.visibility == Visibility.EVERYONE:
        mark_as_met(seat, roll.skill, roll.aim.name)


def _learn(seat: Seat, roll: Roll) -> list[str]:
    meet_language(seat, roll)
    if roll.outcome == Outcome.FAILURE:
        return []
    _leave_mark(seat, roll, Mark.Kind.KNOWN)
    return [f"Knows {roll.aim.name}, for good."]


_EFFECTS: dict[str, Callable[[Seat, Roll], list[str]]] = {
    Effect.HEAL: _change_flesh,
    Effect.LEARN: _learn,
    Effect.SNEAK_ATTACK: _attack,
}


def _leave_marks(seat: Seat, roll: Roll) -> list[str]:
    aim = roll.aim
    if aim.mode == Mode.SNEAK and roll.outcome == Outcome.SUCCESS:
        _leave_mark(seat, roll, Mark.Kind.SURPRISED)
        return [f"{aim.name or UNSEEN} is Surprised."]
    if aim.subject and aim.retry_limit == RetryLimit.ENCOUNTER:
        _leave_mark(seat, roll, Mark.Kind.TREATED)
    if aim.subject and aim.retry_limit == RetryLimit.LEVEL and roll.outcome == Outcome.FAILURE:
        _leave_mark(seat, roll, Mark.Kind.LOCKED)
        if roll.character and roll.character.level <= (roll.level or 0):
            return [f"No new try at {aim.name} until the next level."]
    return []


def _end_without_verdict(seat: Seat, roll: Roll) -> None:
    """The attempt counts, but it has not failed unless the GM later says so."""
    if not _release(seat, roll):
        return
    if roll.aim.retry_limit == RetryLimit.ENCOUNTER:
        _leave_mark(seat, roll, Mark.Kind.TREATED)
    else:
        # Or a later failure would take its missing mark for a limit that has run its course.
        roll.was_held = False
        record_roll(seat, roll, "took effect", Entry.Kind.EFFECT)


def take_effect(seat: Seat, roll: Roll) -> None:
    """Apply a roll's effects, if it is in force or complete. Call once that becomes so."""
    if roll.was_held and roll.needs_no_verdict:
        _end_without_verdict(seat, roll)
    if not roll.is_in_force:
        return
    effect = _EFFECTS.get(roll.aim.effect)
    still_current = _release(seat, roll)
    roll.effects = effect(seat, roll) if effect else []
    if still_current:
        roll.effects += _leave_marks(seat, roll)
    if roll.effects:
        record_roll(seat, roll, "took effect", Entry.Kind.EFFECT)


def end_surprises(seat: Seat, roll: Roll) -> None:
    """Call when a roll is made, and when it is revealed: a mark that went would give it away."""
    if roll.aim.effect != Effect.SNEAK_ATTACK or roll.is_kept_from_player:
        return
    with affecting(seat, roll, None) as edit:
        for mark in surprises_ended_by(roll):
            edit.remove(mark)
