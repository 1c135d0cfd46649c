"""How rules data names its own rows. A name may be typed, and the row's key is what is stored."""

from contextlib import suppress
from functools import cached_property

from skills.rules.builds import offered
from skills.rules.catalogue import ATTRIBUTES, Catalogue, Row
from skills.rules.expressions import Number
from skills.rules.names import name_key
from skills.rules.notation import MOST_CHARACTERS, parse, recall
from skills.rules.numbers import spellings
from skills.rules.refusal import Refusal
from skills.rules.stats import GEAR_LINES
from skills.rules.totals import Formula
from skills.rules.vocabulary import UnknownName, Vocabulary, attribute_names

# Only the names matter here. A number that can be 0 is 0, so that dividing by it is refused.
BUILT_IN = {"Level": 1, GEAR_LINES: 0} | {
    name: value for key in ATTRIBUTES for name, value in attribute_names(key, 1, 0).items()
}


def is_readable(key: str) -> bool:
    """Whether a formula would take this key, as it stands, for a name."""
    try:
        formula = parse(f"d6 + {key}", {key: 1})
    except Refusal:
        return False
    return [term.label for term in formula.values] == [key] and not formula.label


class RulesVocabulary(Vocabulary):
    """What a ruleset's formulas may name. It writes each row by its name, or else by its key."""

    def __init__(self, catalogue: Catalogue, *, by_key: bool = False) -> None:
        self._by_key = by_key
        self._rows: dict[str, Row] = {
            row.key: row for row in (*offered(catalogue.stats), *offered(catalogue.counters))
        }
        names = (text for row in self._rows.values() for text in (row.name, row.key))
        super().__init__(numbers := BUILT_IN | dict.fromkeys(names, 0))
        self._as_typed = Vocabulary(numbers)

    @cached_property
    def _rows_by_spelling(self) -> dict[str, Row]:
        return spellings(self._rows)

    def row(self, name: str) -> Row | None:
        return self._rows_by_spelling.get(name_key(name))

    def find(self, words: str) -> Number | None:
        if row := self.row(words):
            words = row.key if self._by_key else row.name
        return super().find(words)

    def unknown(self, words: str) -> UnknownName:
        reason = str(super().unknown(words))
        return UnknownName(reason.replace("The sheet has no number", "There is no number in play"))

    def read(self, text: str) -> Formula:
        return parse(text, self, allow_flat=True)

    def stored(self, text: str) -> str:
        """The text as typed, unless a renaming would break it or `recall` read it otherwise."""
        if self._keeps_its_meaning(text):
            return text
        if len(spelt := str(self.read(text))) > MOST_CHARACTERS:
            raise Refusal(f"Spelt out, that is over {MOST_CHARACTERS} characters. Shorten it.")
        return spelt

    def _keeps_its_meaning(self, text: str) -> bool:
        typed = parse(text, self._as_typed, allow_flat=True)
        named = ((term.label, self.row(term.label)) for term in typed.values)
        if any(name_key(name) != name_key(row.key) for name, row in named if row):
            return False
        with suppress(Refusal):
            return recall(text, self._as_typed).totals == typed.totals
        return False
