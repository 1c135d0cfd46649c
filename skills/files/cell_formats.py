"""A workbook's numbers, dates and times, written as their cells' formats show them.

A workbook does not record its author's region, so months and decimal points are English.
"""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import pairwise

from django.utils import dateformat
from openpyxl.utils.datetime import WINDOWS_EPOCH

Moment = date | time | timedelta

_LONGEST = 255  # Excel's own limit on a format.
# Excel shows these two in the order of each reader's region, so they get one that suits all.
_REGIONAL = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm"}
_DECORATION = r'"[^"]*"|[\\_*].|\[[^\]]*\]'
_SECTION = re.compile(rf"(?:^|;)((?:{_DECORATION}|[^;])*)")
_OF_A_NUMBER = re.compile(
    rf"{_DECORATION}|general|@|(?:[#0]+ )?[#?]+/[#?\d]+|\.?[#0?][#0?,.]*(?:e[+-]0+)?|.", re.I
)
_OF_A_MOMENT = re.compile(rf"{_DECORATION}|am/pm|y+|m+|d+|h+|s+|.", re.I)
# Each code, as Django's date filter spells it.
_CALENDAR = {
    **{"yy": "y", "yyyy": "Y", "m": "n", "mm": "m", "mmm": "M", "mmmm": "F"},
    **{"d": "j", "dd": "d", "ddd": "D", "dddd": "l"},
    **{"h": "G", "hh": "H", "minutes": "i", "s": "s", "ss": "s", "am/pm": "A"},
}
_TWELVE_HOURS = {"h": "g", "hh": "h"}
_ELAPSED = {"h": timedelta(hours=1), "m": timedelta(minutes=1), "s": timedelta(seconds=1)}


def general(number: float) -> str:
    """A spreadsheet keeps 15 digits, which hides the error in a sum such as 0.1 + 0.2."""
    return f"{number:.15g}"


def show_number(number: float, code: str) -> str:
    sections = _sections(code)
    # A format may have a second section for negative numbers, and a third for zero.
    own = 1 if number < 0 else 2 if number == 0 else 0
    has_own = own < len(sections)
    tokens = _OF_A_NUMBER.findall(sections[own if has_own else 0])
    size = Decimal(general(abs(number))) * (100 if "%" in tokens else 1)
    places = [token for token in tokens if re.match(r"general|@|\.?[#0?]", token, re.I)]
    if len(places) > 1 or re.search(r"\[[<>=]", code):
        return general(number)  # A mask, such as a telephone number's, or a condition.
    text = "".join(_digits(size, token) if token in places else _literal(token) for token in tokens)
    return f"{'' if has_own or number >= 0 else '-'}{text.strip()}"


def show_moment(moment: Moment, code: str) -> str:
    if isinstance(moment, timedelta):
        at = WINDOWS_EPOCH + moment
    elif isinstance(moment, time):
        at = datetime.combine(WINDOWS_EPOCH, moment)
    else:
        at = moment if isinstance(moment, datetime) else datetime.combine(moment, time())
    tokens = _OF_A_MOMENT.findall(_sections(_REGIONAL.get(code, code))[0])
    calendar = _CALENDAR | (_TWELVE_HOURS if "am/pm" in code.lower() else {})

    def show(token: str, unit: str) -> str:
        if re.fullmatch(r"\[(h+|m+|s+)\]", unit):
            return str((at - WINDOWS_EPOCH) // _ELAPSED[unit[1]]).zfill(len(unit) - 2)
        return dateformat.format(at, calendar[unit]) if unit in calendar else _literal(token)

    return "".join(map(show, tokens, _units(tokens), strict=False)).strip()


def _units(tokens: list[str]) -> list[str]:
    """An "m" means minutes after hours or before seconds, and otherwise the month."""
    units = [token.lower() for token in tokens]
    timed = [i for i, unit in enumerate(units) if re.match(r"\[?[ymdhs]", unit)]
    for first, second in pairwise(timed):
        if units[first].lstrip("[").startswith("h") and units[second] in ("m", "mm"):
            units[second] = "minutes"
        elif units[first] in ("m", "mm") and units[second].startswith("s"):
            units[first] = "minutes"
    return units


def _sections(code: str) -> list[str]:
    return _SECTION.findall(code if len(code) <= _LONGEST else "General")


def _literal(token: str) -> str:
    """Colours, regions and padding show no text. A currency, as in [$€-407], does."""
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return "" if token[0] in "[_*" else token.strip('"') if token[0] == '"' else token[-1]


def _digits(size: Decimal, places: str) -> str:
    if places.lower() in ("general", "@"):
        return general(float(size))
    if "/" in places:
        return _fraction(size, places)
    places, _, exponent = places.lower().partition("e")
    whole, _, part = places.rstrip(",").partition(".")
    if exponent:
        return f"{float(size):.{len(part)}E}"
    size /= 1000 ** (len(places) - len(places.rstrip(",")))  # Each last comma means thousands.
    size = size.quantize(Decimal(10) ** -len(part), context=Context(1000, ROUND_HALF_UP))
    before, _, after = f"{size:{',' if ',' in whole else ''}f}".partition(".")
    before = before.lstrip("0").zfill(whole.count("0"))
    after = after.rstrip("0").ljust(part.count("0"), "0")
    return f"{before}.{after}" if after else before


def _fraction(size: Decimal, places: str) -> str:
    whole, part = divmod(Fraction(size), 1) if " " in places else (0, Fraction(size))
    below = places.partition("/")[2]
    fixed = int(below) if below.isdigit() else 0
    parts = fixed or part.limit_denominator(10 ** len(below) - 1).denominator
    above = round(part * parts)
    if " " in places and above in (0, parts):
        return str(whole + above // parts)
    return f"{whole or ''} {above}/{parts}".strip()
