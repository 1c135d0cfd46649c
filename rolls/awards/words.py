"""An award's facts in words."""

from collections.abc import Mapping
from typing import Any

from django.utils.text import get_text_list


def award_in_words(facts: Mapping[str, Any]) -> str:
    """`who` is in words already."""
    amounts = get_text_list([f"{amount:,} {name}" for _, name, amount in facts["amounts"]], "and")
    if len(facts["sheets"]) == 1:
        return f"{amounts} to {facts['who']}"
    return f"{amounts}{', split between' if facts['split'] else ' each to'} {facts['who']}"
