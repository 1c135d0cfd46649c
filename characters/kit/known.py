"""The ruleset's common items, and the copy of one that a sheet takes."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import combinations

from characters.models import Item
from characters.sheets import AnySheet
from skills.rules.builds import offered
from skills.rules.catalogue import Catalogue, KnownItem, Row
from skills.rules.names import name_key, singulars_of, unaccented
from skills.rules.notation import recall
from skills.rules.refusal import Refusal

MOST_OFFERS = 6
MOST_WORDS = 6
_key = lru_cache(maxsize=2048)(name_key)


def named[R: Row](rows: Iterable[R], name: str) -> R | None:
    """The row with this name or key, or else the one whose plural or singular it is."""
    typed, by_key = _key(name), dict[str, R]()
    for row in rows:
        for spelling in (row.name, row.key):
            by_key.setdefault(_key(spelling), row)
    singulars = singulars_of(typed)
    alike = (row for key, row in by_key.items() if key in singulars or typed in singulars_of(key))
    return by_key.get(typed) or next(alike, None)


def _on_offer(catalogue: Catalogue, kind: str) -> list[KnownItem]:
    """A spell may share its name with a piece of gear, so the list that is typed in decides."""
    items = sorted(offered(catalogue.items), key=lambda known: known.is_ability)
    return [known for known in items if known.is_ability or kind == Item.Kind.GEAR]


def find_known(catalogue: Catalogue, kind: str, name: str) -> KnownItem | None:
    return named(_on_offer(catalogue, kind), name)


def nearest_known(catalogue: Catalogue, kind: str, name: str) -> KnownItem | None:
    """Or else the one that is named within it, as in "Silver dagger +1". This is only offered."""
    words = unaccented(name).split()[:MOST_WORDS]
    runs = (words[a:b] for a, b in combinations(range(len(words) + 1), 2))
    found = (find_known(catalogue, kind, " ".join(run)) for run in sorted(runs, key=len)[::-1])
    return next(filter(None, found), None)


def completions(catalogue: Catalogue, kind: str, begun: str) -> list[str]:
    """The known names that have a word which starts like this."""
    start = f" {unaccented(begun)}"
    names = (known.name for known in _on_offer(catalogue, kind))
    found = [name for name in names if f" {unaccented(name)}".partition(start)[1]]
    if not found and (nearest := nearest_known(catalogue, kind, begun)):
        found = [nearest.name]
    return [name for name in found if _key(name) != _key(begun)][:MOST_OFFERS]


def copy_of(known: KnownItem, sheet: AnySheet) -> Item:
    same = ("name", "tiny", "against", "does", "ammunition", "refills")
    item = Item(
        kind=Item.Kind.GEAR,
        hit=known.hit if known.hit in sheet.catalogue.rolls else _spelt(known.hit, sheet),
        formula=_spelt(known.formula, sheet),
        value=1,
        adds=dict(known.adds),
        worn_adds=dict(known.worn_adds),
        **{name: getattr(known, name) for name in same},
    )
    if known.is_ability:
        item.kind, item.value, item.maximum = Item.Kind.ABILITY, known.uses or 0, known.uses
    return item


def _spelt(formula: str, sheet: AnySheet) -> str:
    """As it would be if it were typed. One that this sheet cannot read says why when rolled."""
    with suppress(Refusal):
        return formula and recall(formula, sheet.vocabulary).text
    return formula


def is_built_in(item: Item, catalogue: Catalogue) -> bool:
    """Whether it is a counter that these rules put on every sheet."""
    return bool(item.key) and not catalogue.counters[item.key].retired
