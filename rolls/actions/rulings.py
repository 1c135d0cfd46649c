"""What the GM decides about a roll."""

from dataclasses import replace

from django.shortcuts import get_object_or_404

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.models import Mark
from characters.systems import sheet_of
from characters.visibility import keep_names_hidden
from rolls.attempts import unlike_defaults
from rolls.effects import effect_of
from rolls.history.chain import record_roll
from rolls.models import Outcome, Request, Roll, Visibility
from rolls.play.consequences import record_tie, record_with_effects
from rolls.play.contests import oppose
from rolls.play.hidden_names import can_be_named, name_the_shown, typed_words
from rolls.play.settling import both_sides, give_verdict, opponent_of
from rolls.visibility import find_roll
from skills.rules.refusal import Refusal


def standing_roll(seat: Seat, roll_id: str) -> Roll:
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
        roll = tie(seat, roll_id, target_id) if target_id else standing_roll(seat, roll_id)
        if not (roll.skill or roll.outcome):
            raise Refusal("A formula has no outcome to declare.")
        if roll.state == Roll.State.DECLARED:
            raise Refusal("That roll is already declared. Void it if it was a mistake.")
        if roll.outcome == outcome:
            raise Refusal(f"That roll is a {outcome} already. Share the verdict to tell them.")
        result = roll.result
        by_dice = result and not roll.aim.opposed and result.success == (outcome == Outcome.SUCCESS)
        roll.ruled = not by_dice
        give_verdict(seat, roll, outcome, Event.DECLARED)
        if other := opponent_of(seat, roll):
            other.ruled = True
            give_verdict(seat, other, Outcome.of(outcome != Outcome.SUCCESS), Event.DECLARED)
    return roll


def tie(seat: Seat, roll_id: str, target_id: str) -> Roll:
    """Say whose sheet a typed patient or victim has. Players are told nothing of it."""
    with writing(seat.campaign_id):
        roll = standing_roll(seat, roll_id)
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
        record_tie(seat, roll)
    return roll


def share_verdict(seat: Seat, roll_id: str) -> Roll:
    """Tell whoever sees the roll how it came out. Its effects apply now."""
    with writing(seat.campaign_id):
        roll = standing_roll(seat, roll_id)
        if not roll.has_verdict_to_share:
            raise Refusal("That roll has no secret verdict to share.")
        for side in both_sides(seat, roll):
            side.state = Roll.State.DECLARED
            record_with_effects(seat, side, Event.SHARED)
    return roll


def share_verdicts(seat: Seat, request_id: str) -> Request:
    """Tell the players every verdict of a request that only the GM knows so far."""
    require_gm(seat)
    with writing(seat.campaign_id):
        request = get_object_or_404(seat.campaign.requests, pk=request_id)
        for roll in seat.campaign.rolls.filter(request=request).order_by("number"):
            if roll.has_verdict_to_share:
                share_verdict(seat, roll.pk)
    return request


def name_observer(
    seat: Seat, roll_id: str, observer_id: str = "", skill: str = "", number: int | None = None
) -> Roll:
    with writing(seat.campaign_id):
        roll = standing_roll(seat, roll_id)
        if roll.awaits != Roll.Awaits.OBSERVER or roll.character is None:
            raise Refusal("That roll is not waiting for an observer.")
        present = seat.campaign.characters.in_play()
        observer = get_object_or_404(present, pk=observer_id) if observer_id else None
        oppose(seat, roll, sheet_of(roll.character), observer, skill, number)
    return roll


def reveal(seat: Seat, roll_id: str) -> Roll:
    """Show a roll to everyone, naming any NPC who is now shown. A blind roll's effects apply."""
    with writing(seat.campaign_id):
        roll = standing_roll(seat, roll_id)
        if roll.visibility == Visibility.EVERYONE and not can_be_named(roll):
            raise Refusal("Everyone can already see that roll.")
        if roll.visibility != Visibility.EVERYONE and roll.seat.is_gm:
            keep_names_hidden(seat, *typed_words(roll))
        was_blind, roll.visibility = roll.is_blind, Visibility.EVERYONE
        name_the_shown(roll)
        (record_with_effects if was_blind else record_roll)(seat, roll, Event.REVEALED)
        if (other := opponent_of(seat, roll)) and can_be_named(other):
            name_the_shown(other)
            record_roll(seat, other, Event.NAMED)
        effect_of(roll.aim).when_known(seat, roll)
    return roll
