"""Names, for every app: tidying one that was typed, numbering them, and listing them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Container, Sequence
from itertools import count

from django.utils.text import get_text_list

# Controls, zero-width spaces and overrides of direction. Joiners stay, for the scripts and emoji
# that need them. So does NUL, for a form to refuse.
_HIDDEN = re.compile(r"[\x01-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060-\u2069\ufeff]")
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"  # Classed as letters and symbols, but drawn blank.


def _shows(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Mn", "Zs") and character not in _FILLERS


def tidy_line(text: str) -> str:
    """One line in which what looks alike compares alike. What shows nothing is empty."""
    words = (_HIDDEN.sub("", word) for word in text.split())
    line = unicodedata.normalize("NFC", " ".join(filter(None, words)))
    return line if any(map(_shows, line)) else ""


def first_free(stem: str, taken: Container[str], separator: str = "") -> str:
    """The stem itself, or else with 2, 3 and so on after it."""
    names = (f"{stem}{separator}{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)


def unnumbered(name: str) -> str:
    """What Goblin 1 and Goblin 2 have in common."""
    return re.sub(r" \d+$", "", name)


def listed(names: Sequence[str]) -> str:
    """As in "Maud, Odo and 5 × Goblin"."""
    kinds = Counter(map(unnumbered, names))
    one_of = {unnumbered(name): name for name in names}
    words = [f"{many} × {kind}" if many > 1 else one_of[kind] for kind, many in kinds.items()]
    return get_text_list([*words], "and")
