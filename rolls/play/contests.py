"""The observer's side of an opposed check. Every function here is called inside `writing`."""

from dataclasses import replace

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.models import UNSEEN, Character
from characters.sheets import AnySheet
from characters.systems import sheet_of
from rolls.attempts import Aim, unlike_defaults
from rolls.history.chain import record_roll
from rolls.models import Roll, Visibility
from rolls.play.settling import decide_contest, open_or_close
from rolls.play.targets import aimed_at
from rolls.play.throwing import new_roll, throw
from skills.rules.builds import pick
from skills.rules.catalogue import Catalogue, Skill
from skills.rules.checks import Check
from skills.rules.refusal import Refusal


def observer_skill(catalogue: Catalogue, skill_key: str, chosen: str = "") -> Skill:
    skill = catalogue.skills.get(skill_key)
    usual = (skill and skill.opposed_by) or catalogue.observer_skill or skill_key
    answer = pick(catalogue.skills, chosen or usual, "skill for an observer")
    if answer.multiplies_damage:
        raise Refusal(f"{answer.name} is not a check, so it cannot oppose one.")
    return answer


def observers_check(
    sheet: AnySheet, skill: Skill, observer: Character | None, number: int | None
) -> Check:
    """`sheet` is the actor's. An observer did not start the roll, so a free point is theirs."""
    label = sheet.stand_in_label.lower()
    if number is not None and observer and not observer.is_npc:
        raise Refusal(f"{observer.name} rolls from their own sheet. Clear the {label} first.")
    if number is not None:
        check = sheet.stand_in(number)
    elif observer:
        check = sheet_of(observer).check(skill)
    else:
        raise Refusal(f"Choose an observer, or type a {label} for one.")
    return check.with_point(free=True) if check.point_die and skill.free_when_asked else check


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
    """Roll for an observer: a character, a number that the GM typed, or an NPC with that number."""
    skill = observer_skill(sheet.catalogue, actor.skill, skill_key)
    if observer and observer.pk == actor.character_id:
        raise Refusal(f"{observer.name} cannot be on both sides.")
    check = observers_check(sheet, skill, observer, number)
    points_left = sheet_of(observer).points_left if observer and number is None else 0
    aim = aimed_at(actor.aim, observer) if observer else actor.aim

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
    roll.secret_difficulty = actor.secret_difficulty
    throw(seat, roll, check)
    open_or_close(roll, points_left)
    record_roll(seat, roll, Event.ROLLED)

    actor.opponent, actor.awaits, actor.stored_aim = roll, "", unlike_defaults(aim)
    record_roll(seat, actor, Event.OPPOSED)
    decide_contest(seat, actor)
