"""The stretches of a history that a reader can choose between."""

from characters.campaigns.models import Seat
from rolls.models import PlaySession
from rolls.visibility import visible_rolls

EARLIER = "earlier"  # No random id can look like this.


def sessions_to_choose(seat: Seat) -> dict[str, PlaySession]:
    """By id, the latest first. Rolls from before the first stand as a session that is not saved."""
    sessions = list(seat.campaign.play_sessions.reverse())
    rolls = visible_rolls(seat).order_by("number").values_list("rolled_at", flat=True)
    if at := (rolls.filter(number__lt=sessions[-1].number) if sessions else rolls).first():
        name = "Before the first play session" if sessions else "The story so far"
        earlier = PlaySession(
            id=EARLIER, campaign=seat.campaign, name=name, number=1, started_at=at
        )
        sessions.append(earlier)
    return {session.pk: session for session in sessions}
