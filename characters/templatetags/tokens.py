from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.models import Colour
from characters.templatetags.dice import _OUTLINES

register = template.Library()


@register.simple_tag
def token(name: str, colour: str) -> SafeString:
    """A character's initial on their colour. The name must stand beside it."""
    initial = next(filter(str.isalnum, name), name[:1]).upper()[:1]
    return format_html(
        '<span class="token" data-colour="{}" data-initial="{}"></span>', colour, initial
    )


@register.simple_tag
def colours() -> list[tuple[str, str]]:
    return [(colour.value, colour.label) for colour in Colour]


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
