"""The GM's requests for rolls, and the answers to them."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.shortcuts import get_object_or_404

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event, announce
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.models import Character
from characters.sheets import AnySheet
from characters.systems import sheet_of
from characters.visibility import keep_names_hidden, open_character
from rolls.actions.rolling import check_for, make_roll
from rolls.attempts import Attempt
from rolls.effects import effect_of
from rolls.history.chain import append
from rolls.models import Answer, Request, Roll, Visibility
from rolls.play.contests import observer_skill, observers_check
from rolls.play.secrecy import visibility_for
from rolls.play.targets import find_target
from rolls.visibility.answers import CANCELLED, WAIVED, not_closed, seen_requests
from skills.rules.builds import pick
from skills.rules.catalogue import Skill
from skills.rules.notation import parse, recall
from skills.rules.refusal import Refusal
from skills.rules.totals import labels_in
from skills.rules.vocabulary import Vocabulary

MOST_OPEN_REQUESTS = 50


def _about(request: Request) -> dict[str, object]:
    return {"request": request.pk, "title": request.title}


def has_player(character: Character) -> bool:
    """An NPC has nobody to prompt, and nor has a character whose player has left."""
    return any(seat and seat.user_id for seat in (character.owner, character.borrower))


def ask(
    seat: Seat,
    character_ids: Sequence[str],
    attempt: Attempt,
    *,
    reason: str = "",
    roll_now: bool = False,
) -> Request:
    """Prompt each character's player. Those with none roll at once, as all do with `roll_now`."""
    require_gm(seat)
    if attempt.point and not roll_now:
        raise Refusal("Whether to spend a Skill Point is for each player to choose.")
    with writing(seat.campaign_id):
        characters = list(seat.campaign.characters.in_play().filter(pk__in=character_ids))
        if not characters:
            raise Refusal("Choose at least one character to ask.")
        _close_the_answered(seat)
        sheet = sheet_of(characters[0])
        skill = pick(sheet.catalogue.checks, attempt.skill, "skill") if attempt.skill else None
        if skill:
            title, attempt = skill.name, _with_target(sheet, skill, attempt)
            _vet(sheet, skill, attempt)
        else:
            # Players read it, so it is spelt as their sheets spell it, and not as an NPC's does.
            sheets = map(sheet_of, sorted(characters, key=lambda character: character.is_npc))
            formula = parse(attempt.formula, Vocabulary.of_all([s.vocabulary for s in sheets]))
            title, attempt = formula.label or formula.text, replace(attempt, formula=str(formula))
        attempt = replace(attempt, visibility=attempt.visibility or Visibility.EVERYONE, faces=())
        request = Request(
            campaign=seat.campaign, title=title, reason=reason, attempt=attempt.values()
        )
        terms = {"of": [character.pk for character in characters], "attempt": request.attempt}
        if reason:
            # An entry's "reason" reaches whoever sees its roll, and this is only for those asked.
            terms["why"] = reason
        request.number = append(seat, Event.ASKED, _about(request) | terms).number
        request.save()
        for character in characters:
            answer = Answer(request=request, character=character)
            if roll_now or not has_player(character):
                _roll_or_excuse(seat, answer)
            else:
                answer.excuse = _excuse(seat, sheet_of(character), skill, attempt)
            answer.save()
        answers = list(request.answers.select_related("character"))
        if all(answer.excuse for answer in answers):
            raise Refusal(" ".join(dict.fromkeys(answer.excuse for answer in answers)))
        if any(answer.is_due for answer in answers):
            _tell_players(seat, skill, request)
    return request


def _with_target(sheet: AnySheet, skill: Skill, attempt: Attempt) -> Attempt:
    """A name that the GM types for a character means that sheet. A hidden one is not passed on."""
    target = effect_of(skill).aims_at_character(attempt) and find_target(sheet, attempt, by_gm=True)
    if not target:
        return attempt
    return replace(attempt, target=target.pk, subject="" if target.is_hidden else target.name)


def _tell_players(seat: Seat, skill: Skill | None, request: Request) -> None:
    asked, effect = Attempt.of(**request.attempt), effect_of(skill)
    keep_names_hidden(seat, request.reason)
    if not effect.has_secret_subjects:
        keep_names_hidden(seat, asked.subject, labels_in(asked.formula))
    effect.when_asked(seat, asked)


