"""An award's facts in words."""

from collections.abc import Mapping
from typing import Any

from django.utils.text import get_text_list


def award_in_words(facts: Mapping[str, Any]) -> str:
    """`who` is in words already."""
    amounts = get_text_list([f"{amount:,} {name}" for _, name, amount in facts["amounts"]], "and")
    to_several = ", split between" if facts["split"] else " each to"
    words = f"{amounts}{' to' if len(facts['sheets']) == 1 else to_several} {facts['who']}"
    return f"{words} ({facts['why']})" if "why" in facts else words
