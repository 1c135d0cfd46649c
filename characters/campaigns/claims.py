"""Who is waiting to be let back into a seat."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from characters.campaigns.models import Campaign, Claim

CLAIM_LIFE = timedelta(days=1)


def waiting() -> QuerySet[Claim]:
    return Claim.objects.filter(made__gt=timezone.now() - CLAIM_LIFE).select_related("seat")


def pending_claims(campaign: Campaign) -> list[Claim]:
    return list(waiting().filter(seat__campaign=campaign))
