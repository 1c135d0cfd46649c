"""The models' own validation, for thousands of rows at once."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models

from skills.models import Row
from skills.rules.names import name_key


class Checker:
    """Django asks the database about each constraint of each row. This asks once per value."""

    def __init__(self) -> None:
        self._verdicts: dict[tuple[Any, ...], str] = {}
        self._constraints: dict[type[models.Model], list[tuple[Any, list[str]]]] = {}

    def faults(self, row: models.Model) -> list[tuple[list[str], str]]:
        """The fields at fault, and why. Links, and clashes between rows, are not checked."""
        try:
            row.clean_fields(
                exclude=[field.name for field in row._meta.fields if field.is_relation]
            )
        except ValidationError as error:
            return [([name], " ".join(reasons)) for name, reasons in error.message_dict.items()]
        return [
            (names, reason)
            for constraint, names in self._constraints_of(type(row))
            if (reason := self._verdict(constraint, names, row))
        ]

    def _constraints_of(self, model: type[models.Model]) -> list[tuple[Any, list[str]]]:
        if model not in self._constraints:
            self._constraints[model] = [
                (constraint, names)
                for constraint in model._meta.constraints
                if isinstance(constraint, models.CheckConstraint)
                and isinstance(constraint.condition, models.Q)
                and not {"key", "id"}
                & {*(names := sorted(constraint.condition.referenced_base_fields))}
            ]
        return self._constraints[model]

    def _verdict(self, constraint: Any, names: list[str], row: models.Model) -> str:
        question = (constraint.name, *(getattr(row, name) for name in names))
        if question not in self._verdicts:
            try:
                constraint.validate(type(row), row)
                self._verdicts[question] = ""
            except ValidationError as error:
                self._verdicts[question] = " ".join(error.messages)
        return self._verdicts[question]


def repeated_names[R: Row](rows: Iterable[R]) -> Iterator[tuple[R, R]]:
    """Each pair of rows in play that players could not tell apart."""
    seen: dict[str, R] = {}
    for row in rows:
        if not row.retired and (first := seen.setdefault(name_key(row.name), row)) is not row:
            yield first, row
