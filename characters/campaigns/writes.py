"""How every write to a campaign runs: one at a time, whole or not at all, and only once."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection, models, transaction

from characters.campaigns.models import Campaign, Receipt, Seat
from skills.rules.refusal import Refusal

M = TypeVar("M", bound=models.Model)

# SQLite has one writer at a time, and the others poll for their turn. Queuing here is fairer.
_sqlite_turn = threading.RLock()


@contextmanager
def writing(campaign_id: int | None) -> Iterator[None]:
    """A transaction that holds the campaign's lock. Read what a decision rests on inside it.

    None stands for a campaign that is about to be made.
    """
    if connection.features.has_select_for_update:
        with transaction.atomic():
            if campaign_id is not None:
                Campaign.objects.select_for_update().values_list("pk").get(pk=campaign_id)
            yield
    else:
        # An IMMEDIATE transaction locks the whole database.
        with _sqlite_turn, transaction.atomic():
            yield


def once(seat: Seat, key: str, model: type[M], write: Callable[[], M]) -> M:
    """Run `write`, unless this seat has already sent this key: then return what it made."""
    if not key:
        return write()
    if len(key) > 64 or not key.isprintable():
        raise Refusal("That request's key is not valid. Reload the page and try again.")
    key = f"{model._meta.model_name}:{key}"
    with writing(seat.campaign_id):
        for answer in Receipt.objects.filter(seat=seat, key=key).values_list("answer", flat=True):
            return model._default_manager.get(pk=answer)
        made = write()
        Receipt.objects.create(seat=seat, key=key, answer=made.pk)
        return made
