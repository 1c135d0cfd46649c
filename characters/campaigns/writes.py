"""How every write to a campaign runs: one at a time, and whole or not at all."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection, transaction

from characters.campaigns.models import Campaign

# SQLite has one writer at a time, and the others poll for their turn. Queuing here is fairer.
_sqlite_turn = threading.RLock()
_NEW_CAMPAIGNS = 0x0B0CCA27  # Any number that nothing else uses as an advisory lock.
_locked: ContextVar[frozenset[int | None]] = ContextVar("locked", default=frozenset())


@contextmanager
def writing(campaign_id: int | None) -> Iterator[None]:
    """A transaction that holds the campaign's lock. Read what a decision rests on inside it.

    None stands for a campaign that is about to be made. One inside another is part of that one,
    so code that carries on after a refusal needs a `transaction.atomic()` of its own.
    """
    if campaign_id in _locked.get():
        yield
        return
    before = _locked.set(_locked.get() | {campaign_id})
    try:
        with _locking(campaign_id):
            yield
    finally:
        _locked.reset(before)


@contextmanager
def _locking(campaign_id: int | None) -> Iterator[None]:
    if connection.vendor == "postgresql":
        with transaction.atomic():
            if campaign_id is None:
                with connection.cursor() as cursor:
                    cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_NEW_CAMPAIGNS])
            else:
                # `no_key` lets others go on adding rows that refer to the campaign.
                campaigns = Campaign.objects.select_for_update(no_key=True)
                campaigns.values_list("pk").get(pk=campaign_id)
            yield
    else:
        # An IMMEDIATE transaction locks the whole database.
        with _sqlite_turn, transaction.atomic():
            yield
