"""Whether the people behind open sockets are still signed in."""

from collections.abc import Iterable

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session

from config.accounts.models import User


def still_signed_in(session_keys: Iterable[str]) -> set[str]:
    """What Django checks on each request, for many sessions in two queries."""
    stored = Session.objects.filter(pk__in=set(session_keys))
    sessions = {session.pk: session.get_decoded() for session in stored}
    ids = [session[SESSION_KEY] for session in sessions.values() if SESSION_KEY in session]
    users = User.objects.filter(pk__in=ids, is_active=True)
    valid = {(str(user.pk), user.get_session_auth_hash()) for user in users}
    return {
        key
        for key, session in sessions.items()
        if (session.get(SESSION_KEY), session.get(HASH_SESSION_KEY)) in valid
    }
