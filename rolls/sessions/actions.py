"""What the GM does to play sessions."""

from django.shortcuts import get_object_or_404

from characters.campaigns.access import require_gm
from characters.campaigns.events import Event, announce
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.visibility import keep_names_hidden
from rolls.models import PlaySession
from rolls.play.settling import settle_all
from rolls.sessions.starting import begin
from skills.rules.refusal import Refusal


def start_play_session(seat: Seat, name: str = "", after: str | None = None) -> PlaySession:
    """`after` is the id of the session that the GM means to end, or empty for none."""
    require_gm(seat)
    with writing(seat.campaign_id):
        keep_names_hidden(seat, name)
        current = seat.campaign.play_sessions.last()
        if after is not None and current and current.pk != after:
            raise Refusal(f"“{current}” has only just been started.")
        settle_all(seat)
        return begin(seat, name)


def rename_session(seat: Seat, session_id: str, name: str) -> PlaySession:
    require_gm(seat)
    with writing(seat.campaign_id):
        session = get_object_or_404(seat.campaign.play_sessions, pk=session_id)
        if not name:
            raise Refusal("Type a name for the play session.")
        if name != session.name:
            keep_names_hidden(seat, name, already_read=session.name)
            session.name = name
            session.save(update_fields=["name"])
            announce(seat, Event.SESSION_RENAMED, name=name, session=session.pk)
        return session
