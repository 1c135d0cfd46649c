"""What a ruleset's rows must agree on. The admin site and every import ask this one function."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from graphlib import CycleError, TopologicalSorter

from skills.rules.builds import offered
from skills.rules.catalogue import Catalogue, KnownItem, Level, Row
from skills.rules.names import name_key
from skills.rules.numbers import by_key
from skills.rules.references import BUILT_IN, RulesVocabulary, is_readable
from skills.rules.refusal import Refusal
from skills.rules.totals import Formula
from skills.rules.x_in_six import RANKS

MOST_FAULTS = 100
LONGEST_CHAIN = 12  # Of stats that are each worked out from the next.

_BUILT_IN = {name_key(name): name for name in BUILT_IN}


class _Enough(Exception):
    """Suggesting a name costs a search, and a file can hold thousands of unknown ones."""


def faults(catalogue: Catalogue) -> list[str]:
    """A sentence for each fault, which names the row. A retired row's formulas are never read."""
    audit = _Audit(catalogue)
    with suppress(_Enough):
        audit.names()
        audit.stats()
        audit.rolls()
        audit.counters()
        audit.class_tables()
        audit.items()
    return audit.found


class _Audit:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.vocabulary = RulesVocabulary(catalogue, by_key=True)
        self.found: list[str] = []

    def add(self, fault: str) -> None:
        self.found.append(fault)
        if len(self.found) == MOST_FAULTS:
            raise _Enough

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.add(f"{place}: {refusal}")

    def formula(self, text: str) -> Formula:
        formula = self.vocabulary.read(text)
        # A player sees on the card that a word became a label. Here nobody would.
        if formula.label and "#" not in text:
            raise Refusal(f"“{formula.label}” is no part of the formula. Put a label after #.")
        self.vocabulary.stored(text)
        return formula

    def names(self) -> None:
        catalogue = self.catalogue
        lists: dict[str, Mapping[str, Row]] = {
            "skill": catalogue.skills,
            "roll": catalogue.rolls,
            "stat": catalogue.stats,
            "counter": catalogue.counters,
        }
        keys: dict[str, str] = {}
        in_play: dict[str, str] = {}
        # A sheet's own formulas can still read a retired stat or counter.
        in_formulas: dict[str, str] = {}
        for kind, rows in lists.items():
            for row in rows.values():
                title, is_number = f"{kind} {row.name}", kind in ("stat", "counter")
                own = [name_key(row.name), name_key(row.key)]
                rooms = [in_play] * (not row.retired) + [in_formulas] * is_number
                rivals = [room[each] for room in rooms for each in own if each in room]
                if row.key in keys:
                    self.add(f"The {title} and the {keys[row.key]} share the key “{row.key}”.")
                # A skill could always take the name that a renamed one's key came from.
                elif rivals and kind != "skill":
                    self.add(f"The {title} and the {rivals[0]} share a name or key. Change one.")
                elif is_number:
                    with self.at(f"The {title}"):
                        _require_nameable(row)
                keys[row.key] = title
                for room in rooms:
                    room.update(dict.fromkeys(own, title))

    def stats(self) -> None:
        stats = self.catalogue.stats
        needs: dict[str, list[str]] = {}
        for stat in offered(stats):
            with self.at(f"The formula of the stat {stat.name}"):
                if not stat.formula:
                    continue
                formula = self.formula(stat.formula)
                if formula.dice or formula.targeted or len(formula.totals) > 1:
                    raise Refusal("A stat is one number, with no dice or target. Make it a roll.")
                rows = (self.vocabulary.row(term.label) for term in formula.values)
                needs[stat.key] = [row.key for row in rows if row and row.key in stats]
        depths: dict[str, int] = {}
        try:
            for key in TopologicalSorter(needs).static_order():
                depths[key] = 1 + max(map(depths.__getitem__, needs.get(key, ())), default=0)
                if depths[key] == LONGEST_CHAIN + 1:
                    self.add(f"The stat {stats[key].name} rests on too long a chain of others.")
        except CycleError as error:
            circle = " needs ".join(stats[key].name for key in reversed(error.args[1]))
            self.add(f"These stats go in a circle: {circle}.")

    def rolls(self) -> None:
        for roll in offered(self.catalogue.rolls):
            with self.at(f"The formula of the roll {roll.name}"):
                self.formula(roll.formula).with_dice()

    def counters(self) -> None:
        advancing = [row.name for row in offered(self.catalogue.counters) if row.advances]
        if len(advancing) > 1:
            self.add(f"Only one counter can count towards levels, not {' and '.join(advancing)}.")

    def class_tables(self) -> None:
        # Characters keep a class that is retired, so its table is still read.
        for row in self.catalogue.classes.values():
            needed = 0
            for line in row.levels:
                place = f"The table of {row.name}, at level {line.level}"
                with self.at(place):
                    self.line(line)
                if line.needs is not None:
                    if line.needs < needed:
                        self.add(f"{place}: it needs less than an earlier level's {needed:,}.")
                    needed = line.needs

    def line(self, line: Level) -> None:
        if line.hit_die:
            self.formula(line.hit_die).as_amount("A hit die")
        by_key(line.stats, self.catalogue.stats)
        by_key(line.ranks, self.catalogue.skills)
        if any(rank not in RANKS for _, rank in line.ranks):
            raise Refusal(f"A rank is from {RANKS[0]} to {RANKS[-1]}.")

    def items(self) -> None:
        for item in offered(self.catalogue.items):
            with self.at(f"What the item {item.name} adds"):
                by_key(item.adds, self.catalogue.modifiable)
                by_key(item.worn_adds, self.catalogue.modifiable)
            with self.at(f"The formula of the item {item.name}"):
                if item.formula:
                    formula = self.formula(item.formula)
                    if item.does:
                        formula.as_amount(item.does.capitalize())
            with self.at(f"The roll to hit of the item {item.name}"):
                self.weapon(item)

    def weapon(self, item: KnownItem) -> None:
        if roll := self.catalogue.rolls.get(item.hit):
            if roll.retired:
                raise Refusal(f"It needs the roll {roll.name}, which cannot then be retired.")
        elif item.hit:
            try:
                self.formula(item.hit).with_dice().as_amount("A roll to hit")
            except Refusal as refusal:
                raise Refusal(f"“{item.hit}” is neither a roll nor a formula. {refusal}") from None
        stat = self.catalogue.stats.get(item.against)
        if item.against and (stat is None or stat.retired):
            raise Refusal(f"It is against “{item.against}”, and no stat in play is called that.")


def _require_nameable(row: Row) -> None:
    for text in (row.name, row.key):
        if taken := _BUILT_IN.get(name_key(text)):
            raise Refusal(f"{taken} already has a meaning in formulas. Choose another name or key.")
    if not is_readable(row.key):
        raise Refusal(
            f"A formula could not read the key “{row.key}”. "
            "Use words joined by _, or leave the key blank."
        )
