"""Constraints that the database enforces and that a form can explain."""

from collections.abc import Iterable

from django.db.models import CheckConstraint, Q


def rule(name: str, condition: Q, reason: str) -> CheckConstraint:
    return CheckConstraint(name=name, condition=condition, violation_error_message=reason)


def within(model: str, field: str, least: int, most: int) -> CheckConstraint:
    return rule(
        f"{model}_{field}_in_range",
        Q(**{f"{field}__range": (least, most)}),
        f"{field.replace('_', ' ').capitalize()} must be from {least} to {most}.",
    )


def one_of(model: str, field: str, values: Iterable[str]) -> CheckConstraint:
    return rule(
        f"{model}_{field}_is_known",
        Q(**{f"{field}__in": [str(value) for value in values]}),
        f"Choose the {field.replace('_', ' ')} from the list.",
    )
