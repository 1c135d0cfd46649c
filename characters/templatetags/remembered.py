"""Most of a page is the same as last time, and drawing it again is most of a request's cost."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.db.models import Model
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=2048, typed=True)
def remembered(template_name: str, **values: Hashable) -> SafeString:
    """As `{% include … only %}`. The values are the whole cache key, so nothing can go stale."""
    if any(isinstance(value, Model) for value in values.values()):
        raise TypeError("A model compares by its id alone. Pass values that cannot change.")
    return render_to_string(template_name, values)
