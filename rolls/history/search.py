"""Search the history for words.

Only what a seat sees decides a match. The database just narrows the field first, by conditions
that may let too much through but never too little, so a secret cannot change the answer.
"""

import json
import re
from collections.abc import Iterable, Sequence

from django.db.models import Q

from rolls.visibility.history import SEAT_NAME
from rolls.visibility.rolls import UNNAMED

_OF_A_ROLL = (
    "seat__name",
    "character_name",
    "title",
    "void_reason",
    "effects",
    "stored_aim__name",
    "stored_aim__secret_name",
    "stored_check__formula",
)
_OF_AN_ENTRY = ("seat__name", "character__name")


def holds(shown: Iterable[str], words: Sequence[str]) -> bool:
    text = "\n".join(shown).lower()
    return all(word.lower() in text for word in words)


def _in_any(columns: Iterable[str], word: str) -> Q:
    # SQLite's LIKE ignores case only in ASCII.
    lookup, value = ("icontains", word) if word.isascii() else ("iregex", re.escape(word))
    return Q(*((f"{column}__{lookup}", value) for column in columns), _connector=Q.OR)


def likely_rolls(word: str) -> Q:
    likely = _in_any(_OF_A_ROLL, word)
    return likely | Q(unnamed=True) if holds([UNNAMED], [word]) else likely


def likely_entries(word: str) -> Q:
    as_stored = json.dumps(word, ensure_ascii=False)[1:-1]
    likely = _in_any(["text"], as_stored) | _in_any(_OF_AN_ENTRY, word)
    likely |= Q(text__contains=SEAT_NAME)
    return likely | Q(roll__unnamed=True) if holds([UNNAMED], [word]) else likely
