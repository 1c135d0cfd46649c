"""What the partial indexes of rolls and entries are made of."""

from django.db import models
from django.db.models import Q


def has(field: str) -> Q:
    return Q(**{f"{field}__isnull": False})


def in_order(name: str, *by: str, only: Q | None = None) -> models.Index:
    return models.Index(name=name, fields=["campaign", *by, "number"], condition=only)
