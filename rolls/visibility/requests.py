"""What a player is told of the GM's requests."""

from dataclasses import dataclass

from django.db.models import Q

from characters.campaigns.models import Seat
from characters.systems import sheet_of
from rolls.attempts import Attempt
from rolls.effects import effect_of
from rolls.models import Answer, Visibility
from skills.catalogues import catalogue_of
from skills.rules.checks import Term


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """A request as the player who is asked sees it."""

    id: str
    character_id: str
    character: str
    title: str
    attempt: Attempt
    quick_modifiers: tuple[Term, ...]
    has_subject: bool
    needs_more: bool  # The player must name something, so the answer takes more than one tap.
    free_point: bool
    may_spend_first: bool


def prompts(seat: Seat) -> list[Prompt]:
    due = Answer.objects.filter(
        Q(character__owner=seat) | Q(character__borrower=seat),
        request__campaign=seat.campaign,
        request__closed=False,
        character__retired=False,
        roll=None,
        excuse="",
    )
    in_order = due.select_related("request", "character").order_by("request__number", "character")
    # A campaign may have moved to rules that lack what was asked for.
    known = {"", *catalogue_of(seat.campaign.ruleset).checks}
    return [prompt(seat, a) for a in in_order if a.request.attempt.get("skill", "") in known]


def prompt(seat: Seat, answer: Answer) -> Prompt:
    asked, character = Attempt.of(**answer.request.attempt), answer.character
    character.campaign = seat.campaign
    sheet = sheet_of(character)
    skill = sheet.catalogue.checks.get(asked.skill)
    blind = asked.visibility == Visibility.GM
    told = Attempt(
        skill=asked.skill,
        formula=asked.formula,
        visibility=asked.visibility,
        situational=asked.situational,
        difficulty=None if asked.gm.secret else asked.difficulty,
        # Nobody has met the language of a blind roll until the roll is revealed.
        subject="" if blind and effect_of(skill).has_secret_subjects else asked.subject,
    )
    has_subject = bool(asked.subject or asked.target or asked.gm.observer_number is not None)
    quick = skill.quick_modifiers if skill else ()
    free = bool(skill and skill.free_when_asked)
    return Prompt(
        id=answer.pk,
        character_id=character.pk,
        character=character.name,
        title=answer.request.title,
        attempt=told,
        quick_modifiers=tuple(Term(label, value) for label, value in quick if label in asked.quick),
        has_subject=has_subject,
        needs_more=effect_of(skill).lacks_details(asked),
        free_point=free,
        may_spend_first=bool(skill and blind and sheet.points_left and not free),
    )
