"""The GM's requests as the GM follows them: who has rolled, and who is still to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from operator import attrgetter

from characters.campaigns.models import Seat
from characters.models import Character
from rolls.attempts import Aim, Attempt
from rolls.effects import effect_of
from rolls.models import Answer, Request
from rolls.visibility.requests import targets_of, why_not_due
from skills.catalogues import catalogue_of

CANCELLED, WAIVED = "Cancelled", "Waived"


@dataclass(frozen=True, kw_only=True)
class SeenAnswer:
    id: str
    character: str
    colour: str
    is_npc: bool
    roll_id: str | None
    excuse: str

    @property
    def is_due(self) -> bool:
        return not (self.roll_id or self.excuse)


@dataclass(frozen=True, kw_only=True)
class SeenRequest:
    id: str
    number: int
    at: datetime
    seat_id: int  # The GM who reads it.
    skill: str
    title: str
    use: str
    subject: str
    is_opposed: bool
    reason: str
    needs_more: bool  # Something must be named before it can be rolled.
    answers: tuple[SeenAnswer, ...]  # The party and then the NPCs, in an order that never changes.

    @property
    def due(self) -> int:
        return sum(answer.is_due for answer in self.answers)


def not_closed(seat: Seat) -> list[str]:
    """The ids of the requests that can still change without a roll. Players get none."""
    requests = seat.campaign.requests.not_closed()
    return list(requests.values_list("pk", flat=True)) if seat.is_gm else []


def seen_requests(seat: Seat, ids: Collection[str]) -> dict[str, SeenRequest]:
    """For a GM only. A request that asked nobody just joins rolls on a card, and is left out."""
    if not (seat.is_gm and ids):
        return {}
    related = ("request", "character__owner", "character__borrower")
    found = Answer.objects.filter(request__in=ids).select_related(*related)
    answers = sorted(
        found, key=attrgetter("request_id", "character.is_npc", "character.created_at")
    )
    entries = seat.campaign.entries.filter(number__in={each.request.number for each in answers})
    times, targets = dict(entries.values_list("number", "at")), targets_of(seat, answers)
    return {
        request.pk: _request(seat, request, times[request.number], list(its), targets)
        for request, its in groupby(answers, attrgetter("request"))
    }


def _request(
    seat: Seat,
    request: Request,
    at: datetime,
    answers: Sequence[Answer],
    targets: dict[str, Character],
) -> SeenRequest:
    asked = Attempt.of(**request.attempt)
    effect = effect_of(catalogue_of(seat.campaign.ruleset).checks.get(asked.skill))
    mode = asked.details.get("mode")
    return SeenRequest(
        id=request.pk,
        number=request.number,
        at=at,
        seat_id=seat.pk,
        skill=asked.skill,
        title=request.title,
        use=effect.use(Aim(mode=mode)) if mode else "",
        subject=targets[asked.target].name if asked.target in targets else asked.subject,
        is_opposed=effect.is_opposed(asked),
        reason=request.reason,
        needs_more=effect.lacks_details(asked),
        answers=tuple(
            SeenAnswer(
                id=answer.pk,
                character=answer.character.name,
                colour=answer.character.colour,
                is_npc=answer.character.is_npc,
                roll_id=answer.roll_id,
                excuse="" if answer.roll_id else _excuse(seat, answer, targets),
            )
            for answer in answers
        ),
    )


def _excuse(seat: Seat, answer: Answer, targets: dict[str, Character]) -> str:
    """The GM waits for a roll for just as long as its player is prompted for it."""
    character = answer.character
    if not answer.is_due:
        return answer.excuse or "Retired"
    player = character.borrower or character.owner or seat
    player.campaign = seat.campaign
    return why_not_due(player, answer, targets) or (CANCELLED if answer.request.closed else "")
