"""Giving a roll its target afterwards, and applying its damage or healing."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.changes.edits import Edit
from characters.changes.operations import Damage, Heal
from characters.models import Character, Item
from characters.visibility import known_characters, may_open
from rolls.history.chain import record_roll
from rolls.models import Outcome, Roll
from rolls.play.targets import point_at
from rolls.said import Said
from rolls.visibility import find_roll
from skills.rules.refusal import Refusal


def apply_roll(
    seat: Seat, roll_id: str, target_id: str = "", does: str = "", *, half: bool = False
) -> Roll:
    """The roller or the GM chooses the target. The target's player or the GM applies it.

    The GM can also apply it to others, once each, and say what a bare formula `does`.
    """
    with writing(seat.campaign_id):
        roll = find_roll(seat, roll_id)
        aim = roll.aim
        target = known_characters(seat).in_play().filter(pk=target_id or aim.target).first()
        if target is None:
            raise Refusal("Choose a character who is at the table.")
        is_roller = seat.is_gm or bool(roll.character and roll.character.is_played_by(seat))
        is_theirs = target.pk == aim.target and may_open(seat, target)
        if not seat.is_gm and (roll.is_blind or does or not (is_roller or is_theirs)):
            raise PermissionDenied("Only the GM or the target's player can apply that.")
        if roll.is_void:
            raise Refusal("That roll is void.")
        if (aim.does or aim.is_attack) and not aim.target and not does:
            point_at(roll, target)
            if aim.is_attack or not may_open(seat, target):
                record_roll(seat, roll, Event.AIMED)
                return roll
        elif not (seat.is_gm or is_theirs):
            raise Refusal("That roll has its target. Their player or the GM applies it.")
        elif roll.outcome == Outcome.FAILURE and not does:
            raise Refusal("That attack missed.")
        _apply(seat, roll, target, does or aim.does, half=half)
    return roll


def apply_all(seat: Seat, request_id: str) -> Roll:
    """Apply each hit on a shared card that nobody has yet. Returns the last of them."""
    require_gm(seat)
    with writing(seat.campaign_id):
        request = get_object_or_404(seat.campaign.requests, pk=request_id)
        present = set(seat.campaign.characters.in_play().values_list("pk", flat=True))
        rolls = Roll.objects.filter(request=request).order_by("number")
        hits = [roll for roll in rolls if roll.waits_to_be_applied and roll.aim.target in present]
        if not hits:
            raise Refusal("No hit on that card is left to apply.")
        return [apply_roll(seat, hit.pk) for hit in hits][-1]


def _apply(seat: Seat, roll: Roll, target: Character, does: str, *, half: bool) -> None:
    if (amount := roll.amount) is None or not does:
        raise Refusal("That roll has no damage or healing to apply.")
    if roll.is_applied_to(target.pk):
        raise Refusal(f"That has already been applied to {target.name}.")
    amount = amount // 2 if half else amount
    heals, edit = does == Item.Does.HEALING, Edit(seat)
    edit.do(target, Heal(amount) if heals else Damage(amount))
    name = target.public_name
    said = (Said.HEALED if heals else Said.DAMAGED).of(amount=amount, name=name, target=target.pk)
    roll.stored_effects = [e for e in roll.stored_effects if "target" in e] + said
    record_roll(seat, roll, Event.APPLIED)
    edit.save(Event.AFFECTED, roll_id=roll.pk)
