from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.models import Colour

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