def _close_the_answered(seat: Seat) -> None:
    """Until the next request, a card may still change: a void can make a roll possible again."""
    requests = seen_requests(seat, not_closed(seat)).values()
    done = [request.id for request in requests if not request.due]
    if len(requests) - len(done) >= MOST_OPEN_REQUESTS:
        raise Refusal(f"{MOST_OPEN_REQUESTS} requests are waiting already. Cancel some first.")
    seat.campaign.requests.filter(pk__in=done).update(closed=True)


def _vet(sheet: AnySheet, skill: Skill, attempt: Attempt) -> None:
    """Catch the GM's own slips now, and not when a player answers."""
    if attempt.gm.observer_number is None and not attempt.gm.observer_skill:
        return
    answering = observer_skill(sheet.catalogue, skill.key, attempt.gm.observer_skill)
    if attempt.gm.observer_number is not None:
        observer = find_target(sheet, attempt, by_gm=True)
        observers_check(sheet, answering, observer, attempt.gm.observer_number)


def _excuse(seat: Seat, sheet: AnySheet, skill: Skill | None, attempt: Attempt) -> str:
    """Why this character cannot make the roll, so that they are not prompted in vain."""
    try:
        if skill is None:
            recall(attempt.formula, sheet.vocabulary)
        elif effect_of(skill).lacks_details(attempt):
            sheet.check(skill, attribute=attempt.attribute, difficulty=attempt.difficulty)
        else:
            effect_of(skill).aim(sheet, skill, attempt, by_gm=True)
            check_for(seat, sheet, skill, attempt)
    except Refusal as refusal:
        return str(refusal)
    return ""


def _roll_or_excuse(seat: Seat, answer: Answer) -> None:
    try:
        with transaction.atomic():
            answer.roll = _roll(seat, answer, Attempt())
    except Refusal as refusal:
        answer.excuse = str(refusal)


def _roll(seat: Seat, answer: Answer, own: Attempt) -> Roll:
    """The player fills in only what the GM left open."""
    fixed = answer.request.attempt
    left_open = ["attribute", "point", "faces", "formula"]
    if not fixed.keys() & {"target", "subject", "observer_number"}:
        left_open += ["target", "subject"]
    chosen = {name: getattr(own, name) for name in left_open}
    attempt = Attempt.of(**{**chosen, **own.details, **fixed})
    character = open_character(seat, answer.character_id)
    if seat.is_gm and own.visibility:
        # A GM who has chosen to roll in secret does so for others too.
        wishes = (attempt.visibility, own.visibility)
        attempt = replace(attempt, visibility=max(wishes, key=Visibility.values.index))
    attempt = replace(attempt, visibility=visibility_for(character, attempt.visibility))
    return make_roll(seat, character, attempt, answer.request)


def find_answer(seat: Seat, answer_id: str) -> Answer:
    answers = Answer.objects.filter(request__campaign=seat.campaign_id).select_related("request")
    answer = get_object_or_404(answers, pk=answer_id)
    open_character(seat, answer.character_id)
    if answer.roll_id:
        raise Refusal("That request has already been answered.")
    if answer.excuse or answer.request.closed:
        raise Refusal("The GM no longer needs that roll.")
    return answer


def answer_request(seat: Seat, answer_id: str, own: Attempt) -> Roll:
    """Roll what was asked: as the character's player, or as the GM for someone absent."""
    with writing(seat.campaign_id):
        answer = find_answer(seat, answer_id)
        answer.roll = roll = _roll(seat, answer, own)
        answer.save()
    return roll


def waive(seat: Seat, answer_id: str) -> Request:
    require_gm(seat)
    with writing(seat.campaign_id):
        answer = find_answer(seat, answer_id)
        answer.excuse = WAIVED
        answer.save()
        announce(seat, Event.WAIVED, **_about(answer.request), character=answer.character_id)
    return answer.request


def close_request(seat: Seat, request_id: str) -> Request:
    """Cancel whatever is unanswered. The results stay, and can still be shared."""
    require_gm(seat)
    with writing(seat.campaign_id):
        request = get_object_or_404(seat.campaign.requests, pk=request_id)
        unanswered = request.answers.filter(roll=None, excuse="", request__closed=False)
        if unanswered.update(excuse=CANCELLED):
            announce(seat, Event.CANCELLED, **_about(request))
    return request
