"""The names that a formula may read, whatever their case, accents and punctuation."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property

from skills.rules.catalogue import ATTRIBUTES
from skills.rules.expressions import Expression, Number
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

WORD = r"[^-\s+*/()\[\];,#@<>=≤≥!]+"
# Any other name could be taken for dice or for arithmetic, and is written after an @.
_BARE = re.compile(r"[^\W\d]+( [^\W\d]+)*")
_ATTRIBUTES = {name for key in ATTRIBUTES for name in (key, key[:3])}
Listed = tuple[tuple[str, ...], tuple[str, ...]]  # A vocabulary's names, and its counters.


def attribute_names(key: str, score: int, modifier: int) -> dict[str, int]:
    endings = {"": modifier, " mod": modifier, " modifier": modifier, " score": score}
    return {
        name + ending: value
        for ending, value in endings.items()
        for name in (key[:3].upper(), key.title())
    }


class UnknownName(Refusal):
    """The formula may be sound, and only this sheet lacks one of its names."""


class Vocabulary:
    """A value is looked up only if a formula reads it, so a mapping may work its values out."""

    def __init__(
        self, names: Mapping[str, int] | None = None, counters: Mapping[str, int] | None = None
    ) -> None:
        self._names, self._counters = names or {}, counters or {}

    @classmethod
    def of_all(cls, each: Sequence[Vocabulary]) -> Vocabulary:
        """Every name that any of them has, spelt as the first to have it spells it."""
        return cls(
            {name: value for one in each for name, value in one._names.items()},
            {name: value for one in each for name, value in one._counters.items()},
        )

    def __getitem__(self, name: str) -> int:
        return (self._names if name in self._names else self._counters)[name]

    @cached_property
    def listed(self) -> Listed:
        return tuple(self._names), tuple(self._counters)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Of two names that are typed alike, the earlier is meant."""
        return {name_key(name): name for name in reversed([*self._names, *self._counters])}

    def find(self, words: str) -> Number | None:
        name = self._spellings.get(name_key(words))
        if name is None:
            return None
        written = name if _BARE.fullmatch(name) else "@" + "_".join(words.split())
        return Number(self[name], name, written)

    def could_be_a_bonus(self, words: str) -> bool:
        """After dice, a counter's name says what is rolled for, as in 3d6 silver."""
        return self._spellings.get(name_key(words)) in self._names

    def as_target(self, target: Expression) -> Expression:
        """Alone as a target, an attribute is its score."""
        is_attribute = isinstance(target, Number) and name_key(target.name) in _ATTRIBUTES
        return (is_attribute and self.find(f"{target} score")) or target

    def unknown(self, words: str) -> UnknownName:
        if not self._spellings:
            return UnknownName(
                f"“{words}” is not dice notation, and there is no sheet here to read it from. "
                "A label goes last, as in d20 + 2 Stealth."
            )
        keys = get_close_matches(name_key(words), self._spellings)
        keys = [key for key in keys if key == keys[0] or not key.startswith(keys[0])]
        nearest = " or ".join(self._spellings[key] for key in keys)
        advice = f"Did you mean {nearest}?" if keys else "Name an attribute, level or a counter."
        return UnknownName(f"The sheet has no number called “{words}”. {advice}")
