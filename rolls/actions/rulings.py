"""What the GM decides about a roll, and how the GM corrects the history by adding to it."""

from django.shortcuts import get_object_or_404

from characters.actions.undo import can_be_undone, reverse
from characters.campaigns.access import require_gm
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.edits import changing
from characters.systems import sheet_of
from rolls.contests import oppose
from rolls.effects import end_surprises, meet_language, take_effect
from rolls.history.chain import record_roll
from rolls.lapses import changes_voided_with, left_to_undo
from rolls.models import Entry, Outcome, Request, Roll, Visibility
from rolls.settling import give_verdict, opponent_of
from rolls.visibility import find_roll
from skills.rules.refusal import Refusal


def _standing_roll(seat: Seat, roll_id: str) -> Roll:
    require_gm(seat)
    roll = find_roll(seat, roll_id)
    if roll.is_void:
        raise Refusal("That roll is void.")
    return roll


def declare(seat: Seat, roll_id: str, outcome: Outcome) -> Roll:
    """Give the verdict, which closes the chance to spend.

    This also shares a secret verdict, rules an opposed check that has no observer, and says
    whether a Sneak Attack's target was unaware.
    """
    with writing(seat.campaign_id):
        roll = _standing_roll(seat, roll_id)
        if not roll.skill:
            raise Refusal("A formula has no outcome to declare.")
        if roll.state == Roll.State.DECLARED:
            raise Refusal("That roll is already declared. Void it if it was a mistake.")
        result = roll.result
        by_dice = result and not roll.aim.opposed and result.success == (outcome == Outcome.SUCCESS)
        roll.ruled = not by_dice
        give_verdict(seat, roll, outcome, "declared")
        if other := opponent_of(seat, roll):
            other.ruled = True
            give_verdict(seat, other, Outcome.of(outcome != Outcome.SUCCESS), "declared")
    return roll


def share_verdicts(seat: Seat, request_id: str) -> Request:
    """Tell the players every verdict of a request that only the GM knows so far."""
    require_gm(seat)
    with writing(seat.campaign_id):
        request = get_object_or_404(seat.campaign.requests, pk=request_id)
        answers = request.answers.filter(roll__isnull=False).select_related("roll")
        for roll in (answer.roll for answer in answers):
            if roll and roll.state == Roll.State.SETTLED and roll.outcome and not roll.is_void:
                declare(seat, roll.pk, Outcome(roll.outcome))
    return request


def name_observer(
    seat: Seat, roll_id: str, observer_id: str = "", skill: str = "", number: int | None = None
) -> Roll:
    with writing(seat.campaign_id):
        roll = _standing_roll(seat, roll_id)
        if roll.awaits != Roll.Awaits.OBSERVER or roll.character is None:
            raise Refusal("That roll is not waiting for an observer.")
        present = seat.campaign.characters.in_play()
        observer = get_object_or_404(present, pk=observer_id) if observer_id else None
        oppose(seat, roll, sheet_of(roll.character), observer, skill, number)
    return roll


def reveal(seat: Seat, roll_id: str) -> Roll:
    """Show a roll to everyone. A blind roll's effects apply now."""
    with writing(seat.campaign_id):
        roll = _standing_roll(seat, roll_id)
        if roll.visibility == Visibility.EVERYONE:
            raise Refusal("Everyone can already see that roll.")
        was_blind, roll.visibility = roll.is_blind, Visibility.EVERYONE
        record_roll(seat, roll, "revealed")
        if was_blind:
            end_surprises(seat, roll)
            take_effect(seat, roll)
        meet_language(seat, roll)
    return roll


def void(seat: Seat, roll_id: str, reason: str) -> Roll:
    """Strike a roll out, with both sides if it was opposed, and give back what it changed."""
    if not reason:
        raise Refusal("Say why the roll is void. The reason stays in the history.")
    with writing(seat.campaign_id):
        roll = _standing_roll(seat, roll_id)
        for side in filter(None, (roll, opponent_of(seat, roll))):
            side.void_reason, side.awaits = reason, ""
            if side.state == Roll.State.OPEN:
                side.state = Roll.State.SETTLED
            record_roll(seat, side, "voided")
            for change in changes_voided_with(side):
                if not _is_undone(change):
                    _reverse(seat, change)
    return roll


def undo(seat: Seat, number: int, reason: str) -> Entry:
    """Reverse a sheet change with a new entry."""
    require_gm(seat)
    if not reason:
        raise Refusal("Say why the change is undone. The reason stays in the history.")
    with writing(seat.campaign_id):
        entry = get_object_or_404(seat.campaign.entries, number=number)
        if not can_be_undone(entry.record.get("data", {})):
            raise Refusal("That entry cannot be undone.")
        if _is_undone(entry):
            raise Refusal("That change has already been undone.")
        _reverse(seat, entry, reason=reason)
        if not _is_undone(entry):
            raise Refusal("Nothing of that change is left on the sheet to undo.")
    return entry


def _is_undone(entry: Entry) -> bool:
    return Entry.objects.filter(campaign=entry.campaign_id, undoes=entry.number).exists()


def _reverse(seat: Seat, entry: Entry, **about: str) -> None:
    character = seat.campaign.characters.get(pk=entry.character_id)
    cause = {"undoes": entry.number, "roll": entry.roll_id, **about}
    with changing(seat, character, "undid a change to", **cause) as edit:
        reverse(edit, left_to_undo(entry))
