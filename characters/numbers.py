"""Whole numbers as people type them, in any country and on any keyboard."""

import re
from typing import NamedTuple

from skills.rules.refusal import Refusal

_LONGEST = 100
# Each mark, with what phones, word processors and other scripts write in its place.
_LOOKALIKES = {
    "-": "−‐‑‒–—－",
    "+": "＋",
    "=": "＝",
    ",": "，٬",
    ".": "．",
    "'": "’‘ʼ′´＇_",
    "": "\u200b\u200e\u200f\u061c\ufeff",
}
_PLAIN = str.maketrans({other: mark for mark, others in _LOOKALIKES.items() for other in others})
_NUMBER = re.compile(
    r"""
    (?P<digits>
        \d+
        | (?!0) \d{1,3} (?P<mark>[,.' ]) \d{3} (?:(?P=mark) \d{3})*  # 1,250,000
        | (?!0) \d{1,2} (?:,\d\d)+ ,\d{3}                            # 12,50,000
    )
    (?: (?!(?P=mark)) [.,] 0{0,2} )?  # A spreadsheet's 12.00 is still whole.
    """,
    re.VERBOSE,
)


class Amount(NamedTuple):
    """What was typed into a running total: the new total, or a change to the old one."""

    number: int
    is_change: bool = False


def read_number(typed: str) -> int:
    """One number, whose sign is part of it, as a modifier's is."""
    text = _plain(typed)
    number = _unsigned(text[1:] if text.startswith(("+", "-")) else text, typed)
    return -number if text.startswith("-") else number


def read_amount(typed: str) -> Amount:
    """A leading sign makes a change, unless "=" stands before it. Either may be a sum."""
    text = _plain(typed)
    terms = re.split(r"(?<=.)(?=[+-])", text.removeprefix("=").strip())
    if any(term.strip() in ("", "+", "-") for term in terms):
        raise Refusal(f"“{typed.strip()}” lacks a number.")
    return Amount(sum(map(read_number, terms)), is_change=text.startswith(("+", "-")))


def write_total(total: int) -> str:
    """A total that reads back as itself. A bare -35, amended to -36, would take away 36."""
    return f"={total}" if total < 0 else str(total)


def _plain(typed: str) -> str:
    if len(typed) > _LONGEST:
        raise Refusal("That is too long for a number.")
    return " ".join(typed.translate(_PLAIN).split())


def _unsigned(text: str, typed: str) -> int:
    if match := _NUMBER.fullmatch(text.strip()):
        return int(re.sub(r"\D", "", match["digits"]))
    if re.fullmatch(r"[\d,.' ]*\d[\d,.' ]*", text):
        raise Refusal(f"“{text.strip()}” is a fraction, or its thousands are not in threes.")
    raise Refusal(f"“{typed.strip()}” is not a number.")
