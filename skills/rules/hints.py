"""What to tell someone whose formula cannot be read, or can be read in more than one way."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from skills.rules.refusal import Refusal

WORD_ENDS = r"(?![^\W\d])"

# What to say about the text at which reading stopped. The first match speaks.
_HINTS = (
    (r"$|[#;]", "The formula stops short. Finish it, as in 2d6 + 1."),
    (r"\)", "A bracket closes too soon. Write brackets as in (1d6 + 1) × 2."),
    (
        r"[\[\]]",
        "Square brackets go after a term, and hold a label with no # or ;, as in d6[fire].",
    ),
    (
        rf"!|e{WORD_ENDS}",
        "Exploding dice are not supported. Roll again for each die that explodes.",
    ),
    (
        rf"r[or]?{WORD_ENDS}",
        "Dice tools disagree on what r rerolls. Roll that die again by itself.",
    ),
    (
        rf"[<>=≤≥]|vs{WORD_ENDS}",
        "A total can have one target, at its end, after >= or <=, as in d20 + 3 >= 15.",
    ),
    (rf"(?:k|[kd][hl]){WORD_ENDS}", "Keep or drop once, straight after the dice, as in 4d6kh3."),
    (rf"cs{WORD_ENDS}", "To count the dice that reach a number, write 5d10cs>=8."),
    (r"(?<=\d)[.,]\d", "Use whole numbers, and put + between them."),
    (r",", "Put + between dice to add them, or ; for a total of each, as in d20 + 5; d8."),
    (rf"[-+*/]|x{WORD_ENDS}", "A sign is out of place. Put one between two parts, as in 2d6 + 1."),
    (r"[\d(]|d\s*[\d%]", "Put +, − or × between the parts, as in 1d6 + 1d8."),
    (rf"df?{WORD_ENDS}", "Say how many sides the die has, as in d20."),
)


def hint_at(source: str, place: int) -> str:
    matching = (hint for pattern, hint in _HINTS if re.compile(pattern, re.I).match(source, place))
    return next(matching, "")


class Reading(NamedTuple):
    text: str  # All that was typed, with the doubtful part spelt so that it has one meaning.
    meaning: str


class Ambiguous(Refusal):
    """Nothing is rolled until one of the readings is chosen."""

    def __init__(self, question: str, readings: Sequence[Reading]) -> None:
        self.question, self.readings = question, tuple(readings)
        choices = " or ".join(f"“{text}” ({meaning.lower()})" for text, meaning in readings)
        super().__init__(f"{question} Write {choices}.")
