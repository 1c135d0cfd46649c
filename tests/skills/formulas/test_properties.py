"""What holds of every formula, tried on generated ones and on noise."""

import operator
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

import icepool
from hypothesis import assume, given
from hypothesis import strategies as st

from skills.rules.distributions import chances
from skills.rules.hints import Ambiguous
from skills.rules.notation import parse, recall
from skills.rules.refusal import Refusal
from tests.skills.formulas.sheet import SHEET

PIECES = [
    *"0126d%+-*/x()[] #!;,<>@k≥İ",
    *("d6", "2d20", "d20", "d66", "kh", "dl", "999", "/r", ">=", "<=", " vs ", "cs>=", "2#"),
    *("max(", "min(", " adv", " dis", "str", " score", " level", "xp", "@d6", "[a]", " sneak"),
]
NOISE = st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


class Modelled(NamedTuple):
    """A formula's text, and icepool's account of it."""

    text: str
    die: icepool.Die


@st.composite
def dice(draw):
    count, sides = draw(st.integers(1, 4)), draw(st.integers(1, 6))
    some, face, die = draw(st.integers(1, count)), draw(st.integers(1, sides)), icepool.d(sides)
    rules = {
        "": lambda: count @ die,
        f"k{some}": lambda: die.highest(count, some),
        f"kl{some}": lambda: die.lowest(count, some),
        f"cs>={face}": lambda: count @ die.map(lambda shown: int(shown >= face)),
        f"cs<={face}": lambda: count @ die.map(lambda shown: int(shown <= face)),
    }
    if some < count:
        rules[f"d{some}"] = lambda: die.highest(count, count - some)
        rules[f"dh{some}"] = lambda: die.lowest(count, count - some)
    rule = draw(st.sampled_from(list(rules)))
    return Modelled(f"{count}d{sides}{rule}", rules[rule]())


JOINS = {
    "({} + {})": operator.add,
    "({} - {})[a]": operator.sub,
    "(-{} * {})": lambda one, other: -one * other,
    "({} / max(1, {}))": lambda one, other: one // icepool.highest(1, other),
    "({} / min(-1, {}))": lambda one, other: one // icepool.lowest(-1, other),
    "max({}, {})": icepool.highest,
}


def joined(form, one, other):
    return Modelled(form.format(one.text, other.text), JOINS[form](one.die, other.die))


NUMBERS = {"0": 0, "3": 3, "10": 10, "@str": 2, "dex mod": -1, "level": 5}
SUMS = st.recursive(
    dice() | st.sampled_from([Modelled(text, icepool.Die([n])) for text, n in NUMBERS.items()]),
    lambda part: st.builds(joined, st.sampled_from(list(JOINS)), part, part),
    max_leaves=4,
)


@given(SUMS, st.sampled_from([("≥", operator.ge), ("≤", operator.le)]), SUMS)
def test_the_odds_are_what_icepool_says(total, comparison, target):
    sign, meets = comparison
    formula = parse(f"{total.text} {sign} {target.text} + 0", SHEET, allow_flat=True)
    assert chances(formula) == [meets(total.die, target.die).probability(True)]
    assert formula.span == (total.die.min_outcome(), total.die.max_outcome())


@given(SUMS, st.integers(0, 12))
def test_the_odds_are_those_of_trying_every_throw(total, target):
    formula = parse(f"{total.text} vs {target}", SHEET, allow_flat=True)
    assume(prod(formula.sides) <= 1500)
    throws = list(product(*(range(1, sides + 1) for sides in formula.sides)))
    wins = sum(formula.scores(faces)[0].success for faces in throws)
    assert chances(formula) == [Fraction(wins, len(throws))]


def check_understood_or_refused(text):
    try:
        formula = parse(text, SHEET, allow_flat=True)
    except Ambiguous as doubt:
        offered = {reading.text for reading in doubt.readings}
    except Refusal:
        return
    else:
        typed_again = parse(formula.text, SHEET, allow_flat=True)
        assert (typed_again.text, typed_again.totals) == (formula.text, formula.totals)
        assert recall(str(formula), dict(formula.values)) == formula
        assert all(-(2**31) < end * 6 < 2**31 for end in formula.span)
        return
    assert offered
    assert text not in offered
    for reading in offered:
        check_understood_or_refused(reading)


@given(NOISE)
def test_any_text_is_refused_or_means_the_same_when_read_back(text):
    check_understood_or_refused(text)


@given(SUMS, st.integers(0, 60), st.sampled_from(["", *PIECES]))
def test_so_is_a_good_formula_with_a_slip_in_it(total, place, slip):
    check_understood_or_refused(total.text[:place] + slip + total.text[place:])
