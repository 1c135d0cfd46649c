"""Every write to rules data renews its ruleset's revision, which cached catalogues are keyed on.

A revision is random rather than counted, so one that was rolled back is never issued again.
"""

from collections.abc import Iterable
from functools import reduce
from typing import Any, ClassVar
from uuid import UUID, uuid4

from django.apps import apps
from django.db import models, transaction


def _renew(rulesets: Iterable[int]) -> UUID:
    revision = uuid4()
    every = apps.get_model("skills", "Ruleset")._base_manager
    every.filter(pk__in=rulesets).update(revision=revision)
    return revision


class RulesQuerySet[D: RulesData](models.QuerySet[D]):
    """Covers the writes that skip `save` and `delete`, many-to-many changes among them."""

    def _renew_rulesets(self) -> None:
        _renew(set(self.values_list("__".join((*self.model.to_ruleset, "pk")), flat=True)))

    def update(self, **values: Any) -> int:
        with transaction.atomic():
            self._renew_rulesets()
            return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            self._renew_rulesets()
            return super().delete()

    # As on Django's own: without it, `objects.delete()` would empty the table.
    delete.queryset_only = True  # type: ignore[attr-defined]

    def bulk_create(self, objs: Iterable[D], *args: Any, **kwargs: Any) -> list[D]:
        with transaction.atomic():
            made = super().bulk_create(objs, *args, **kwargs)
            _renew({row._ruleset().pk for row in made})
            return made

    def bulk_save(self, rows: Iterable[D], fields: Iterable[str]) -> None:
        """Insert the new rows and update the others, without `bulk_update`'s CASE per value."""
        self.bulk_create(rows, update_conflicts=True, unique_fields=["pk"], update_fields=[*fields])


class RulesData(models.Model):
    to_ruleset: ClassVar[tuple[str, ...]] = ("ruleset",)  # The relations that lead there.

    objects = RulesQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            super().save(*args, **kwargs)
            self._renew_ruleset()

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            self._renew_ruleset()
            return super().delete(*args, **kwargs)

    def _ruleset(self) -> Any:
        return reduce(getattr, self.to_ruleset, self)

    def _renew_ruleset(self) -> None:
        ruleset = self._ruleset()
        ruleset.revision = _renew([ruleset.pk])
