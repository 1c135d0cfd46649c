from django import template
from django.utils.html import format_html

from characters.kit.known import is_built_in
from characters.kit.words import additions_of, attack_of, gist_of, numbers_of
from characters.models import Item
from skills.rules.catalogue import Catalogue

MOST_PIPS = 6

register = template.Library()
register.filter("additions_in", additions_of)
register.filter("attack_in", attack_of)
register.filter("gist_in", gist_of)
register.filter("numbers_in", numbers_of)
register.filter("is_built_in", is_built_in)


@register.filter
def uses_left(item: Item) -> str:
    """A few are shown as pips, as they would be ticked off on paper."""
    if item.maximum is None or not 0 <= item.value <= item.maximum <= MOST_PIPS:
        return f"{item.reading} left"
    return format_html(
        '<span role="img" aria-label="{} left">{}</span>',
        item.reading,
        "●" * item.value + "○" * (item.maximum - item.value),
    )


@register.simple_tag
def numbers_line(item: Item, catalogue: Catalogue) -> str:
    words = numbers_of(item, catalogue)
    return words and format_html('<small class="numbers">{}</small>', words)
