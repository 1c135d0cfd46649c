"""Formulas as players type them. All of one is understood, or it is refused."""

import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from skills.rules.hints import Ambiguous
from skills.rules.reader import Reader
from skills.rules.refusal import Refusal
from skills.rules.terms import Rewritten
from skills.rules.totals import Formula, spell
from skills.rules.vocabulary import Listed, Vocabulary

MOST_CHARACTERS = 200
MOST_DICE = 1000
# Leaves room in a 32-bit integer for a Sneak Attack's multiplier.
LARGEST_TOTAL = 100_000_000

Names = Mapping[str, int] | Vocabulary | None

_JOINERS = "\u200c\u200d"  # Emoji and Persian are spelt with these.


def parse(text: str, names: Names = None, *, allow_flat: bool = False) -> Formula:
    """Read what someone has typed, or refuse it with a hint or a choice of readings.

    `names` are the numbers of a sheet. `allow_flat` admits a formula that has no dice.
    """
    vocabulary = _vocabulary(names)
    try:
        return _parse(text, vocabulary, allow_flat)
    except Ambiguous as doubt:
        readings, faults = [], []
        for reading in doubt.readings:
            try:
                # A reading with a second doubt in it is asked about in its turn.
                with suppress(Ambiguous):
                    _parse(reading.text, vocabulary, allow_flat)
                readings.append(reading)
            except Refusal as fault:
                faults.append(fault)
        raise (Ambiguous(doubt.question, readings) if readings else faults[0]) from None


def recall(text: str, names: Names = None) -> Formula:
    """Read a formula that was stored, in this version or an earlier one.

    Version 0.1.0 kept some formulas as they were typed, and there d66 is a die of 66 sides and
    x always multiplies. Nothing stored since then holds either spelling.
    """
    vocabulary = _vocabulary(names)
    # Every sheet at a table reads the same few formulas, mostly with the same few values.
    try:
        read = _recall_with(text, vocabulary.listed, ()).values
    except Refusal:
        return _recall(text, vocabulary)  # It may be sound with the real values.
    return _recall_with(
        text, vocabulary.listed, tuple((name, vocabulary[name]) for name, _ in read)
    )


@lru_cache(maxsize=4096)
def _recall_with(text: str, listed: Listed, values: tuple[tuple[str, int], ...]) -> Formula:
    """Any other name stands for 1."""
    known = dict(values)
    names, counters = ({name: known.get(name, 1) for name in part} for part in listed)
    return _recall(text, Vocabulary(names, counters))


def _recall(text: str, vocabulary: Vocabulary) -> Formula:
    # A request keeps the label too, beside a formula that may have grown in being spelt out.
    text = _one_line(text, 3 * MOST_CHARACTERS)
    return _fitted(_read(text, vocabulary, stored=True), text)


def _vocabulary(names: Names) -> Vocabulary:
    return names if isinstance(names, Vocabulary) else Vocabulary(names)


def _parse(text: str, vocabulary: Vocabulary, allow_flat: bool) -> Formula:
    text = _one_line(text, MOST_CHARACTERS)
    formula = _read(text, vocabulary, stored=False)
    formula = _fitted(formula if allow_flat else formula.with_dice(), text)
    # Spelling out a shorthand can add a bracket too many, and what is stored must be readable.
    recall(formula.text, dict(formula.values))
    return formula


def _one_line(text: str, longest: int) -> str:
    text = text.strip(" \t\r\n")
    if len(text) > longest:
        raise Refusal(f"A formula can be {MOST_CHARACTERS} characters at most. Shorten it.")
    for character in text:
        kind = unicodedata.category(character)
        if kind in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in _JOINERS:
            raise Refusal("That holds a line break or a hidden character. Type it on one line.")
    return text


def _read(text: str, vocabulary: Vocabulary, *, stored: bool) -> Formula:
    try:
        totals, label = Reader(text, vocabulary, stored=stored).whole()
    except Rewritten as rewritten:
        return _read(rewritten.text, vocabulary, stored=stored)
    formula = Formula(spell(totals), label, totals)
    if sum(dice.count for dice in formula.dice) > MOST_DICE:
        raise Refusal(f"One roll can have {MOST_DICE:,} dice at most. Roll fewer.")
    sides = (side for total in totals for side in (total.expression, total.target) if side)
    if any(abs(end) > LARGEST_TOTAL for side in sides for end in side.span):
        raise Refusal(f"That could total more than {LARGEST_TOTAL:,}. Use smaller numbers.")
    return formula


def _fitted(formula: Formula, typed: str) -> Formula:
    """Spelling a formula out must not push it past the limit, or it could not be read back."""
    if len(formula.text) <= MOST_CHARACTERS:
        return formula
    source = Reader(typed, Vocabulary(), stored=True).source
    squeezed = "".join(source.partition("#")[0].lower().split()).replace("x", "*")
    with suppress(Refusal):
        again = _read(squeezed, Vocabulary(dict(formula.values)), stored=True)
        if again.totals == formula.totals and len(squeezed) <= MOST_CHARACTERS:
            return replace(formula, text=squeezed)
    raise Refusal(f"Spelt out, that is over {MOST_CHARACTERS} characters. Shorten it.")
