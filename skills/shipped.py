"""The rulesets that come with Boxcars: one for each rule system, under that system's key."""

from skills.documents import read_ruleset, shipped_document
from skills.models import Ruleset
from skills.rules.resolver import SYSTEMS


def load_shipped_rulesets() -> None:
    """Create any that is missing. One that exists is left exactly as it has been edited."""
    present = set(Ruleset.objects.values_list("key", flat=True))
    for key in SYSTEMS:
        if key not in present:
            read_ruleset(shipped_document(key))
