"""How every write to a campaign runs: one at a time, whole or not at all, and only once."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from django.db import connection, models, transaction
from django.utils import timezone

from characters.campaigns.models import Campaign, Receipt, Seat
from characters.campaigns.prepared import prepared
from skills.rules.refusal import Refusal

M = TypeVar("M", bound=models.Model)

# SQLite has one writer at a time, and the others poll for their turn. Queuing here is fairer.
_sqlite_turn = threading.RLock()
_NEW_CAMPAIGNS = 0x0B0CCA27  # Any number that nothing else uses as an advisory lock.
_locked: ContextVar[frozenset[int | None]] = ContextVar("locked", default=frozenset())


class TooLate(Refusal):
    """The page is told the server's time, since it may only have been wrong about that."""

    def __init__(self, now: int) -> None:
        super().__init__("That took too long to arrive, and was not done.")
        self.now = now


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


@prepared
def _answers(seat: Seat, *keys: str) -> models.QuerySet[Receipt, str]:
    return Receipt.objects.filter(seat=seat, key__in=keys).values_list("answer", flat=True)


def once(
    seat: Seat, key: str, model: type[M], write: Callable[[], M], do_by: int | None = None
) -> M:
    """Run `write`, unless this seat has already sent this key: then return what it made.

    `do_by` is the last moment at which it may first be run, in milliseconds since 1970.
    """
    if not key:
        return write()
    yesterdays, todays = (f"{day}:{model._meta.model_name}:{key}" for day in _days_remembered())
    with writing(seat.campaign_id):
        for answer in _answers(seat, yesterdays, todays):
            return model._default_manager.get(pk=answer)
        if do_by is not None and (now := int(timezone.now().timestamp() * 1000)) > do_by:
            raise TooLate(now)
        made = write()
        Receipt.objects.create(seat=seat, key=todays, answer=made.pk)
        return made


def forget_old_receipts() -> None:
    yesterday, _ = _days_remembered()
    Receipt.objects.filter(key__lt=yesterday).delete()


def _days_remembered() -> tuple[str, str]:
    """A receipt's key begins with its day, so the old ones are those that sort first."""
    today = timezone.now().toordinal()
    return str(today - 1), str(today)
