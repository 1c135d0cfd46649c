"""Who may open which ruleset. A Django permission covers them all; an editor has only their own."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Model, QuerySet
from django.http import HttpRequest

from skills.models import Ruleset
from skills.systems import BY_KEY, unread


def _has_permission(request: HttpRequest, model: type[Model], action: str) -> bool:
    return request.user.has_perm(f"skills.{action}_{model._meta.model_name}")


def rulesets_for(request: HttpRequest, model: type[Model], *actions: str) -> QuerySet[Ruleset]:
    """Those whose system uses the model, and in which the visitor may do one of the actions."""
    systems = [key for key in BY_KEY if model._meta.default_related_name not in unread(key)]
    rulesets = Ruleset.objects.filter(system__in=systems)
    if any(_has_permission(request, model, action) for action in actions):
        return rulesets
    return rulesets.filter(editors=request.user.pk or 0)


def may(request: HttpRequest, model: type[Model], action: str, ruleset: Ruleset | None) -> bool:
    """With no ruleset, whether there is any in which they may."""
    if _has_permission(request, model, action):
        return True
    rulesets = rulesets_for(request, model, action)
    return (rulesets.filter(pk=ruleset.pk) if ruleset else rulesets).exists()


def admit_editors(people: Iterable[Any]) -> None:
    """Open the admin site to those who now have something to do there, and close it to the rest."""
    for person in people:
        has_work = person.edited_rulesets.exists() or bool(person.get_all_permissions())
        if person.is_staff != has_work and not person.is_superuser:
            person.is_staff = has_work
            person.save(update_fields=["is_staff"])
