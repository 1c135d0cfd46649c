"""The ruleset's counters are on every sheet, and are stored only once they are changed."""

from hashlib import blake2s

from characters.models import Character, Item
from skills.rules.catalogue import Catalogue
from skills.rules.names import name_key


def with_counters(character: Character, catalogue: Catalogue) -> list[Item]:
    """A sheet's items. A counter that its player made under the same name is adopted."""
    items, missing = list(character.items.all()), []
    counters = [item for item in items if item.kind == Item.Kind.COUNTER]
    for item in counters:
        item.key = item.key if item.key in catalogue.counters else ""
    for counter in catalogue.counters.values():
        if any(item.key == counter.key for item in counters):
            continue
        names = (name_key(counter.name), name_key(counter.key))
        if own := next((c for c in counters if not c.key and name_key(c.name) in names), None):
            own.key = counter.key
        elif not counter.retired:
            missing.append(
                Item(
                    id=blake2s(f"{character.pk} {counter.key}".encode(), digest_size=8).hexdigest(),
                    character=character,
                    kind=Item.Kind.COUNTER,
                    key=counter.key,
                    name=counter.name,
                    value=counter.start,
                    pinned=counter.pinned and not character.is_npc,
                )
            )
    order = {key: place for place, key in enumerate(catalogue.counters)}
    return sorted([*missing, *items], key=lambda item: order.get(item.key, len(order)))
