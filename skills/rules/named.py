"""The check that a ruleset's roll makes of one sheet's numbers."""

from collections.abc import Sequence
from functools import lru_cache

from skills.rules.catalogue import NamedRoll
from skills.rules.checks import Term, numeral, signed
from skills.rules.expressions import Dice, spelt
from skills.rules.formulas import SheetRoll
from skills.rules.notation import recall
from skills.rules.refusal import Refusal
from skills.rules.totals import Total
from skills.rules.vocabulary import Vocabulary


def named_check(
    roll: NamedRoll, names: Vocabulary, modifiers: Sequence[Term], difficulty: int | None = None
) -> SheetRoll:
    formula = recall(roll.formula, names)
    if difficulty is not None and formula.targeted:
        raise Refusal(f"{roll.name} has a target of its own. Use a situational modifier instead.")
    return SheetRoll(
        formula=formula.text,
        values=formula.values,
        modifiers=tuple(modifiers),
        naturals=roll.naturals,
        difficulty=difficulty,
    )


@lru_cache(maxsize=1024)
def figures(check: SheetRoll) -> tuple[str, ...]:
    """For each total: what the die must show, as in 14+ or ≤12, or the dice with their bonus."""
    first, *rest = check.parsed.totals
    return (_figure(first, is_check=True), *map(_figure, rest))


def at_a_glance(check: SheetRoll) -> str:
    return ", ".join(figures(check))


def _figure(total: Total, *, is_check: bool = False) -> str:
    dice = [piece for piece in total.expression.pieces if isinstance(piece, Dice)]
    least, most = total.expression.span
    if not dice:
        return str(least)
    bonus = least - dice[0].span[0]
    if len(total.dice) > 1 or most != dice[0].span[1] + bonus or "−" in total.pieces[:1]:
        return spelt(total.pieces)
    if total.target:
        needed = numeral(total.target.span[0] - bonus)
        return f"{needed}+" if total.comparison == "≥" else f"≤{needed}"
    if is_check and dice[0].span == (1, 20):
        return signed(bonus)
    return f"{dice[0]}{signed(bonus) if bonus else ''}".removeprefix("1" * (dice[0].count == 1))
