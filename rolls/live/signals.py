"""Tell open pages at once of the changes that leave no entry in the history.

These listen to the rows and not to the views, so that every way of signing out is heard: the
button, a link for someone else, a new password, and the host shutting an account.
"""

from functools import partial
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from characters.campaigns.models import Claim, Departure, Seat
from config.accounts.models import User
from rolls.live.hub import hub


@receiver(post_delete, sender=Session)
def session_ended(instance: Session, **signal: Any) -> None:
    if user_id := instance.get_decoded().get(SESSION_KEY):
        _recheck_tables_of(int(user_id))


@receiver(post_save, sender=User)
def account_changed(instance: User, created: bool, **signal: Any) -> None:
    if not created:
        _recheck_tables_of(instance.pk)


@receiver(post_save, sender=Claim)
@receiver(post_save, sender=Departure)
def seat_claimed_or_lost(instance: Claim | Departure, **signal: Any) -> None:
    _recheck(instance.seat.campaign_id)


def _recheck_tables_of(user_id: int) -> None:
    for campaign_id in Seat.objects.of(user_id).values_list("campaign", flat=True):
        _recheck(campaign_id)


def _recheck(campaign_id: int) -> None:
    transaction.on_commit(partial(hub.recheck, campaign_id))
