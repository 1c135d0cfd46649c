"""Work out whom or what an attempt is aimed at, and whether the limits on retrying allow it."""

from dataclasses import replace

from django.utils.text import capfirst

from characters.models import UNSEEN, Character, Mark
from characters.sheets import AnySheet
from characters.systems import sheet_of
from characters.treatments import treatments
from rolls.attempts import Aim, Attempt, unlike_defaults
from rolls.models import Outcome, Roll
from skills.rules.catalogue import RetryLimit, Skill
from skills.rules.formulas import SheetRoll
from skills.rules.names import name_key
from skills.rules.refusal import Refusal


def aimed_at(aim: Aim, target: Character) -> Aim:
    """Players keep whatever name they had for a hidden NPC."""
    aim = replace(aim, target=target.pk, subject=target.pk)
    if target.is_hidden:
        return replace(aim, name=aim.name or UNSEEN, secret_name=target.name)
    return replace(aim, name=target.name, secret_name="")


def point_at(roll: Roll, target: Character) -> None:
    """Give an item's roll its target. An attack with no verdict yet then hits or misses."""
    aim, check = aimed_at(roll.aim, target), roll.description
    to_reach = sheet_of(target).known_stat(aim.against) if aim.is_attack else None
    if to_reach is not None and isinstance(check, SheetRoll) and not check.parsed.targeted:
        aim = replace(aim, secret_target=target.is_npc)
        roll.resolve(replace(check, difficulty=to_reach), roll.faces)
        roll.decide(Outcome.of(bool(roll.result and roll.result.success)))
    roll.stored_aim = unlike_defaults(aim)


def find_target(sheet: AnySheet, attempt: Attempt, *, by_gm: bool) -> Character | None:
    """The character named by id, or by a typed name that only one known character has."""
    present = sheet.character.campaign.characters.in_play()
    if attempt.target:
        target = present.filter(pk=attempt.target).first()
        if target and (by_gm or not target.is_hidden):
            return target
        raise Refusal("That character is not at the table. Choose another, or type a name.")
    if not attempt.subject:
        return None
    key = name_key(attempt.subject)
    named = [c for c in present if name_key(c.name) == key and (by_gm or not c.is_hidden)]
    return named[0] if len(named) == 1 else None


def _is_treated(campaign_id: int, skill: Skill, aim: Aim) -> bool:
    """Once a treatment is tied to a sheet, only the mark on that sheet counts."""
    marks = [m for m in treatments(campaign_id, aim.target, aim.name) if m.skill == skill.key]
    rolls = Roll.objects.filter(pk__in=[mark.roll_id for mark in marks])
    tied = {roll.pk for roll in rolls if roll.aim.target}
    return any(mark.subject == mark.character_id or mark.roll_id not in tied for mark in marks)


def within_limits(sheet: AnySheet, skill: Skill, aim: Aim, *, elsewhere: bool | None) -> Aim:
    """`elsewhere` says that a locked name is a different place. None: it cannot be a place."""
    character = sheet.character
    if aim.retry_limit == RetryLimit.ENCOUNTER and _is_treated(character.campaign_id, skill, aim):
        raise Refusal(
            f"{capfirst(aim.name)} has already had {skill.name}. "
            "It can be tried again after a new injury, or in a new encounter."
        )
    for mark in sheet.marks:
        if (mark.skill, mark.subject) != (skill.key, aim.subject):
            continue
        if mark.kind == Mark.Kind.KNOWN:
            raise Refusal(f"{character.name} already knows {mark.name}. No roll is needed.")
        if mark.kind != Mark.Kind.LOCKED:
            continue
        if elsewhere:
            return replace(aim, elsewhere=True)
        tried = "has already tried" if mark.held else "failed at"
        way_out = "" if elsewhere is None else " If this is a different place, say so when rolling."
        raise Refusal(
            f"{character.name} {tried} {mark.name} at level {mark.level}, "
            f"and can try again at level {mark.level + 1}.{way_out}"
        )
    return aim
