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


def spellings(rows: Mapping[str, Row]) -> dict[str, Row]:
    """Rows by the `name_key` of each key and name. One in play comes before a retired one."""
    in_play_last = sorted(rows.values(), key=lambda row: not row.retired)
    return {name_key(text): row for row in in_play_last for text in (row.key, row.name)}


def find_row(rows: Mapping[str, Row], typed: str) -> Row:
    """By key or by name, in any case."""
    if typed in rows:
        return rows[typed]
    spelt = spellings(rows)
    if row := spelt.get(name_key(typed)):
        return row
    near = dict.fromkeys(spelt[key].name for key in get_close_matches(name_key(typed), spelt))
    advice = f" Did you mean {' or '.join(near)}?" if near else ""
    raise Refusal(f"These rules have nothing called “{typed[:80]}” to give a number to.{advice}")


def split_numbers(text: str) -> Numbers:
    """Each number with its name as it was typed."""
    numbers = []
    for entry in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        if len(entry) > 100 or not (match := _ENTRY.fullmatch(entry)):
            raise Refusal(f"“{entry[:80]}” needs a name and then a whole number, as in “Climb +1”.")
        number = re.sub(r"\s", "", match["number"] or match["first"])
        numbers.append((match["name"] or match["last"], int(re.sub("[−–]", "-", number))))
    return tuple(numbers)


def by_key(numbers: Numbers, rows: Mapping[str, Row]) -> Numbers:
    keyed: dict[str, int] = {}
    for name, number in numbers:
        row = find_row(rows, name)
        if row.key in keyed:
            raise Refusal(f"{row.name} is given twice.")
        keyed[row.key] = number
    return tuple(keyed.items())


def read_numbers(text: str, rows: Mapping[str, Row]) -> Numbers:
    return by_key(split_numbers(text), rows)


def write_numbers(numbers: Numbers, rows: Mapping[str, Row], *, signs: bool = True) -> str:
    return ", ".join(f"{name_of(rows, key)} {signed(n) if signs else n}" for key, n in numbers)
