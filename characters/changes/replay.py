"""Work out what a sheet would hold if some of the changes to it had never been made."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from characters.changes.cells import NOTES, Cells
from characters.changes.notes import Splice
from characters.changes.operations import Choose, Operation, Rewrite
from characters.files.choices import remake
from skills.rules.refusal import Refusal


class Past(NamedTuple):
    """One entry of the history, as far as it concerns one sheet."""

    number: int
    operations: Sequence[Operation]
    changed: dict[str, list[Any]]
    struck: Collection[int]  # The entries that it corrected.


def replayed(now: Cells, past: Sequence[Past], striking: Collection[int]) -> Cells:
    """`past` runs, oldest first, from the earliest entry that is or has been struck.

    It is played again twice: as it stands, and without the newly struck. Only cells that come out
    differently are changed, so an edit to the rules since then disturbs no others.
    """
    then, plays = now.copy(), []
    for entry in reversed(past):
        after = then.copy()
        for cell, values in entry.changed.items():
            is_note = cell in NOTES
            then.values[cell] = Splice(*values).undone_in(then[cell]) if is_note else values[0]
        operations = [
            Rewrite(each.cell, then[each.cell], after[each.cell])
            if isinstance(each, Rewrite)
            else each
            for each in entry.operations
        ]
        chooses = any(isinstance(each, Choose) for each in operations)
        if entry.number in striking and chooses and now["finished"] and not then["finished"]:
            raise Refusal("That was chosen at creation, which is over. Change it on the sheet.")
        plays.append((entry.number, operations))

    gone = {number for entry in past for number in entry.struck}
    standing, corrected = then.copy(), then.copy()
    for number, operations in reversed(plays):
        for operation in () if number in gone else operations:
            operation.apply(standing)
            if number not in striking:
                operation.apply(corrected)

    result = now.copy()
    result.values |= {cell: corrected[cell] for cell in standing.differences(corrected)}
    result.count_points()
    if result["choices"] != now["choices"]:
        _require_legal_choices(now, result)
    return result


def _require_legal_choices(now: Cells, result: Cells) -> None:
    """A later choice may have taken the place, or the point, of one that would now come back."""
    build = result.build
    try:
        remake(replace(build, choices=()), build.choices, by_gm=True)
        fits = len(build.problems()) <= len(now.build.problems())
    except Refusal:
        fits = False
    if not fits:
        raise Refusal("A later choice rests on that one. Undo the later one first.")
