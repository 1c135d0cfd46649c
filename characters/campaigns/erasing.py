"""Erasing a campaign a model at a time. All at once, Django would load its whole history."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, models

from characters.campaigns.models import Campaign
from characters.campaigns.writes import writing


def contents(campaign: Campaign) -> list[models.QuerySet[Any]]:
    """The campaign and all that cascades from it: one query a model, each after its parent's."""
    found: list[models.QuerySet[Any]] = [Campaign.objects.filter(pk=campaign.pk)]
    for parents in found:
        for link in parents.model._meta.get_fields(include_hidden=True):
            if isinstance(link, models.ManyToOneRel) and link.on_delete is models.CASCADE:
                child = link.field.model
                if all(rows.model is not child for rows in found):
                    found.append(child._base_manager.filter(**{f"{link.field.name}__in": parents}))
    return found


@contextmanager
def erasing(campaign: Campaign) -> Iterator[None]:
    """Enter this outside any transaction, or SQLite ignores the first half of it.

    For each row that goes, SQLite would search every table that could refer to it, and few of
    those columns are indexed. Nothing refers to a campaign's rows from outside the campaign.
    """
    with connection.constraint_checks_disabled(), writing(campaign.pk):
        yield


def erase(campaign: Campaign) -> None:
    """Call inside `erasing`."""
    for rows in reversed(contents(campaign)):
        rows.only("pk").delete()
