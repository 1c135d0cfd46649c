"""What a player is told of the GM's requests."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from characters.campaigns.models import Seat
from characters.models import UNSEEN, Character
from characters.systems import sheet_of
from rolls.attempts import Aim, Attempt
from rolls.effects import effect_of
from rolls.effects.plain import SkillEffect
from rolls.models import Answer, Visibility
from rolls.visibility.obstacles import obstacle
from skills.catalogues import catalogue_of
from skills.rules.checks import Term


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """A request as the player who is asked sees it."""

    id: str
    number: int  # Only to put prompts in order. A gap in those shown would betray a secret.
    character_id: str
    character: str
    colour: str
    title: str
    use: str
    reason: str
    attempt: Attempt
    quick_modifiers: tuple[Term, ...]
    has_subject: bool
    needs_more: bool  # The player must name something, so the answer takes more than one tap.
    free_point: bool
    may_spend_first: bool


def prompts(seat: Seat) -> list[Prompt]:
    # With `roll=None`, SQLite would read every answer that was never rolled.
    not_closed = seat.campaign.requests.not_closed()
    mine = Answer.objects.filter(
        Q(character__owner=seat) | Q(character__borrower=seat), request__in=not_closed
    )
    in_order = mine.select_related("request", "character").order_by("request__number", "character")
    # A campaign may have moved to rules that lack what was asked for.
    known = {"", *catalogue_of(seat.campaign.ruleset).checks}
    answers = [a for a in in_order if a.is_due and a.request.attempt.get("skill", "") in known]
    targets = targets_of(seat, answers)
    return [_prompt(seat, a, targets) for a in answers if not why_not_due(seat, a, targets)]


def prompt(seat: Seat, answer: Answer) -> Prompt:
    return _prompt(seat, answer, targets_of(seat, [answer]))


def targets_of(seat: Seat, answers: Sequence[Answer]) -> dict[str, Character]:
    ids = {answer.request.attempt.get("target") for answer in answers} - {None}
    return seat.campaign.characters.in_bulk(ids)


def why_not_due(seat: Seat, answer: Answer, targets: dict[str, Character]) -> str:
    """What the seat knows to stand in the way of a roll that was asked for."""
    asked = Attempt.of(**answer.request.attempt)
    if not (asked.subject or asked.target):
        return ""
    answer.character.campaign = seat.campaign
    sheet = sheet_of(answer.character)
    subject = _subject(effect_of(sheet.catalogue.checks.get(asked.skill)), asked, targets)
    return obstacle(seat, sheet, answer.request, subject, targets.get(asked.target))


def _subject(effect: SkillEffect, asked: Attempt, targets: dict[str, Character]) -> str:
    """What the roll's own card will say, so the prompt gives away nothing that it would not."""
    if asked.visibility == Visibility.GM and (
        effect.has_secret_subjects or effect.is_opposed(asked)
    ):
        return ""
    if asked.target and effect.aims_at_character(asked):
        return targets[asked.target].public_name if asked.target in targets else UNSEEN
    return asked.subject


def _prompt(seat: Seat, answer: Answer, targets: dict[str, Character]) -> Prompt:
    asked, character = Attempt.of(**answer.request.attempt), answer.character
    character.campaign = seat.campaign
    sheet = sheet_of(character)
    skill = sheet.catalogue.checks.get(asked.skill)
    effect, blind = effect_of(skill), asked.visibility == Visibility.GM
    told = Attempt(
        skill=asked.skill,
        formula=asked.formula,
        visibility=asked.visibility,
        situational=asked.situational,
        difficulty=None if asked.gm.secret else asked.difficulty,
        subject=_subject(effect, asked, targets),
        opposed=effect.is_opposed(asked),
    )
    has_subject = bool(asked.subject or asked.target or asked.gm.observer_number is not None)
    quick = skill.quick_modifiers if skill else ()
    free = bool(skill and skill.free_when_asked)
    mode = asked.details.get("mode")
    return Prompt(
        id=answer.pk,
        number=answer.request.number,
        character_id=character.pk,
        character=character.name,
        colour=character.colour,
        title=answer.request.title,
        use=effect.use(Aim(mode=mode)) if mode else "",
        reason=answer.request.reason,
        attempt=told,
        quick_modifiers=tuple(Term(label, value) for label, value in quick if label in asked.quick),
        has_subject=has_subject,
        needs_more=effect.lacks_details(asked),
        free_point=free,
        may_spend_first=bool(skill and blind and sheet.points_left and not free),
    )
