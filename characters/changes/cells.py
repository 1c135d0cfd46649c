"""A sheet as plain values by name. The history stores these names, so they never change."""

from copy import copy
from dataclasses import asdict, replace
from typing import Any, Self

from characters.models import Character, Item, Mark
from characters.sheets import AnySheet
from skills.rules.builds import Build, Choice
from skills.rules.catalogue import ATTRIBUTES, MOST_HEALTH
from skills.rules.names import name_key

Values = dict[str, Any]

NOTES = ("notes", "gm_notes")
_BUILD = ("level", "choices", "granted_points", "finished")
_STANDING = ("retired", "shown", "on_stage")
# Each cell that is a field of the character, with that field.
_FIELDS = {
    **{name: name for name in ("name", "colour", *ATTRIBUTES, *_BUILD, "points_spent")},
    **{name: name for name in (*NOTES, *_STANDING)},
    **{"owner": "owner_id", "borrower": "borrower_id"},
}
_ROWS: dict[str, type[Item | Mark]] = {"item": Item, "mark": Mark}
_BLANK_CHOICE = asdict(Choice(kind=""))


def cell_of(row: Item | Mark) -> str:
    return f"{row._meta.model_name}-{row.pk}"


def values_of(row: Item | Mark) -> Values:
    return {name: getattr(row, name) for name in row.STORED}


def choices_of(build: Build) -> list[Values]:
    return [
        {name: value for name, value in asdict(choice).items() if value != _BLANK_CHOICE[name]}
        for choice in build.choices
    ]


def is_secret(cell: str, *values: Any) -> bool:
    """Whether only the GM may know that the cell has held these values."""
    is_held = cell.startswith("mark-") and any(mark and mark["held"] for mark in values)
    return cell == "gm_notes" or is_held


class Cells:
    """Fields go by their names, a pool by `pool-grit` and `max-grit`, a typed stat by `stat-ac`,
    and a row by `item-ID` or `mark-ID`. `item-ID.value` is one part of a row.
    """

    def __init__(self, sheet: AnySheet) -> None:
        rows: list[Item | Mark] = [*sheet.all_items, *sheet.character.marks.all()]
        self._build = sheet.build
        self.character_id = sheet.character.pk
        self.pools = [pool.key for pool in sheet.pools]
        self.refilled = [key for key in self.pools if sheet.catalogue.pools[key].refills]
        self.is_injured = False
        self.values: Values = {
            **{cell: getattr(sheet.character, field) for cell, field in _FIELDS.items()},
            **{f"pool-{pool.key}": pool.value for pool in sheet.pools},
            **{f"max-{pool.key}": pool.maximum for pool in sheet.pools},
            **{f"stat-{key}": value for key, value in sheet.character.stats.items()},
            **{cell_of(row): values_of(row) for row in rows},
            "points_left": sheet.points_left,
        }

    def copy(self) -> Self:
        other = copy(self)
        other.values = dict(self.values)
        return other

    def __getitem__(self, cell: str) -> Any:
        row, _, part = cell.partition(".")
        value = self.values.get(row)
        return value.get(part) if part and value else value

    def differences(self, other: Self) -> dict[str, list[Any]]:
        cells = self.values | other.values
        return {cell: [self[cell], other[cell]] for cell in cells if self[cell] != other[cell]}

    @property
    def build(self) -> Build:
        fields = {name: self[name] for name in _BUILD}
        fields["choices"] = tuple(Choice(**choice) for choice in self["choices"])
        return replace(self._build, **fields)

    def rows(self, model: str) -> dict[str, Values]:
        return {cell: row for cell, row in self.values.items() if cell.startswith(model) and row}

    def lift(self, like: Values, sparing: list[str] | None = None) -> None:
        """Take off every mark that has these values, unless its roll is spared."""
        for cell, mark in self.rows("mark-").items():
            if like.items() <= mark.items() and mark["roll_id"] not in (sparing or ()):
                self.values[cell] = None

    def put(self, cell: str, value: Any, *, may_injure: bool = True) -> None:
        """Set a cell, with whatever the rules make follow from that."""
        before = self[cell]
        row, _, part = cell.partition(".")
        kind, _, key = cell.partition("-")
        if part:
            self.values[row] = self[row] and self[row] | {part: value}
        elif cell in ("level", "choices"):
            build = self.build
            if cell == "level":
                self.values["choices"] = choices_of(build.moved_to(value))
            self.values[cell] = value
            health, had = self.build.later_health, build.later_health
            for pool in self.pools:
                if by := health[pool] - had[pool]:
                    self._grow(pool, by)
        elif kind == "pool" and key in self.pools:
            self.values[cell] = max(0, min(value, self[f"max-{key}"]))
            if may_injure and key == self.pools[-1] and self[cell] < before:
                self._injure()
        elif kind == "max" and key in self.pools:
            # Someone unhurt stays unhurt, and a lower maximum is no injury.
            left = self[f"pool-{key}"]
            self.values |= {
                cell: value,
                f"pool-{key}": value if left == before else min(left, value),
            }
        else:
            self.values[cell] = value
        if cell in (*_BUILD, "points_spent"):
            self.count_points()

    def _grow(self, key: str, by: int) -> None:
        """A later level's hit die comes and goes in its own pool, and wounds stay as they are."""
        least = 1 if key == self.pools[-1] else 0
        most = max(least, min(self[f"max-{key}"] + by, MOST_HEALTH))
        left = max(0, min(self[f"pool-{key}"] + by, most))
        self.values |= {f"max-{key}": most, f"pool-{key}": left}

    def fill(self, pool: str, maximum: int) -> None:
        self.values |= {f"max-{pool}": maximum, f"pool-{pool}": maximum}

    def count_points(self) -> None:
        most = self.build.max_points
        spent = min(self["points_spent"], most)
        self.values |= {"points_spent": spent, "points_left": most - spent}

    @property
    def freed_by_injury(self) -> list[Values]:
        """What the treatments that an injury lifts are like, on whichever sheet they are.

        A mark that left a healer's sheet would tell of a hidden patient's sheet, so it stays.
        """
        is_hidden = self["owner"] is None and not self["shown"]
        subjects = [self.character_id, *([] if is_hidden else [name_key(self["name"])])]
        return [{"kind": Mark.Kind.TREATED, "subject": subject} for subject in subjects]

    def _injure(self) -> None:
        self.is_injured = True
        for like in self.freed_by_injury:
            self.lift(like)

    def save(self, character: Character, changed: dict[str, list[Any]]) -> None:
        fields = {_FIELDS[cell]: self[cell] for cell in changed if cell in _FIELDS}
        for cell, (_, after) in changed.items():
            kind, _, key = cell.partition("-")
            if kind in ("pool", "max"):
                character.set_pool(key, self[f"pool-{key}"], self[f"max-{key}"])
                fields["pools"] = character.pools
            elif kind == "stat":
                stats = fields.get("stats", character.stats) | {key: after}
                fields["stats"] = {key: value for key, value in stats.items() if value is not None}
            elif kind in _ROWS and after is None:
                _ROWS[kind].objects.filter(pk=key).delete()
            elif kind in _ROWS and not _ROWS[kind].objects.filter(pk=key).update(**after):
                _ROWS[kind].objects.create(pk=key, character=character, **after)
        for field, value in fields.items():
            setattr(character, field, value)
        character.save(update_fields=fields)
