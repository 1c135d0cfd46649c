"""Inputs that save themselves, one field at a time. static/js/fields.js looks after them."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.changes.lines import label_of
from characters.models import NOTE_LENGTH, Character, Item
from characters.numbers import write_total
from characters.sheets import PoolRow

register = template.Library()


def _saving(row: Character | Item, name: str, label: str) -> SafeString:
    if isinstance(row, Character):
        path = (row.campaign.slug, row.pk, name)
        return _attributes("set-field", path, f"field-{name}", label or label_of(type(row), name))
    path_to_item = (row.character.campaign.slug, row.character.pk, row.pk, name)
    element_id = f"field-{row.pk}-{(label or name).replace(' ', '-')}"
    return _attributes("set-item-field", path_to_item, element_id, f"{row.name}: {label or name}")


@lru_cache(maxsize=1024)
def _address(view: str, path: tuple[str, ...]) -> str:
    return reverse(view, args=path)


@lru_cache(maxsize=1024)
def _attributes(view: str, path: tuple[str, ...], element_id: str, label: str) -> SafeString:
    return format_html(
        'id="{}" name="value" aria-label="{}" data-field="{}"',
        element_id,
        label,
        _address(view, path),
    )


@register.simple_tag
def text_field(row: Character | Item, name: str, label: str = "") -> SafeString:
    attributes = _saving(row, name, label)
    return format_html('<input {} value="{}" autocomplete="off">', attributes, getattr(row, name))


def _figure(attributes: SafeString, value: int | None, keyboard: str = "numeric") -> SafeString:
    return format_html(
        '<input {} class="figure" inputmode="{}" value="{}" placeholder="–" '
        'autocomplete="off" autocorrect="off">',
        attributes,
        keyboard,
        "" if value is None else write_total(value),
    )


@register.simple_tag
def number_field(row: Character | Item, name: str, label: str = "") -> SafeString:
    # An iPhone's number pad has no plus or minus, and counters and gear change by amounts.
    keyboard = "text" if name == "value" else "numeric"
    return _figure(_saving(row, name, label), getattr(row, name), keyboard)


@register.simple_tag
def pool_field(character: Character, pool: PoolRow) -> SafeString:
    return _figure(_saving(character, f"pool-{pool.key}", pool.name), pool.value)


@register.simple_tag
def maximum_field(character: Character, pool: PoolRow) -> SafeString:
    return _figure(_saving(character, f"max-{pool.key}", f"Maximum {pool.name}"), pool.maximum)


@register.simple_tag
def note_field(row: Character, name: str, text: str) -> SafeString:
    # Browsers drop one newline after the opening tag, so one is given for them to drop.
    return format_html(
        '<textarea {} maxlength="{}" placeholder="Write here" autocomplete="off">\n{}</textarea>',
        _saving(row, name, ""),
        NOTE_LENGTH,
        text,
    )


@register.simple_tag
def keypad_for(item: Item) -> SafeString:
    """The attributes of a button that changes an item's count. static/js/keypad.js reads them."""
    path = (item.character.campaign.slug, item.character.pk, item.pk)
    return format_html(
        'type="button" data-keypad="{}" data-url="{}" data-set="item-{}" '
        'data-of="{}" data-amount="{}" data-most="{}"',
        item.kind,
        _address("count-item", path),
        item.pk,
        item.name,
        item.value,
        "" if item.maximum is None else item.maximum,
    )
