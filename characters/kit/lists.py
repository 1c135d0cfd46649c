"""A list of things as people type or paste it: "Lantern, Oil x3, 20 arrows", or one to a line."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from config.names import tidy_line
from skills.rules.refusal import Refusal

LONGEST_LIST = 4000
LONGEST_NAME = 80

_COUNT = r"(?P<count>\d{1,3}(?:[,.]\d{3}){1,2}|\d{1,9})"
# A number before one of these says how big a thing is, and not how many there are.
_MEASURE = (
    r"\d[\d.,/]*[ -]?(?:['’′\"”″]|(?:ft|feet|foot|in|inch|inches|yd|yards?|c?m|met(?:er|re)s?|lbs?"
    r"|pounds?|oz|k?g|pints?|gallons?|lit(?:er|re)s?|hours?|days?|weeks?|handed|[cgs]p)\b)"
)
_WAYS_TO_COUNT = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+?),? ?[(\[] ?[x×]? ?{_COUNT} ?[x×]? ?[)\]]",
        rf"(?P<name>.+?)(?:,? [x*]| ?×|:|(?<!\d),|, ) ?{_COUNT}",
        rf"(?P<name>.+?),? {_COUNT}[x×]",
        rf"{_COUNT} ?(?:[x*] |× ?)(?P<name>\D.*)",
        rf"(?!{_MEASURE}){_COUNT} (?P<name>(?![x×] ?\d).+)",
    )
]
_BULLET = re.compile(r"^(?:(?:[-–—*+]|\d{1,3}[.)]|\[[ x]?\]) |[•·◦▪‣☐☑] ?|[-*](?=[^\W\d]))+")
# A comma divides nothing inside brackets or a number.
_BETWEEN_COMMAS = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\]|(?<=\d),(?=\d{3}\b)|[^,，、])+")
_COINS = re.compile(r"\d ?[cgs]p\b")
_ABOUT_THE_LAST = re.compile(rf"(?:{_MEASURE}\.?(?: long)?|\d+) ?(?:\(?[x×]? ?\d+\)?)?|[x×] ?\d+")


class Listed(NamedTuple):
    name: str
    number: int | None = None  # None: the list does not say how many.


def read_list(text: str, is_known: Callable[[str], object] = lambda name: False) -> list[Listed]:
    """Lines or semicolons divide a list that has them. Otherwise commas do.

    A measure stays with what it follows, as in "Rope, 50 ft". So does the end of a known name.
    """
    if len(text) > LONGEST_LIST:
        raise Refusal(f"That list is over {LONGEST_LIST:,} characters. Add it in parts.")
    lines = list(filter(None, map(_plain, re.split(r"[;\r\n]", text))))
    pieces = _at_commas(lines[0], is_known) if len(lines) == 1 else lines
    return [read_one(_with_times(piece, is_known)) for piece in pieces]


def _with_times(piece: str, is_known: Callable[[str], object]) -> str:
    """A bare number after a known name is a count. After any other it may be part of the name."""
    name, _, number = piece.rpartition(" ")
    is_count = number.isdecimal() and is_known(name) and not is_known(piece)
    return f"{name.rstrip(',:')} ×{number}" if is_count else piece


def read_one(text: str) -> Listed:
    listed = _counted(tidy_line(text))
    if not listed.name or "\0" in listed.name:
        raise Refusal("Type a name.")
    if len(listed.name) > LONGEST_NAME:
        raise Refusal(
            f"“{listed.name[:30]}…” is over {LONGEST_NAME} characters. "
            "Shorten it, or add it by itself if it is a list."
        )
    return listed


def _plain(line: str) -> str:
    """A spreadsheet's row comes with a tab before its count."""
    line = re.sub(r"(?<=\S) *\t(?=\d+$)", " ×", line.strip())
    return _BULLET.sub("", f"{tidy_line(line)} ").strip(" ,")


def _counted(text: str) -> Listed:
    for way in _WAYS_TO_COUNT:
        if (match := way.fullmatch(text)) and (name := tidy_line(match["name"])):
            return Listed(name, int(re.sub(r"\D", "", match["count"])))
    return Listed(text)


def _is_about(last: str, piece: str, is_known: Callable[[str], object]) -> bool:
    """Coins give the worth of a ruby. After a sword, or 20 arrows, they are coins."""
    listed = _counted(last)
    is_purse = _COINS.search(piece) and (listed.number is not None or is_known(listed.name))
    return bool(_ABOUT_THE_LAST.fullmatch(piece) and not is_purse)


def _at_commas(line: str, is_known: Callable[[str], object]) -> Iterator[str]:
    held = ""
    for piece in filter(None, map(tidy_line, _BETWEEN_COMMAS.findall(line))):
        joined = f"{held}, {piece}"
        if not held:
            held = piece
        elif _is_about(held, piece.lower(), is_known) or is_known(_counted(joined).name):
            held = joined
        else:
            yield held
            held = piece.removeprefix("and ")
    if held:
        yield held
