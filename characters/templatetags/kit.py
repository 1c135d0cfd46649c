from django import template
from django.utils.html import format_html

from characters.kit.known import is_built_in
from characters.kit.words import additions_of, attack_of, numbers_of
from characters.models import Item
from skills.rules.catalogue import Catalogue

register = template.Library()
register.filter("additions_in", additions_of)
register.filter("attack_in", attack_of)
register.filter("numbers_in", numbers_of)
register.filter("is_built_in", is_built_in)


@register.simple_tag
def numbers_line(item: Item, catalogue: Catalogue) -> str:
    words = numbers_of(item, catalogue)
    return words and format_html('<small class="numbers">{}</small>', words)
