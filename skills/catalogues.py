"""A ruleset's rows as the plain values that the rules work on, read once per revision."""

from uuid import UUID

from skills.documents import write_ruleset
from skills.models import Ruleset
from skills.rules.catalogue import Catalogue
from skills.values import catalogue_from

_latest: dict[int, tuple[UUID, Catalogue]] = {}


def catalogue_of(ruleset: Ruleset) -> Catalogue:
    """At least as new as `ruleset` itself. Makes no query when that revision has been read."""
    if catalogue := _cached(ruleset):
        return catalogue
    while True:
        current = Ruleset.objects.select_related("observer_skill").get(pk=ruleset.pk)
        if catalogue := _cached(current):
            return catalogue
        document = write_ruleset(current)
        # An edit that landed between those queries could leave a link to a row that was not read.
        if Ruleset.objects.filter(pk=current.pk, revision=current.revision).exists():
            catalogue = catalogue_from(document)
            _latest[current.pk] = (current.revision, catalogue)
            return catalogue


def _cached(ruleset: Ruleset) -> Catalogue | None:
    revision, catalogue = _latest.get(ruleset.pk, (None, None))
    return catalogue if revision == ruleset.revision else None
