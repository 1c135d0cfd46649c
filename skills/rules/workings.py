"""A roll as a card sets it out: the dice to draw, and for each total the sum in words."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from skills.rules.catalogue import ATTRIBUTES
from skills.rules.checks import Check, Die, Result, Term, numeral
from skills.rules.distributions import chances
from skills.rules.expressions import Dice, Expression, Labelled, Number
from skills.rules.formulas import FormulaRoll, SheetRoll
from skills.rules.odds import known_chance, percent
from skills.rules.totals import Score
from skills.rules.x_in_six import RankCheck

DICE_ON_A_CARD = 30
LEAST_DICE_ON_A_LINE = 6

_OPPOSITE = {" + ": " − ", " − ": " + "}
_TIGHT = (" × ", " / ")
_IN_WORDS = {"max(": "(higher of ", "min(": "(lower of ", ", ": " and "}


class Step(NamedTuple):
    """Signs, and the number or faces that follow them."""

    text: str
    label: str = ""


class Working(NamedTuple):
    steps: list[Step]
    score: Score
    target: list[Step]
    rolls_under: bool

    @property
    def is_bare(self) -> bool:
        """The steps would only repeat the total."""
        return self.steps == [Step(numeral(self.score.total))]

    @property
    def has_bare_target(self) -> bool:
        return len(self.target) == 1 and self.target[0].text == numeral(self.score.target or 0)


def dice_to_draw(check: Check, result: Result) -> tuple[Die, ...]:
    """Those that tell how the roll went. One that made no difference is not kept."""
    if check.sets_scores:
        return ()
    if isinstance(check, SheetRoll) and check.does:
        return result.dice[: sum(dice.count for dice in check.parsed.totals[0].dice)]
    # Of two dice the lower makes the total, but the higher says how much is healed.
    if isinstance(check, RankCheck) and result.success and not check.heals:
        lowest = min(die.face for die in result.dice)
        return tuple(die._replace(kept=die.face == lowest) for die in result.dice)
    return result.dice


def short_terms(terms: Iterable[Term]) -> list[Term]:
    """Those that are not zero, with each attribute cut to three letters."""
    return [
        Term(label[:3] if label.lower() in ATTRIBUTES else label, value)
        for label, value in terms
        if value
    ]


def workings(check: FormulaRoll, result: Result) -> list[Working]:
    formula, dice = check.parsed, iter(result.dice)
    scores = formula.scores([die.face for die in result.dice])
    room = max(LEAST_DICE_ON_A_LINE, DICE_ON_A_CARD // len(scores))
    return [
        Working(
            steps=_steps(total.expression, dice, room),
            score=score,
            target=_steps(total.target, dice, room) if total.target else [],
            rolls_under=total.comparison == "≤",
        )
        for total, score in zip(formula.totals, scores, strict=True)
    ]


def percents(check: FormulaRoll) -> list[int]:
    """The chance of each total that has a target, where that can be worked out."""
    odds = chances(check.parsed)
    odds[check.parsed.main] = known_chance(check)
    return [percent(chance) for chance in odds if chance is not None]


def _steps(expression: Expression, unread: Iterator[Die], room: int) -> list[Step]:
    steps, signs, pieces = [], "", expression.pieces
    for place, piece in enumerate(pieces):
        if isinstance(piece, str):
            signs += _IN_WORDS.get(piece, piece)
            continue
        later = [each for each in pieces[place + 1 : place + 3] if not isinstance(each, Labelled)]
        is_factor = signs.endswith(_TIGHT) or (bool(later) and later[0] in _TIGHT)
        if isinstance(piece, Dice):
            dice = tuple(islice(unread, piece.count))
            is_enclosed = is_factor or signs.endswith(("−", " − "))
            steps.append(Step(signs + _faces(piece, dice, room, is_enclosed=is_enclosed)))
            room = max(0, room - len(dice))
        elif isinstance(piece, Number):
            steps.append(_term(signs, piece, is_factor=is_factor))
        elif signs:
            steps.append(Step(signs, piece.label))
        else:
            steps[-1] = steps[-1]._replace(label=f"{steps[-1].label} {piece.label}".strip())
        signs = ""
    return [step for step in (*steps, Step(signs)) if step.text]


def _term(signs: str, number: Number, *, is_factor: bool) -> Step:
    """A zero is left out, and "+ −1" is "− 1" unless a division would round it otherwise."""
    before, sign, value = signs[:-3], signs[-3:], number.number
    if value > 0 or is_factor or sign not in _OPPOSITE:
        return Step(signs + numeral(value), number.name)
    return Step(f"{before}{_OPPOSITE[sign]}{-value}", number.name) if value else Step(before)


def _faces(dice: Dice, thrown: tuple[Die, ...], room: int, *, is_enclosed: bool) -> str:
    """Such as "6 + 4 (dropped 1)", or for dice that are counted, "2 (from 6, 5, 1)"."""

    def listed(some: list[Die], between: str) -> str:
        faces, more = [str(die.face) for die in some[:room]], len(some) - room
        return between.join([*faces, f"{more} more"] if more > 0 else faces)

    kept, dropped = ([die for die in thrown if die.kept == way] for way in (True, False))
    if dice.is_counted:
        return f"{len(kept)} (from {listed(list(thrown), ', ')})"
    text = listed(kept, " + ")
    text = f"({text})" if is_enclosed and len(kept) > 1 else text
    return f"{text} (dropped {listed(dropped, ', ')})" if dropped else text
