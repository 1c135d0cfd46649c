"""Who sees a roll, and how much of it."""

from dataclasses import replace
from functools import cached_property

from django.db.models import Q
from django.shortcuts import get_object_or_404

from characters.campaigns.models import Seat
from characters.models import Character
from characters.systems import sheet_of
from rolls.attempts import Aim
from rolls.effects import effect_of
from rolls.models import Roll, RollQuerySet, Visibility
from rolls.visibility.redacted import Audience, SeenRoll

UNNAMED = "Someone"


class Played:
    """The ids of a seat's characters, fetched once and only if they are wanted."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat

    def __contains__(self, character_id: object) -> bool:
        return character_id in self._ids

    @cached_property
    def _ids(self) -> set[str]:
        return {*self._seat.campaign.characters.played_by(self._seat).values_list("pk", flat=True)}


def audience(seat: Seat, roll: Roll, played: Played | None = None) -> Audience | None:
    """Give `played` when reading many rolls, or each hit that waits will take a query."""
    if seat.is_gm:
        return Audience.GM
    if roll.visibility != Visibility.EVERYONE and roll.witness_id != seat.pk:
        return None
    if roll.is_blind:
        return Audience.BLIND
    is_due = roll.waits_to_be_applied and not roll.aim.secret_target
    if is_due and roll.aim.target in (played or Played(seat)):
        return Audience.TARGET
    plays = roll.character and roll.character.is_played_by(seat)
    return Audience.PLAYER if plays else Audience.TABLE


def visible_rolls(seat: Seat) -> RollQuerySet:
    """The rolls for which `audience` is not None. Their columns still hold secrets: use `seen`."""
    rolls = seat.campaign.rolls.all().select_related("seat", "character")
    if seat.is_gm:
        return rolls
    return rolls.filter(Q(visibility=Visibility.EVERYONE) | Q(witness=seat))


def find_roll(seat: Seat, roll_id: str) -> Roll:
    roll = get_object_or_404(visible_rolls(seat), pk=roll_id)
    if roll.character:
        roll.character.campaign = seat.campaign
    return roll


def seen(roll: Roll, by: Audience) -> SeenRoll:
    gm, aim = by == Audience.GM, roll.aim
    unnamed = roll.unnamed and not gm
    if gm:
        aim = replace(aim, name=aim.secret_name or aim.name)
    else:
        aim = replace(aim, secret_name="", target="", subject="")
    outline = SeenRoll(
        id=roll.pk,
        audience=by,
        rolled_at=roll.rolled_at,
        player=roll.seat.name,
        seat_id=roll.seat_id,
        character_id=None if unnamed else roll.character_id,
        character=UNNAMED if unnamed else roll.character_name,
        colour="" if unnamed else _colour(roll.character, by),
        skill=roll.skill,
        title=roll.title,
        aim=aim,
        visibility=roll.visibility,
        asked=roll.request_id is not None and not aim.is_attack,  # Attacks only share a card.
        by_gm=roll.seat.is_gm,
        entered=roll.entered,
        void_reason=roll.void_reason,
    )
    if by == Audience.BLIND:
        # Whom the GM set against them is part of the secret, as is a language that the GM named.
        withheld = aim.opposed or (outline.asked and effect_of(aim).has_secret_subjects)
        return replace(outline, aim=replace(aim, name="") if withheld else aim)

    declared = roll.state == Roll.State.DECLARED
    check, result = roll.description, roll.result
    if (roll.secret_difficulty or aim.secret_target) and not gm:
        check = check.without_difficulty()
        result = result and replace(result, target=None, success=None)
    sealed = aim.opposed and check.takes_points and not declared and _is_sealed_from(roll, by)
    numbers_shown = not sealed and (gm or not roll.npc)
    total_shown = numbers_shown or not (sealed or check.total_is_telling)
    is_mine = by == Audience.PLAYER or (gm and _is_the_gms(roll))
    return replace(
        outline,
        is_mine=is_mine,
        is_observer=roll.is_observer,
        level=roll.level if gm or not roll.npc else None,
        check=check if numbers_shown else None,
        result=result if numbers_shown else None,
        total=result.total if result and total_shown else None,
        totals=(result.totals or (result.total,)) if result and total_shown else (),
        sealed=sealed,
        secret_difficulty=gm and roll.secret_difficulty,
        state=roll.state,
        awaits=roll.awaits,
        outcome=roll.outcome if gm or declared else "",
        ruled=roll.ruled and (gm or not roll.secret_difficulty),
        to_apply=roll.amount
        if roll.waits_to_be_applied and (gm or by == Audience.TARGET)
        else None,
        effects=tuple(roll.effects),
        points_left=_points_to_offer(roll) if is_mine else None,
    )


def _colour(character: Character | None, by: Audience) -> str:
    """A card keeps the name of an NPC who is hidden again, but a colour is read as it is now."""
    if character is None or (character.is_hidden and by != Audience.GM):
        return ""
    return character.colour


def _is_the_gms(roll: Roll) -> bool:
    return roll.npc or roll.seat.is_gm


def _is_sealed_from(roll: Roll, by: Audience) -> bool:
    """Each side spends without seeing the other's total, and the GM may be one of the sides."""
    if by != Audience.GM:
        return by != Audience.PLAYER
    other = roll.opponent
    if other is None or other.state != Roll.State.OPEN:
        return False
    return _is_the_gms(other) and not _is_the_gms(roll)


def _points_to_offer(roll: Roll) -> int | None:
    if roll.state != Roll.State.OPEN or roll.character is None:
        return None
    roll.character.campaign = roll.campaign
    return sheet_of(roll.character).points_left


def seen_by(seat: Seat, roll: Roll, played: Played | None = None) -> SeenRoll | None:
    by = audience(seat, roll, played)
    return seen(roll, by) if by else None


def may_pair(seat: Seat, roll: Roll, other: Roll) -> bool:
    """Whom a blind roll was set against is part of its secret, from either end."""
    return {audience(seat, roll), audience(seat, other)}.isdisjoint({None, Audience.BLIND})


def recent_subjects(seat: Seat, skill: str) -> list[str]:
    """Names lately typed for a skill, to offer again. What the GM asked for blind is secret."""
    rolls = visible_rolls(seat).order_by("-number")
    latest = rolls.values_list("skill", "stored_aim", "request", "visibility")[:200]
    aims = (
        Aim(**aim)
        for key, aim, asked, visibility in latest
        if key == skill and (seat.is_gm or not (asked and visibility == Visibility.GM))
    )
    names = {aim.subject: aim.name for aim in aims if aim.is_by_name}
    return list(names.values())[:8]
