"""Whether the people behind open sockets are still signed in, and still have their seats."""

from collections.abc import Iterable

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session

from characters.campaigns.models import Campaign
from config.accounts.models import User


def seats_of_sessions(campaign: Campaign, session_keys: Iterable[str]) -> dict[str, int | None]:
    """By session key, the id of the seat that a request with that key would be given."""
    seats = campaign.seats.prefetch_related("devices")
    seat_ids = {user_id: seat.pk for seat in seats for user_id in seat.sitters}
    return {key: seat_ids.get(user_id) for key, user_id in _signed_in(session_keys).items()}


def _signed_in(session_keys: Iterable[str]) -> dict[str, int]:
    """What Django checks on each request, for many sessions in two queries."""
    stored = Session.objects.filter(pk__in=set(session_keys))
    sessions = {session.pk: session.get_decoded() for session in stored}
    ids = [session[SESSION_KEY] for session in sessions.values() if SESSION_KEY in session]
    users = User.objects.filter(pk__in=ids, is_active=True)
    valid = {(str(user.pk), user.get_session_auth_hash()) for user in users}
    return {
        key: int(session[SESSION_KEY])
        for key, session in sessions.items()
        if (session.get(SESSION_KEY), session.get(HASH_SESSION_KEY)) in valid
    }
