"""What players did that their GM may want to look at. Most of it will be innocent."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from characters.campaigns.events import Event
from characters.models import Item
from rolls.sessions.lines import Line, Links, Name, Words, name_of
from rolls.sessions.spoils import counted_by_hand
from rolls.visibility.evenings import Evening, Rolled, Told
from skills.rules import builds
from skills.rules.catalogue import ATTRIBUTES, Catalogue
from skills.rules.checks import numeral
from skills.rules.names import name_key
from skills.rules.vocabulary import attribute_names

JUST_BEFORE = timedelta(minutes=10)
_FOR_SHOW = {"name", "colour", "notes"}  # No roll can rest on these cells.


class _Number(NamedTuple):
    """One cell's change, with the names by which a roll would use it."""

    label: str
    names: list[str]
    before: int | None
    after: int


def _number_in(cell: str, before: Any, after: Any, catalogue: Catalogue) -> _Number | None:
    kind, _, key = cell.partition("-")
    if cell in ATTRIBUTES:
        return _Number(cell.title(), [*attribute_names(cell, 0, 0)], before, after)
    if kind == "stat" and after is not None:
        name = builds.name_of(catalogue.stats, key)
        return _Number(name, [name, key], before, after)
    if kind != "item" or not after:
        return None
    if after["kind"] in (Item.Kind.MODIFIER, Item.Kind.COUNTER):
        return _Number(
            after["name"], [after["name"]], (before or {}).get("value", 0), after["value"]
        )
    old, new = (sum(row.get("adds", {}).values()) for row in (before or after, after))
    return _Number(f"what {after['name']} adds", [after["name"]], old, new)


class Scrutiny:
    """Only for a GM, whose own changes are not in question."""

    def __init__(self, evening: Evening, links: Links, catalogue: Catalogue) -> None:
        self._party, self._seats = evening.party, evening.seats
        self._links, self._catalogue = links, catalogue
        self._lines: list[Line] = []
        # By character and cell, what no roll has used yet.
        self._changed: dict[tuple[str, str], tuple[Told, _Number]] = {}
        self._chosen: dict[tuple[str, str], Told] = {}
        self._grown: set[str] = set()  # These have had new choices to make.
        self._last_roll: dict[str, int] = {}
        self._raised: Counter[tuple[int, str, str]] = Counter()
        self._entered: Counter[int] = Counter()

    def add(self, told: Told) -> None:
        for character, changed in told.changes.items():
            if changed.keys() & {"level", "finished", "granted_points"}:
                self._grown.add(character)
            for cell, pair in changed.items():
                self._watch(told, character, cell, pair)
            if not told.seat.is_gm:
                self._by_player(told, character, changed)
        for character, key, by in counted_by_hand(told, self._catalogue):
            counter = self._catalogue.counters[key]
            if not told.seat.is_gm and (counter.advances or key == "xp"):
                self._raised[told.seat.pk, character, counter.name] += by

    def _watch(self, told: Told, character: str, cell: str, pair: list[Any]) -> None:
        """Several taps on a stepper are one change."""
        earlier, is_own = self._changed.pop((character, cell), None), not told.seat.is_gm
        if cell == "choices":
            before, after = (Counter(each.get("key", "") for each in state) for state in pair)
            for skill in before - after:
                self._chosen.pop((character, skill), None)
            if is_own and character not in self._grown and "struck" not in told.facts:
                self._chosen |= {(character, skill): told for skill in after - before}
        elif is_own and (number := _number_in(cell, pair[0], pair[1], self._catalogue)):
            if earlier and told.at - earlier[0].at <= JUST_BEFORE:
                number = number._replace(before=earlier[1].before)
            self._changed[character, cell] = told, number

    def _by_player(self, told: Told, character: str, changed: dict[str, list[Any]]) -> None:
        if struck := told.facts.get("struck"):
            if struck[0] < self._last_roll.get(character, 0) and changed.keys() - _FOR_SHOW:
                whose: Words = [f"{told.seat} undid a change to ", name_of(self._party[character])]
                words = [*whose, " after rolling with it in place."]
                self._lines.append(Line("undo", words, self._links.up_to(told.at), told.number))
        elif not told.is_undone and not changed.keys() & {"level", "choices"}:
            gains = Counter[str]()
            for cell, pair in changed.items():
                if cell.startswith(("pool-", "max-")):
                    gains[cell.partition("-")[0]] += pair[1] - pair[0]
            what, by = (
                ("maximum health", gains["max"]) if gains["max"] else ("health", gains["pool"])
            )
            if told.event in (Event.HEALED, Event.EDITED, None) and (by > 0 or gains["max"]):
                self._raised[told.seat.pk, character, what] += by

    def add_roll(self, rolled: Rolled) -> None:
        roll, character = rolled.roll, rolled.roll.character_id or ""
        self._last_roll[character] = rolled.number
        if roll.entered and not self._seats[roll.seat_id].is_gm:
            self._entered[roll.seat_id] += 1
        name = Name(roll.character, roll.colour)
        found: list[tuple[str, Words]] = [
            ("raised", [f"{told.seat} {did} just before ", name, f" used it for {roll.what}."])
            for told, did in self._used_by(rolled, character)
            if roll.at - told.at <= JUST_BEFORE
        ]
        if roll.aim.elsewhere and not self._seats[roll.seat_id].is_gm:
            again = f" tried {roll.what} at {roll.aim.name}, saying that it is a different place."
            found.append(("elsewhere", [name, again]))
        url = self._links.up_to(roll.at)
        self._lines += [Line(kind, words, url, rolled.number) for kind, words in found]

    def _used_by(self, rolled: Rolled, character: str) -> Iterator[tuple[Told, str]]:
        roll, check = rolled.roll, rolled.roll.check
        if roll.skill and (choice := self._chosen.pop((character, roll.skill), None)):
            yield choice, f"improved {roll.title}"
        terms = (*check.terms, *getattr(check, "values", ())) if check and self._changed else ()
        used = {name_key(term.label) for term in terms}
        for (whose, cell), (told, number) in list(self._changed.items()):
            if whose == character and used.intersection(map(name_key, number.names)):
                del self._changed[whose, cell]
                label, _, before, after = number
                # A save is better when it is lower, so any change to a stat counts.
                if before is None or (cell.startswith("stat-") and after < before):
                    yield told, f"set {label} to {numeral(after)}"
                elif after > before:
                    yield told, f"raised {label} from {numeral(before)} to {numeral(after)}"

    def lines(self) -> Iterator[Line]:
        yield from self._lines
        for (seat, character, what), by in self._raised.items():
            if by > 0:
                who: Words = [f"{self._seats[seat]} raised ", name_of(self._party[character])]
                url = self._links.filtered(kind="sheet", character=character, player=seat)
                yield Line(what, [*who, f"’s {what} by {by:,}, by hand."], url)
        for seat, count in self._entered.items():
            words = f"{self._seats[seat]} entered {builds.counted(count, 'roll')} from real dice."
            yield Line("entered", [words], self._links.filtered(player=seat, text="real dice"))
