"""Rolls that the GM makes for several characters at once, and that share a card."""

from collections.abc import Sequence

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.models import Character
from rolls.attempts import Attempt
from rolls.history.chain import append
from rolls.models import Request


def together(seat: Seat, title: str, characters: Sequence[Character], attempt: Attempt) -> Request:
    """A request that prompts nobody. Call inside `writing`, and give it to each roll."""
    request = Request(campaign=seat.campaign, title=title, attempt=attempt.values(), closed=True)
    terms = {"of": [character.pk for character in characters], "attempt": request.attempt}
    request.number = append(
        seat, Event.ASKED, {"request": request.pk, "title": title} | terms
    ).number
    request.save()
    return request
