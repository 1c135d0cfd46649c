"""Work out whom or what an attempt is aimed at, and whether the limits on retrying allow it."""

from dataclasses import replace

from django.db.models import QuerySet
from django.utils.text import capfirst

from characters.actions.languages import find_language, keep_language
from characters.campaigns.models import Seat
from characters.models import Character, Mark
from characters.sheets import AnySheet
from characters.treatments import treatments
from rolls.attempts import Aim, Attempt, Mode, aims_at_character, is_opposed, needs_subject
from rolls.models import Roll
from skills.rules.builds import offered, pick
from skills.rules.catalogue import Effect, RetryLimit, Skill
from skills.rules.checks import Term
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

UNSEEN = "someone"


def aimed_at(aim: Aim, target: Character) -> Aim:
    """Players keep whatever name they had for a hidden NPC."""
    aim = replace(aim, target=target.pk, subject=target.pk)
    if target.is_hidden:
        return replace(aim, name=aim.name or UNSEEN, secret_name=target.name)
    return replace(aim, name=target.name, secret_name="")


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


def surprises_ended_by(attack: Roll) -> QuerySet[Mark]:
    """A surprise lasts until the attacker's next attack, whomever that is on."""
    since = Roll.objects.filter(character=attack.character_id, rolled_at__gt=attack.rolled_at)
    surprises = Mark.objects.filter(character=attack.character_id or "", kind=Mark.Kind.SURPRISED)
    return surprises.exclude(roll_id__in=since.values("pk"))


def has_surprised(sheet: AnySheet, aim: Aim) -> bool:
    """An attack that is kept from the player leaves a surprise on the sheet, but has used it."""
    surprises = {mark for mark in sheet.surprises if mark.subject == aim.subject}
    if not surprises:
        return False
    unknown = sheet.character.rolls.kept_from_player().filter(void_reason="")
    attack = unknown.filter(stored_aim__effect=Effect.SNEAK_ATTACK).order_by("rolled_at").last()
    return attack is None or bool(surprises - set(surprises_ended_by(attack)))


def take_aim(sheet: AnySheet, skill: Skill, attempt: Attempt, *, by_gm: bool) -> Aim:
    opposed = is_opposed(skill, attempt)
    if opposed and (needs_subject(skill) or attempt.difficulty is not None):
        what = skill.name if needs_subject(skill) else "A roll against a difficulty"
        raise Refusal(f"{what} cannot also be opposed.")
    aim = Aim(
        effect=skill.effect or "",
        retry_limit="" if opposed else skill.retry_limit or "",
        minutes=skill.minutes,
        opposed=opposed,
    )
    if not (opposed or skill.effect or skill.subject):
        return aim
    aim = replace(aim, name=attempt.subject, subject=name_key(attempt.subject))
    if skill.effect == Effect.LEARN:
        listed = sheet.character.campaign.languages.filter(skill=skill.key, key=aim.subject)
        aim = replace(aim, name=listed.values_list("name", flat=True).first() or aim.name)
    if skill.effect == Effect.STEALTH:
        attacks = (
            s.key for s in offered(sheet.catalogue.skills) if s.effect == Effect.SNEAK_ATTACK
        )
        aim = replace(aim, mode=attempt.mode or Mode.HIDE, follow_up=next(attacks, ""))
    if aims_at_character(skill, attempt):
        by_name = skill.effect == Effect.SNEAK_ATTACK and not attempt.target
        if by_name and (victim := _surprised_namesake(sheet, aim)):
            return victim
        target = find_target(sheet, attempt, by_gm=by_gm)
        if target == sheet.character and skill.effect != Effect.HEAL:
            raise Refusal(f"Choose someone other than {sheet.character.name}.")
        if target:
            aim = aimed_at(replace(aim, name=""), target)
    if needs_subject(skill) and not aim.subject:
        raise Refusal(f"{skill.name} needs its {(skill.subject or 'subject').lower()} named.")
    return _within_limits(sheet, skill, aim, attempt) if aim.subject else aim


def _surprised_namesake(sheet: AnySheet, aim: Aim) -> Aim | None:
    """A typed name means whomever the attacker last Surprised under that name."""
    for mark in reversed(sheet.surprises):
        if name_key(mark.name) == aim.subject:
            target = sheet.character.campaign.characters.filter(pk=mark.subject).first()
            return aimed_at(aim, target) if target else replace(aim, subject=mark.subject)
    return None


def _within_limits(sheet: AnySheet, skill: Skill, aim: Aim, attempt: Attempt) -> Aim:
    character = sheet.character
    if aim.retry_limit == RetryLimit.ENCOUNTER:
        treated = treatments(character.campaign_id, aim.target, aim.name)
        if any(mark.skill == skill.key for mark in treated):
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
        if attempt.elsewhere and not skill.effect:
            return replace(aim, elsewhere=True)
        tried = "has already tried" if mark.held else "failed at"
        way_out = "" if skill.effect else " If this is a different place, say so when rolling."
        raise Refusal(
            f"{character.name} {tried} {mark.name} at level {mark.level}, "
            f"and can try again at level {mark.level + 1}.{way_out}"
        )
    return aim


def language_penalty(seat: Seat, sheet: AnySheet, skill: Skill, attempt: Attempt) -> Term:
    """A listed language has the kind that the list gives it. Any other joins the list."""
    kinds = sheet.catalogue.language_kinds
    language = find_language(seat, skill.key, attempt.subject)
    if language is None:
        chosen = attempt.kind or next((kind.key for kind in offered(kinds)), "")
        key = pick(kinds, chosen, "kind of language").key if chosen else ""
        language = keep_language(seat, skill.key, attempt.subject, key, met=False)
    kind = kinds.get(language.kind)
    return Term(kind.name, -kind.penalty) if kind else Term("", 0)
