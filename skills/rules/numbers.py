"""Short lists of named numbers, as in "AC +4, Load +1"."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from skills.rules.builds import name_of
from skills.rules.catalogue import Numbers, Row
from skills.rules.checks import signed
from skills.rules.names import name_key
from skills.rules.refusal import Refusal

_NUMBER = r"[-+−–]?\s*\d{1,4}"
_ENTRY = re.compile(
    rf"(?P<name>.*?[^-+−–\s:=])(?:[\s:=]+|(?=[-+−–]))(?P<number>{_NUMBER})"
    rf"|(?P<first>{_NUMBER})\s+(?:to\s+)?(?P<last>.+)"
)


def find_row(rows: Mapping[str, Row], typed: str) -> Row:
    """By key or by name, in any case."""
    spellings = {name_key(text): row for row in rows.values() for text in (row.key, row.name)}
    if row := rows.get(typed) or spellings.get(name_key(typed)):
        return row
    near = dict.fromkeys(
        spellings[key].name for key in get_close_matches(name_key(typed), spellings)
    )
    advice = f" Did you mean {' or '.join(near)}?" if near else ""
    raise Refusal(f"These rules have nothing called “{typed[:80]}” to give a number to.{advice}")


def read_numbers(text: str, rows: Mapping[str, Row]) -> Numbers:
    numbers: dict[str, int] = {}
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        if len(entry) > 100 or not (match := _ENTRY.fullmatch(entry)):
            raise Refusal(f"“{entry[:80]}” needs a name and then a whole number, as in “Climb +1”.")
        row = find_row(rows, match["name"] or match["last"])
        if row.key in numbers:
            raise Refusal(f"{row.name} is given twice.")
        number = re.sub(r"\s", "", match["number"] or match["first"])
        numbers[row.key] = int(re.sub("[−–]", "-", number))
    return tuple(numbers.items())


def write_numbers(numbers: Numbers, rows: Mapping[str, Row], *, signs: bool = True) -> str:
    return ", ".join(f"{name_of(rows, key)} {signed(n) if signs else n}" for key, n in numbers)
