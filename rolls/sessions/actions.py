"""What the GM does to play sessions."""

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.visibility import keep_names_hidden
from rolls.history.chain import append
from rolls.models import PlaySession
from rolls.play.settling import settle_all
from skills.rules.refusal import Refusal


def start_play_session(seat: Seat, name: str = "", after: str | None = None) -> PlaySession:
    """`after` is the id of the session that the GM means to end, or empty for none."""
    require_gm(seat)
    with writing(seat.campaign_id):
        keep_names_hidden(seat, name)
        sessions = seat.campaign.play_sessions
        if after is not None and (current := sessions.last()) and current.pk != after:
            raise Refusal(f"“{current}” has only just been started.")
        settle_all(seat)
        name = name or f"Session {sessions.count() + 1}"
        entry = append(seat, Event.SESSION_STARTED, {"name": name})
        return sessions.create(name=name, number=entry.number, started_at=entry.at)
