"""The answers to the GM's requests."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.campaigns.models import Seat
from rolls.models import Answer, Outcome, Request
from rolls.visibility import seen
from rolls.visibility.redacted import Audience, SeenRoll


@dataclass(frozen=True)
class Results:
    """A request's answers: by total where there are totals to rank, as for initiative."""

    request: Request
    answers: list[tuple[Answer, SeenRoll | None]]

    @property
    def due(self) -> int:
        return sum(answer.is_due for answer, _ in self.answers)

    @property
    def judged(self) -> int:
        return sum(bool(roll.outcome) for roll in self._standing)

    @property
    def succeeded(self) -> int:
        return sum(roll.outcome == Outcome.SUCCESS for roll in self._standing)

    @property
    def unshared(self) -> bool:
        return any(roll.has_verdict_to_share for roll in self._standing)

    @property
    def _standing(self) -> list[SeenRoll]:
        return [roll for _, roll in self.answers if roll and not roll.void_reason]


def _place(entry: tuple[Answer, SeenRoll | None]) -> tuple[bool, int, str]:
    answer, roll = entry
    ranked = roll and not (roll.check and roll.check.rolls_under)
    return roll is None, -(roll.total or 0) if roll and ranked else 0, answer.character.name


def results(seat: Seat) -> list[Results]:
    by_request: dict[Request, list[tuple[Answer, SeenRoll | None]]] = {}
    answers = Answer.objects.filter(request__campaign=seat.campaign, request__closed=False)
    related = ("request", "character", "roll__seat", "roll__character")
    for answer in answers.select_related(*related).order_by("-request__number"):
        if answer.roll:
            answer.roll.campaign = seat.campaign
        roll = seen(answer.roll, Audience.GM) if answer.roll else None
        by_request.setdefault(answer.request, []).append((answer, roll))
    return [Results(request, sorted(rows, key=_place)) for request, rows in by_request.items()]


def render(seat: Seat) -> SafeString:
    context = {"slug": seat.campaign.slug, "requests": results(seat)}
    return render_to_string("rolls/screen/_results.html", context)
