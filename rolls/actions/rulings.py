"""What the GM decides about a roll, and how the GM corrects the history by adding to it."""

from dataclasses import replace

from django.shortcuts import get_object_or_404

from characters.actions.undo import can_be_undone, reverse
from characters.campaigns.access import require_gm
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.edits import changing
from characters.models import Mark
from characters.systems import sheet_of
from characters.visibility import keep_names_hidden
from rolls.attempts import unlike_defaults
from rolls.effects import effect_of
from rolls.history.chain import record_roll
from rolls.history.corrections import changes_voided_with, left_to_undo
from rolls.models import REVEALED, SHARED, Entry, Outcome, Request, Roll, Visibility
from rolls.play.consequences import carry_to_target, take_effect
from rolls.play.contests import oppose
from rolls.play.hidden_names import can_be_named, name_the_shown, typed_words
from rolls.play.settling import both_sides, give_verdict, opponent_of
from rolls.visibility import find_roll
from skills.rules.refusal import Refusal


def _standing_roll(seat: Seat, roll_id: str) -> Roll:
    require_gm(seat)
    roll = find_roll(seat, roll_id)
    if roll.is_void:
        raise Refusal("That roll is void.")
    return roll


def declare(seat: Seat, roll_id: str, outcome: Outcome, target_id: str = "") -> Roll:
    """Give the verdict, which closes the chance to spend.

    This also rules an opposed check that has no observer, and says whether a Sneak Attack's
    target was unaware, and whose sheet that is. A secret verdict stays secret.
    """
    with writing(seat.campaign_id):
        roll = tie(seat, roll_id, target_id) if target_id else _standing_roll(seat, roll_id)
        if not roll.skill:
            raise Refusal("A formula has no outcome to declare.")
        if roll.state == Roll.State.DECLARED:
            raise Refusal("That roll is already declared. Void it if it was a mistake.")
        if roll.outcome == outcome:
            raise Refusal(f"That roll is a {outcome} already. Share the verdict to tell them.")
        result = roll.result
        by_dice = result and not roll.aim.opposed and result.success == (outcome == Outcome.SUCCESS)
        roll.ruled = not by_dice
        give_verdict(seat, roll, outcome, "declared")
        if other := opponent_of(seat, roll):
            other.ruled = True
            give_verdict(seat, other, Outcome.of(outcome != Outcome.SUCCESS), "declared")
    return roll


def tie(seat: Seat, roll_id: str, target_id: str) -> Roll:
    """Say whose sheet a typed patient or victim has. Players are told nothing of it."""
    with writing(seat.campaign_id):
        roll = _standing_roll(seat, roll_id)
        if roll.aim.target or not effect_of(roll.aim).changes_health:
            raise Refusal("That roll has no typed name left to tie to a sheet.")
        target = seat.campaign.characters.in_play().filter(pk=target_id).first()
        if target is None:
            raise Refusal("Choose the character whose sheet it is.")
        own = target.marks.filter(kind=Mark.Kind.TREATED, subject=target.pk, skill=roll.skill)
        if own.exists():
            raise Refusal(f"{target.name} has already had {roll.title}. Void this roll instead.")
        aim = replace(roll.aim, target=target.pk, secret_name=target.name)
        roll.stored_aim = unlike_defaults(aim)
        carry_to_target(seat, roll)
        record_roll(seat, roll, "chose the sheet for", Entry.Kind.TIE)
    return roll


def share_verdict(seat: Seat, roll_id: str) -> Roll:
    """Tell whoever sees the roll how it came out. Its effects apply now."""
    with writing(seat.campaign_id):
        roll = _standing_roll(seat, roll_id)
        if not roll.has_verdict_to_share:
            raise Refusal("That roll has no secret verdict to share.")
        for side in both_sides(seat, roll):
            side.state = Roll.State.DECLARED
            record_roll(seat, side, SHARED)
            take_effect(seat, side)
    return roll


def share_verdicts(seat: Seat, request_id: str) -> Request:
    """Tell the players every verdict of a request that only the GM knows so far."""
    require_gm(seat)
    with writing(seat.campaign_id):
        request = get_object_or_404(seat.campaign.requests, pk=request_id)
        for roll in seat.campaign.rolls.filter(request=request).order_by("rolled_at"):
            if roll.has_verdict_to_share:
                share_verdict(seat, roll.pk)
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
    """Show a roll to everyone, naming any NPC who is now shown. A blind roll's effects apply."""
    with writing(seat.campaign_id):
        roll = _standing_roll(seat, roll_id)
        if roll.visibility == Visibility.EVERYONE and not can_be_named(roll):
            raise Refusal("Everyone can already see that roll.")
        if roll.visibility != Visibility.EVERYONE and roll.seat.is_gm:
            keep_names_hidden(seat, *typed_words(roll))
        was_blind, roll.visibility = roll.is_blind, Visibility.EVERYONE
        name_the_shown(roll)
        record_roll(seat, roll, REVEALED)
        if (other := opponent_of(seat, roll)) and can_be_named(other):
            name_the_shown(other)
            record_roll(seat, other, "named who was in")
        effect_of(roll.aim).when_known(seat, roll)
        if was_blind:
            take_effect(seat, roll)
    return roll


def void(seat: Seat, roll_id: str, reason: str) -> Roll:
    """Strike a roll out, with both sides if it was opposed, and give back what it changed."""
    if not reason:
        raise Refusal("Say why the roll is void. The reason stays in the history.")
    with writing(seat.campaign_id):
        roll = _standing_roll(seat, roll_id)
        if roll.is_read_by_players:
            keep_names_hidden(seat, reason)
        for side in both_sides(seat, roll):
            # The other side may have readers whom the GM was not writing for.
            has_no_more_readers = side is roll or roll.visibility == Visibility.EVERYONE
            side.void_reason = reason if has_no_more_readers else "The GM voided the contest"
            side.awaits = ""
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
        if entry.witness_id:
            keep_names_hidden(seat, reason)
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
