"""Why a request can no longer be answered, as far as the player who was asked can tell.

A prompt that went away for any other cause would give that cause away.
"""

from collections.abc import Iterable

from characters.campaigns.models import Seat
from characters.models import Character, Mark
from characters.sheets import AnySheet
from rolls.attempts import Attempt
from rolls.models import Request, Roll
from rolls.visibility.rolls import seen_by, visible_rolls
from skills.rules.catalogue import RetryLimit
from skills.rules.names import name_key


def obstacle(
    seat: Seat, sheet: AnySheet, request: Request, subject: str, target: Character | None
) -> str:
    """`subject` is as the prompt gives it. Nothing is stored, so a void brings a prompt back."""
    asked = Attempt.of(**request.attempt)
    skill = sheet.catalogue.checks.get(asked.skill)
    if not (skill and subject) or (target and target.is_hidden):
        return ""
    if target and target.retired:
        return f"{subject} is gone"
    if not (skill.retry_limit or skill.learns) or asked.opposed:
        return ""
    if skill.retry_limit == RetryLimit.ENCOUNTER:
        # The patient's own marks come and go with injuries of which the player may know nothing.
        since = visible_rolls(seat).filter(skill=skill.key, number__gt=request.number)
        is_treated = _is_seen_on(seat, since.filter(void_reason=""), subject)
        return f"{subject} has already had {skill.name}" if is_treated else ""
    on = (skill.key, name_key(subject))
    for mark in (mark for mark in sheet.marks if (mark.skill, mark.subject) == on):
        if mark.kind == Mark.Kind.KNOWN:
            return f"Already knows {subject}"
        if mark.kind != Mark.Kind.LOCKED or asked.details.get("elsewhere"):
            continue
        if not mark.held or _is_seen_on(seat, visible_rolls(seat).filter(pk=mark.roll_id), subject):
            return f"Has already tried {subject}"
    return ""


def _is_seen_on(seat: Seat, rolls: Iterable[Roll], subject: str) -> bool:
    names = (seen.aim.name for roll in rolls if (seen := seen_by(seat, roll)))
    return name_key(subject) in map(name_key, names)
