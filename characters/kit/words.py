"""An item's numbers, as its line shows them."""

from characters.kit.fields import in_order
from characters.models import Item
from skills.rules.builds import name_of
from skills.rules.catalogue import Catalogue
from skills.rules.numbers import write_numbers
from skills.rules.totals import labels_in


def attack_of(item: Item, catalogue: Catalogue) -> str:
    against = item.against and f" vs {name_of(catalogue.stats, item.against)}"
    return item.hit and name_of(catalogue.rolls, item.hit) + against


def _adds(item: Item, catalogue: Catalogue) -> list[str]:
    """While it is worn, and while it is carried."""
    rows = catalogue.modifiable
    return [write_numbers(in_order(each, rows), rows) for each in (item.worn_adds, item.adds)]


def additions_of(item: Item, catalogue: Catalogue) -> str:
    worn, carried = _adds(item, catalogue)
    return _joined(worn and f"{worn} when worn", carried, item.tiny and "takes no line")


def numbers_of(item: Item, catalogue: Catalogue) -> str:
    amount = item.formula or "no dice yet for its"
    return _joined(
        attack_of(item, catalogue),
        f"{amount} {item.does}".strip() if item.formula or item.does else "",
        item.ammunition and f"uses {item.ammunition}",
        additions_of(item, catalogue),
        item.refills and item.maximum is not None and "Rest refills",
    )


def gist_of(item: Item, catalogue: Catalogue) -> str:
    """The little that a line of gear has room for in play."""
    return _joined(item.formula, *_adds(item, catalogue))


def _joined(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def typed_words(item: Item) -> str:
    """Those that someone chose, and which could therefore give away a hidden name."""
    return " ".join((item.name, item.ammunition, labels_in(item.hit), labels_in(item.formula)))
