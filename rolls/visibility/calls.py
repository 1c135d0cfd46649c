"""What the whole table may know of a request for rolls that everyone will see."""

from dataclasses import dataclass
from datetime import datetime

from characters.campaigns.models import Seat
from characters.systems import sheet_of
from rolls.models import Answer, Request, Visibility
from rolls.visibility.answers import CANCELLED, WAIVED
from rolls.visibility.requests import prompt
from skills.catalogues import catalogue_of

_LET_OFF = (WAIVED, CANCELLED)


@dataclass(frozen=True, kw_only=True)
class Call:
    at: datetime
    title: str
    subject: str
    is_opposed: bool
    reason: str
    waiting_for: tuple[str, ...]


def open_call(table: Seat, request: Request) -> Call | None:
    """None unless players were prompted. `table` is `the_table`.

    Whoever has the skill but was excused, or was rolled for in secret, is still named as awaited:
    to leave them out would tell of a private lock or a secret roll.
    """
    if request.attempt.get("visibility") != Visibility.EVERYONE:
        return None
    of_players = request.answers.filter(character__owner__isnull=False)
    answers = list(
        of_players.select_related("character", "roll__seat").order_by("character__created_at")
    )
    if not any(map(_was_prompted, answers)):
        return None
    told, characters = prompt(table, answers[0]), [answer.character for answer in answers]
    asked = {seat_id for each in characters for seat_id in (each.owner_id, each.borrower_id)}
    players = table.campaign.seats.filter(is_gm=False, user__isnull=False)
    # The reason is written for those who are asked.
    is_for_all = asked >= set(players.values_list("pk", flat=True))
    return Call(
        at=table.campaign.entries.values_list("at", flat=True).get(number=request.number),
        title=f"{told.title}, {told.use.lower()}" if told.use else told.title,
        subject=told.attempt.subject,
        is_opposed=told.attempt.opposed,
        reason=told.reason if is_for_all else "",
        waiting_for=tuple(
            answer.character.name
            for answer in answers
            if not (_is_rolled_openly(answer) or answer.excuse in _LET_OFF)
            and _has_the_skill(table, answer, told.attempt.skill)
        ),
    )


def _has_the_skill(table: Seat, answer: Answer, key: str) -> bool:
    answer.character.campaign = table.campaign
    skill = catalogue_of(table.campaign.ruleset).checks.get(key)
    return skill is None or not answer.excuse or sheet_of(answer.character).row_of(skill).rollable


def _is_rolled_openly(answer: Answer) -> bool:
    return bool(answer.roll and answer.roll.visibility == Visibility.EVERYONE)


def _was_prompted(answer: Answer) -> bool:
    is_rolled_for = answer.roll and _is_rolled_openly(answer) and answer.roll.seat.is_gm
    return answer.excuse in ("", *_LET_OFF) and not is_rolled_for
