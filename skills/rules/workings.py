"""A formula's roll as a card sets it out: for each total, the dice and values in their places."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from skills.rules.checks import Die, Result, signed
from skills.rules.distributions import chances
from skills.rules.expressions import Dice, Expression, Number
from skills.rules.formulas import FormulaRoll
from skills.rules.odds import known_chance, percent
from skills.rules.totals import Score

DICE_ON_A_CARD = 30
LEAST_DICE_ON_A_LINE = 6

_MISSED = {"≥": "<", "≤": ">"}
_OPPOSITE = {" + ": " − ", " − ": " + "}


class Step(NamedTuple):
    """Signs, and the number or dice that follow them. A line breaks between steps."""

    text: str
    label: str = ""
    dice: tuple[Die, ...] = ()
    more: int = 0  # Dice for which there is no room.


class Working(NamedTuple):
    steps: list[Step]
    score: Score
    comparison: str  # As it turned out.
    target: list[Step]
    percent: int | None


def workings(check: FormulaRoll, result: Result) -> list[Working]:
    formula, dice = check.parsed, iter(result.dice)
    scores = formula.scores([die.face for die in result.dice])
    room = max(LEAST_DICE_ON_A_LINE, DICE_ON_A_CARD // len(scores))
    odds = chances(formula)
    odds[formula.main] = known_chance(check)
    return [
        Working(
            steps=_steps(total.expression, dice, room),
            score=score,
            comparison=total.comparison if score.success else _MISSED.get(total.comparison, ""),
            target=_steps(total.target, dice, room) if total.target else [],
            percent=None if chance is None else percent(chance),
        )
        for total, score, chance in zip(formula.totals, scores, odds, strict=True)
    ]


def _steps(expression: Expression, unread: Iterator[Die], room: int) -> list[Step]:
    steps, signs, pieces = [], "", expression.pieces
    for piece, following in zip(pieces, (*pieces[1:], ""), strict=True):
        if isinstance(piece, str):
            signs += piece
            continue
        if isinstance(piece, Dice):
            dice = tuple(islice(unread, piece.count))
            steps.append(Step(signs, dice=dice[:room], more=max(0, len(dice) - room)))
            room = max(0, room - len(dice))
        elif isinstance(piece, Number):
            value = piece.number
            # "+ −1" reads better as "− 1", but a division would round the two differently.
            if value < 0 and signs in _OPPOSITE and following not in (" × ", " / "):
                signs, value = _OPPOSITE[signs], -value
            steps.append(Step(signs + signed(value).removeprefix("+"), piece.name))
        elif signs:
            steps.append(Step(signs, piece.label))
        else:
            steps[-1] = steps[-1]._replace(label=f"{steps[-1].label} {piece.label}".strip())
        signs = ""
    return [*steps, Step(signs)] if signs else steps
