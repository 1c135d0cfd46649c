"""What can be done to a sheet. Each says what was meant, not what came of it, so that it can be
done again to the sheet as it would have been without an earlier one.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from characters.changes.cells import Cells, Values, cell_of, choices_of, values_of
from characters.changes.notes import merged
from characters.models import LARGEST_NUMBER, Mark
from skills.rules.builds import HIT_DIE, Build, Choice


class Put(NamedTuple):
    """Set a cell. This also adds a row, and with None removes one."""

    cell: str
    value: Any

    def apply(self, cells: Cells) -> None:
        cells.put(self.cell, self.value)


class Count(NamedTuple):
    """Counting up stops at a row's maximum, and never lowers a total that was set above it."""

    cell: str
    by: int
    least: int = 0
    most: int = LARGEST_NUMBER

    def apply(self, cells: Cells) -> None:
        if (total := cells[self.cell]) is None:
            return
        row, _, part = self.cell.partition(".")
        maximum = cells[f"{row}.maximum"] if part == "value" else None
        most = self.most if maximum is None else max(maximum, total)
        cells.put(self.cell, max(self.least, min(total + self.by, most)))


class Receive(NamedTuple):
    """Add a row of gear, or add its count to the row if that is there already."""

    cell: str
    row: Values

    def apply(self, cells: Cells) -> None:
        if cells[self.cell]:
            Count(f"{self.cell}.value", self.row["value"]).apply(cells)
        else:
            cells.put(self.cell, self.row)


class Give(NamedTuple):
    """Take some of a row of gear away. The row goes with the last of it."""

    cell: str
    number: int

    def apply(self, cells: Cells) -> None:
        Count(f"{self.cell}.value", -self.number).apply(cells)
        if not cells[f"{self.cell}.value"]:
            cells.put(self.cell, None)


class Place(NamedTuple):
    """Move an item to just after another of its list, or else to the top."""

    cell: str
    after: str

    def apply(self, cells: Cells) -> None:
        if not (moved := cells[self.cell]):
            return
        items = sorted(cells.rows("item-").items(), key=lambda each: each[1]["position"])
        rows = {c: row for c, row in items if row["kind"] == moved["kind"] and not row.get("key")}
        order = [cell for cell in rows if cell != self.cell]
        order.insert(order.index(self.after) + 1 if self.after in order else 0, self.cell)
        position = 0
        for cell, row in zip(order, rows.values(), strict=False):
            position = max(position + 1, row["position"])
            cells.put(f"{cell}.position", position)


class Rewrite(NamedTuple):
    """Edit a note. Its texts are not stored with it: a replay finds them as it goes back."""

    cell: str
    before: str = ""
    after: str = ""

    def apply(self, cells: Cells) -> None:
        cells.put(self.cell, merged(self.before, self.after, cells[self.cell]))


class Choose(NamedTuple):
    dropped: list[Values]
    added: list[Values]

    @classmethod
    def between(cls, before: list[Values], after: list[Values]) -> Self:
        return cls(_without(before, after), _without(after, before))

    @classmethod
    def to_reach(cls, before: Build, after: Build) -> list[Self]:
        choose = cls.between(choices_of(before), choices_of(after))
        return [choose] if choose.dropped or choose.added else []

    def apply(self, cells: Cells) -> None:
        cells.put("choices", [*_without(cells["choices"], self.dropped), *self.added])
        # What was chosen for a level goes with that level, if it is no longer reached.
        level = max((choice.get("level", 1) for choice in self.added), default=1)
        if level > (reached := cells["level"]):
            cells.put("level", level)
            cells.put("level", reached)


def _without(choices: list[Values], others: list[Values]) -> list[Values]:
    """Of several that are alike, the latest go."""
    left = choices[::-1]
    for choice in others:
        if choice in left:
            left.remove(choice)
    return left[::-1]


class Grow(NamedTuple):
    """A level's hit die, in place of any that it had. Level 1's starts the health afresh."""

    level: int
    amount: int
    character_class: str

    def apply(self, cells: Cells) -> None:
        build = cells.build
        if self.level > build.level:
            return
        kept = [c for c in build.choices if c.kind != HIT_DIE or self.level not in (1, c.level)]
        cells.put("choices", choices_of(replace(build, choices=tuple(kept))))
        # What a pool starts at is only for those who do not roll.
        if self.level == 1 or not (build.finished or cells.build.chosen(HIT_DIE)):
            cells.fill(cells.pools[0], 0)
        if self.level == 1:
            cells.fill(cells.pools[-1], self.amount)
        die = Choice(kind=HIT_DIE, key=self.character_class, level=self.level, amount=self.amount)
        die = replace(die, pool=cells.pools[0]) if self.level > 1 else die
        cells.put("choices", choices_of(replace(build, choices=(*kept, die))))


