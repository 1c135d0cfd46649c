"""Dice and signed numbers, as sheets and cards draw them."""

from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from skills.rules.checks import Die, numeral, signed
from skills.rules.workings import dice_to_draw, short_terms, workings

register = template.Library()
register.filter("signed", signed)
register.filter("number", numeral)
register.filter("workings", workings)
register.filter("dice_to_draw", dice_to_draw)
register.filter("short_terms", short_terms)

_CORNERS = ["9 9", "23 23", "23 9", "9 23", "9 16", "23 16"]
_SQUARE = "M7 2h18a5 5 0 0 1 5 5v18a5 5 0 0 1-5 5H7a5 5 0 0 1-5-5V7a5 5 0 0 1 5-5z"
_ROUND = "M16 1a15 15 0 1 1 0 30 15 15 0 0 1 0-30z"
_OUTLINES = {
    4: "M16 0 32 27H0z",
    6: _SQUARE,
    8: "M16 1 31 16 16 31 1 16z",
    10: "M16 1 31 14v5L16 31 1 19v-5z",
    12: "M16 1 31 12 25 30H7L1 12z",
    20: "M16 1 30 8v16l-14 7-14-7V8z",
}


@register.simple_tag
@lru_cache(maxsize=512)
def die(sides: int, face: int, kept: bool = True, label: str = "") -> SafeString:
    if sides == 6:
        pips = _CORNERS[: face - face % 2] + ["16 16"] * (face % 2)
        mark = format_html('<path class="pips" d="{}"/>', "".join(f"M{pip}v0" for pip in pips))
    else:
        mark = format_html('<text x="16" y="{}">{}</text>', 23 if sides == 4 else 21, face)
    return format_html(
        '<svg class="die{}{}" viewBox="0 0 32 32" role="img" aria-label="{}">'
        '<path d="{}"/>{}</svg>',
        "" if kept else " dropped",
        " wide" if face > 99 else "",
        label or f"d{sides}: {face}{'' if kept else ', dropped'}",
        _OUTLINES.get(sides, _ROUND),
        mark,
    )


@register.simple_tag
def blank_die(sides: int = 6) -> SafeString:
    """A die whose face the reader does not know."""
    return format_html(
        '<svg class="die" viewBox="0 0 32 32" aria-hidden="true"><path d="{}"/></svg>',
        _OUTLINES[sides],
    )


@register.filter
def lowest_face(dice: tuple[Die, ...]) -> int:
    return min(die.face for die in dice)


@register.simple_tag
def outline(sides: int, text: str) -> SafeString:
    """A die that has not been rolled, with its name on it."""
    return format_html(
        '<svg viewBox="0 0 32 32" aria-hidden="true">'
        '<path d="{}"/><text x="16" y="{}">{}</text></svg>',
        _OUTLINES[sides],
        22 if sides == 4 else 19,
        text,
    )


@register.filter
def operand(value: int) -> str:
    """A term as it stands in a sum: "+ 2", "− 1"."""
    return f"{signed(value)[0]} {abs(value)}"


@register.filter
def numbers(values: tuple[int, ...]) -> str:
    return "; ".join(map(numeral, values))
