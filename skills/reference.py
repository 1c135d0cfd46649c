"""A ruleset's reference page. Its odds come from the resolver, so they match the rolls."""

from itertools import groupby
from typing import Any

from skills.catalogues import catalogue_of
from skills.models import Ruleset
from skills.reference_lists import Lists
from skills.rules.builds import name_of, offered
from skills.rules.catalogue import Catalogue, Effect, RetryLimit
from skills.rules.checks import signed
from skills.systems import BY_KEY


def _bands(catalogue: Catalogue) -> list[tuple[str, str]]:
    bands = []
    for modifier, run in groupby(catalogue.modifiers, key=catalogue.modifier):
        lowest, *higher = run
        bands.append((f"{lowest}–{higher[-1]}" if higher else str(lowest), signed(modifier)))
    return bands


def reference_context(ruleset: Ruleset) -> dict[str, Any]:
    """The context of `skills/_reference.html`."""
    catalogue = catalogue_of(ruleset)
    skills, pools = offered(catalogue.skills), offered(catalogue.pools)
    return {
        "ruleset": ruleset,
        "catalogue": catalogue,
        "rules_template": f"systems/{catalogue.system}/_rules.html",
        "bands": _bands(catalogue),
        "pools": pools,
        "lists": Lists(catalogue),
        "last_pool": pools[-1].name,
        "observer_skill": name_of(catalogue.skills, catalogue.observer_skill),
        "skills": [
            {
                "row": skill,
                "opposed_by": name_of(catalogue.skills, skill.opposed_by),
                "quick_modifiers": [f"{label} {signed(by)}" for label, by in skill.quick_modifiers],
            }
            for skill in skills
        ],
        "with_effect": {
            effect.value: [skill for skill in skills if skill.effect == effect] for effect in Effect
        },
        "with_limit": {
            limit.value: [skill for skill in skills if skill.retry_limit == limit]
            for limit in RetryLimit
        },
        **BY_KEY[catalogue.system].tables(catalogue),
    }