class Damage(NamedTuple):
    """Ordinary damage empties the pools in order."""

    amount: int

    def apply(self, cells: Cells) -> None:
        _spread(cells, cells.pools, -self.amount)


class Heal(NamedTuple):
    """Ordinary healing fills them in reverse."""

    amount: int

    def apply(self, cells: Cells) -> None:
        _spread(cells, cells.pools[::-1], self.amount)


class MoveLastPool(NamedTuple):
    by: int
    may_injure: bool  # Whether a loss allows a new treatment.

    def apply(self, cells: Cells) -> None:
        _spread(cells, cells.pools[-1:], self.by, may_injure=self.may_injure)


def _spread(cells: Cells, pools: Sequence[str], left: int, *, may_injure: bool = True) -> None:
    for cell in (f"pool-{key}" for key in pools):
        wanted = cells[cell] + left
        cells.put(cell, wanted, may_injure=may_injure)
        left = wanted - cells[cell]


class Rest(NamedTuple):
    """The Skill Points of everyone in play return, with their items that refill, and
    the party's pools that do.
    """

    def apply(self, cells: Cells) -> None:
        if cells["finished"] and not cells["retired"]:
            cells.put("points_spent", 0)
            for cell, item in cells.rows("item-").items():
                if item.get("refills") and item["maximum"] is not None:
                    cells.put(f"{cell}.value", max(item["value"], item["maximum"]))
            for key in cells.refilled if cells["owner"] else ():
                cells.put(f"pool-{key}", cells[f"max-{key}"])


class LeaveMark(NamedTuple):
    """Each failure leaves a lock of its own. Any other mark takes the place of one like it."""

    cell: str
    mark: Values
    if_held: bool = False  # Only if its roll's held mark has not lifted in the meantime.

    @classmethod
    def of(cls, mark: Mark, *, if_held: bool = False) -> Self:
        return cls(cell_of(mark), values_of(mark), if_held)

    def placed_in(self, cells: Cells) -> Self:
        """Once and for all: a place that a replay could move would tell of a secret mark."""
        position = max((mark["position"] for mark in cells.rows("mark-").values()), default=0) + 1
        return self._replace(mark=self.mark | {"position": position})

    def apply(self, cells: Cells) -> None:
        held = (mark["roll_id"] for mark in cells.rows("mark-").values() if mark["held"])
        if self.if_held and self.mark["roll_id"] not in held:
            return
        if self.mark["kind"] != Mark.Kind.LOCKED and not self.mark["held"]:
            cells.lift({name: self.mark[name] for name in ("kind", "skill", "subject", "held")})
        cells.put(self.cell, self.mark)


class Lift(NamedTuple):
    like: Values
    sparing: list[str] | None = None

    def apply(self, cells: Cells) -> None:
        cells.lift(self.like, self.sparing)


_OnItems = Receive | Give | Place
Operation = (
    _OnItems
    | Put
    | Count
    | Rewrite
    | Choose
    | Grow
    | Damage
    | Heal
    | MoveLastPool
    | Rest
    | LeaveMark
    | Lift
)

END_OF_ENCOUNTER = (Lift({"kind": Mark.Kind.TREATED}), Lift({"kind": Mark.Kind.SURPRISED}))

# The history stores these codes, and each operation's fields in order.
_BY_CODE: dict[str, type[Operation]] = {
    **{"put": Put, "count": Count, "rewrite": Rewrite, "choose": Choose},
    **{"damage": Damage, "heal": Heal, "move-last-pool": MoveLastPool, "rest": Rest},
    **{"receive": Receive, "give": Give, "place": Place},
    **{"leave-mark": LeaveMark, "lift": Lift, "grow": Grow},
}
_CODES = {operation: code for code, operation in _BY_CODE.items()}


def write_operations(operations: Sequence[Operation]) -> list[list[Any]]:
    return [
        [_CODES[type(each)], *(each[:1] if isinstance(each, Rewrite) else each)]
        for each in operations
    ]


def read_operations(stored: Sequence[Sequence[Any]]) -> list[Operation]:
    return [_BY_CODE[code](*fields) for code, *fields in stored]
