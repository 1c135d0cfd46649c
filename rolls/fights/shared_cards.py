"""Rolls that the GM makes for several characters at once, and that share a card."""

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from rolls.history.chain import append
from rolls.models import Request


def shared_card(seat: Seat, title: str) -> Request:
    """A request that asks nobody. Call inside `writing`, and give it to each roll."""
    request = Request(campaign=seat.campaign, title=title, attempt={}, closed=True)
    entry = append(seat, Event.ROLLED_TOGETHER, {"request": request.pk, "title": title})
    request.number = entry.number
    request.save()
    return request
