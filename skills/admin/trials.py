"""A change is tried, and taken back if it leaves the ruleset's rows at odds with one another."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from skills.documents import faults_in, settle
from skills.models import Ruleset


@contextmanager
def consistent(rulesets: Iterable[Ruleset]) -> Iterator[None]:
    """Raises `Faults`. An older fault is excused, or two of them could never be mended in turn."""
    with transaction.atomic():
        # Two edits that are each sound alone could make a circle together.
        locked = Ruleset.objects.select_for_update().filter(pk__in={each.pk for each in rulesets})
        before = {ruleset: faults_in(ruleset) for ruleset in locked}
        yield
        for ruleset, excused in before.items():
            settle(ruleset, excused)
