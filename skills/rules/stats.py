"""A sheet's stats, each worked out only when something reads it."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from skills.rules.catalogue import Numbers, Stat
from skills.rules.checks import Term, total_of
from skills.rules.notation import recall
from skills.rules.refusal import Refusal
from skills.rules.vocabulary import Vocabulary

GEAR_LINES = "Gear lines"


class StatRow(NamedTuple):
    stat: Stat
    base: int
    source: str  # "table", "formula" or "typed"
    values: tuple[Term, ...] = ()  # What its formula read.
    additions: tuple[Term, ...] = ()
    override: int | None = None
    fault: str = ""  # Why its formula gave no number.

    @property
    def key(self) -> str:
        return self.stat.key

    @property
    def name(self) -> str:
        return self.stat.name

    @property
    def by_the_rules(self) -> int:
        return self.base + total_of(self.additions)

    @property
    def value(self) -> int:
        return self.by_the_rules if self.override is None else self.override


class Stats(Mapping[str, StatRow]):
    """By key. `vocabulary` has every name that a formula may read, these stats included."""

    def __init__(
        self,
        stats: Mapping[str, Stat],
        *,
        names: Mapping[str, int],
        counters: Mapping[str, int],
        table: Numbers,
        typed: Mapping[str, int],
        additions: Callable[[str], tuple[Term, ...]],
    ) -> None:
        self._stats, self._table, self._typed = stats, dict(table), typed
        self._additions = additions
        self._rows: dict[str, StatRow | None] = {}
        self.vocabulary = Vocabulary(_Names(names, self, stats), counters)

    def __iter__(self) -> Iterator[str]:
        return iter(self._stats)

    def __len__(self) -> int:
        return len(self._stats)

    def __getitem__(self, key: str) -> StatRow:
        stat = self._stats[key]
        if key not in self._rows:
            self._rows[key] = None
            self._rows[key] = self._worked_out(stat)
        if (row := self._rows[key]) is None:
            raise Refusal(f"{stat.name} depends on itself.")
        return row

    def _worked_out(self, stat: Stat) -> StatRow:
        typed = self._typed.get(stat.key)
        row = StatRow(stat, 0, "formula", additions=self._additions(stat.key), override=typed)
        if stat.key in self._table:
            return row._replace(base=self._table[stat.key], source="table")
        if not stat.formula:
            return row._replace(base=typed or 0, source="typed", override=None)
        # A sheet must still open if its numbers make a formula divide by zero.
        try:
            formula = recall(stat.formula, self.vocabulary)
            return row._replace(base=formula.evaluate(()).total, values=formula.values)
        except Refusal as refusal:
            return row._replace(fault=str(refusal))


class _Names(Mapping[str, int]):
    def __init__(self, known: Mapping[str, int], rows: Stats, stats: Mapping[str, Stat]) -> None:
        self._known, self._rows = known, rows
        self._keys = {stat.name: key for key, stat in stats.items()} | {key: key for key in stats}

    def __iter__(self) -> Iterator[str]:
        return iter({**self._known, **self._keys})

    def __contains__(self, name: object) -> bool:
        return name in self._known or name in self._keys

    def __len__(self) -> int:
        return len(self._known.keys() | self._keys.keys())

    def __getitem__(self, name: str) -> int:
        return self._known[name] if name in self._known else self._rows[self._keys[name]].value
