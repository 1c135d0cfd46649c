"""What a play session added to the ruleset's counters, such as XP and coins."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.text import get_text_list

from characters.campaigns.events import Event
from characters.models import Item
from rolls.sessions.lines import Line, Links, Words, name_of
from rolls.visibility.evenings import Told
from rolls.visibility.party import Member
from skills.rules.catalogue import Catalogue
from skills.rules.names import name_key


def counted_by_hand(told: Told, catalogue: Catalogue) -> Iterator[tuple[str, str, int]]:
    """Each character, the key of one of the ruleset's counters, and how far an edit moved it."""
    if told.is_undone or told.event not in (Event.EDITED, None) or "struck" in told.facts:
        return
    for character, changed in told.changes.items():
        for cell, pair in changed.items():
            if cell.startswith("item-") and all(pair) and (key := _key_of(pair[1], catalogue)):
                yield character, key, pair[1]["value"] - pair[0]["value"]


def _key_of(row: Mapping[str, Any], catalogue: Catalogue) -> str:
    """A counter from 0.1.0 has only its name to go by."""
    counters = catalogue.counters.items() if row["kind"] == Item.Kind.COUNTER else ()
    keys = (
        k for k, c in counters if row.get("key") == k or name_key(row["name"]) == name_key(c.name)
    )
    return next(keys, "")


class Spoils:
    def __init__(self, party: dict[str, Member], links: Links, catalogue: Catalogue) -> None:
        self._party, self._links, self._catalogue = party, links, catalogue
        self._awards: dict[str, list[tuple[int, frozenset[str]]]] = {}  # Each one's whole sum.
        self._by_hand: dict[str, Counter[str]] = {}

    def add(self, told: Told) -> None:
        if told.event == Event.AWARDED and not told.is_undone:
            who = frozenset(pk for pk, _ in told.facts["who"])
            for _, name, amount in told.facts["amounts"]:
                whole = amount if told.facts["split"] else amount * len(who)
                self._awards.setdefault(name, []).append((whole, who))
        for character, key, by in counted_by_hand(told, self._catalogue):
            self._by_hand.setdefault(character, Counter())[self._catalogue.counters[key].name] += by

    def lines(self) -> Iterator[Line]:
        for name, awards in self._awards.items():
            total, (who, *others) = sum(whole for whole, _ in awards), {who for _, who in awards}
            is_even = len(who) > 1 and not others and all(n % len(who) == 0 for n, _ in awards)
            aside = f"{total // len(who):,} each" if is_even else "in all"
            url = self._links.filtered(kind="table", text="awarded")
            yield Line("total", [f"{total:,} {name}"], url, aside=aside)
        for character, moved in self._by_hand.items():
            amounts = [
                f"{by:+,} {name}".replace("-", "−", by < 0) for name, by in moved.items() if by
            ]
            if amounts:
                words: Words = [
                    name_of(self._party[character]),
                    f" {get_text_list([*amounts], 'and')}",
                ]
                url = self._links.filtered(kind="sheet", character=character)
                yield Line("counted", words, url, aside="by hand", is_secret=True)
