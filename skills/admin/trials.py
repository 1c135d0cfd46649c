"""A change is tried, and taken back if it leaves the ruleset's rows at odds with one another."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction

from skills.documents import faults_in, settle
from skills.models import Ruleset


def older_faults(ruleset: Ruleset) -> list[str]:
    """A change is excused these, or two of them could never be mended in turn.

    It locks the ruleset, since two edits that are each sound alone could make a circle together.
    """
    return faults_in(Ruleset.objects.select_for_update().get(pk=ruleset.pk))


@contextmanager
def consistent(rulesets: Iterable[Ruleset]) -> Iterator[None]:
    with transaction.atomic():
        before = {each: older_faults(each) for each in sorted({*rulesets}, key=lambda r: r.pk)}
        yield
        for ruleset, excused in before.items():
            settle(ruleset, excused)
