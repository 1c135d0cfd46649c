"""A class's hit dice. Each is a roll of its own, so that one can be voided alone."""

from collections.abc import Iterable, Sequence
from itertools import islice

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.changes.edits import Edit
from characters.changes.operations import Grow
from characters.levels import sheet_at
from characters.sheets import AnySheet
from rolls.history.chain import record_roll
from rolls.play.throwing import new_roll, throw
from rolls.said import Said
from skills.rules.builds import counted
from skills.rules.catalogue import MOST_HEALTH
from skills.rules.formulas import FormulaRoll
from skills.rules.notation import parse
from skills.rules.refusal import Refusal


def hit_dice(sheet: AnySheet, levels: Iterable[int]) -> dict[int, FormulaRoll]:
    """Of those levels that have one. Each reads the sheet as it is at its own level."""
    checks = {}
    for level in levels:
        if text := sheet.build.table_line_at(level).hit_die:
            formula = parse(text, sheet_at(sheet, level).vocabulary, allow_flat=True)
            checks[level] = FormulaRoll(formula=formula.text, values=formula.values)
    return checks


def roll_hit_dice(
    seat: Seat, sheet: AnySheet, levels: Iterable[int], faces: Sequence[int] = ()
) -> None:
    """Call inside `writing`, once the character has reached these levels."""
    checks, unread = hit_dice(sheet, levels), iter(faces)
    sides = [f"d{size}" for check in checks.values() for size in check.sides]
    if faces and len(faces) != len(sides):
        raise Refusal(
            f"Type {counted(len(sides), 'face')}, in order: {', '.join(sides) or 'none'}."
        )
    for level, check in checks.items():
        roll = new_roll(seat, sheet.character, "")
        roll.title = f"Hit die for level {level}"
        throw(seat, roll, check, list(islice(unread, len(check.sides))))
        assert roll.result is not None
        said, pool = (Said.BEGINS, sheet.pools[-1]) if level == 1 else (Said.GROWS, sheet.pools[0])
        amount = max(1 if level == 1 else 0, min(roll.result.total, MOST_HEALTH))
        roll.stored_effects = said.of(amount=amount, pool=pool.name)
        record_roll(seat, roll, Event.ROLLED)
        edit = Edit(seat)
        edit.do(sheet.character, Grow(level, amount, sheet.build.key_of("class")))
        edit.save(Event.AFFECTED, roll_id=roll.pk)
