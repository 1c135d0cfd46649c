"""The rulesets that come with Boxcars: one under each system's key, and any other data file."""

from importlib.resources import files

from django.db import transaction

from skills.documents import read_ruleset, shipped_document
from skills.models import Ruleset
from skills.rules.resolver import SYSTEMS

_FILES = sorted(file.name for file in (files("skills") / "data").iterdir())
SHIPPED = tuple(
    dict.fromkeys([*SYSTEMS, *(name[:-5] for name in _FILES if name.endswith(".json"))])
)


def load_shipped_rulesets() -> None:
    """Create any that is missing. One that exists is left exactly as it has been edited."""
    present = set(Ruleset.objects.values_list("shipped_as", flat=True))
    for key in SHIPPED:
        if key not in present:
            with transaction.atomic():
                ruleset = read_ruleset(shipped_document(key))
                ruleset.shipped_as = key
                ruleset.save()
