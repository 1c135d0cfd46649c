"""The observer's side of an opposed check. Every function here is called inside `writing`."""

from dataclasses import replace

from characters.campaigns.models import Seat
from characters.models import Character
from characters.sheets import AnySheet
from characters.systems import sheet_of
from rolls.aiming import UNSEEN, aimed_at
from rolls.attempts import Aim, unlike_defaults
from rolls.history.chain import record_roll
from rolls.models import Roll, Visibility
from rolls.settling import decide_contest, open_or_close
from rolls.throwing import new_roll, throw
from skills.rules.builds import pick
from skills.rules.catalogue import Catalogue, Effect, Skill
from skills.rules.refusal import Refusal


def observer_skill(catalogue: Catalogue, skill_key: str, chosen: str = "") -> Skill:
    skill = catalogue.skills.get(skill_key)
    usual = (skill and skill.opposed_by) or catalogue.observer_skill or skill_key
    answer = pick(catalogue.skills, chosen or usual, "skill for an observer")
    if answer.effect == Effect.SNEAK_ATTACK:
        raise Refusal(f"{answer.name} is not a check, so it cannot oppose one.")
    return answer


def _seat_of(observer: Character | None, setting_off: Seat) -> Seat:
    """An observer's roll is their own player's, or else a GM's, whoever sets it off."""
    player = observer and (observer.borrower or observer.owner)
    if player or setting_off.is_gm:
        return player or setting_off
    return setting_off.campaign.seats.filter(is_gm=True).first() or setting_off


def oppose(
    seat: Seat,
    actor: Roll,
    sheet: AnySheet,
    observer: Character | None,
    skill_key: str = "",
    number: int | None = None,
) -> None:
    """Roll for a character who observes, or for a number that the GM typed."""
    skill = observer_skill(sheet.catalogue, actor.skill, skill_key)
    aim, points_left = actor.aim, 0
    if observer:
        if observer.pk == actor.character_id:
            raise Refusal(f"{observer.name} cannot be on both sides.")
        theirs = sheet_of(observer)
        check, points_left = theirs.check(skill), theirs.points_left
        aim = aimed_at(aim, observer)
    elif number is not None:
        check = sheet.stand_in(number)
    else:
        raise Refusal(f"Choose an observer, or type a {sheet.stand_in_label.lower()} for one.")

    # An observer's card would betray a roll that is not public, and an NPC's is the GM's business.
    public = actor.visibility == Visibility.EVERYONE and observer and not observer.is_npc
    visibility = Visibility.EVERYONE if public else Visibility.GM
    roll = new_roll(_seat_of(observer, seat), observer, visibility)
    if observer is None:
        roll.character_name, roll.npc, roll.unnamed = aim.name[:60] or "An observer", True, True
    against = Aim(opposed=True, name=actor.character_name)
    if actor.unnamed:
        against = replace(against, name=UNSEEN, secret_name=actor.character_name)
    roll.skill, roll.title, roll.stored_aim = skill.key, skill.name, unlike_defaults(against)
    roll.is_observer, roll.opponent, roll.witness = True, actor, None
    throw(seat, roll, check)
    open_or_close(roll, points_left)
    record_roll(seat, roll, "rolled")

    actor.opponent, actor.awaits, actor.stored_aim = roll, "", unlike_defaults(aim)
    record_roll(seat, actor, "set an observer against")
    decide_contest(seat, actor)
