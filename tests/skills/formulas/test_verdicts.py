from fractions import Fraction

import pytest
from icepool import d, d6, d10, d20

from skills.rules.distributions import chances
from skills.rules.notation import parse
from skills.rules.odds import known_chance
from skills.rules.refusal import Refusal
from skills.rules.resolver import describe, resolve
from tests.skills.formulas.sheet import SHEET, rolled


@pytest.mark.parametrize(
    ("typed", "situation", "face", "expected", "in_twenty"),
    [
        ("d20 + 3 >= 15", 0, 12, (15, 15, True), 9),
        ("d20 + 3 >= 15", 0, 11, (14, 15, False), 9),
        ("d20 + 3 >= 15", 2, 10, (15, 15, True), 11),
        ("d20 <= DEX", 0, 7, (7, 7, True), 7),
        ("d20 <= DEX", 0, 8, (8, 7, False), 7),
        ("d20 <= DEX", 2, 9, (9, 9, True), 9),
        ("d20 <= DEX", -2, 6, (6, 5, False), 5),
    ],
)
def test_a_target_gives_a_verdict_and_a_positive_modifier_helps(
    typed, situation, face, expected, in_twenty
):
    check = rolled(typed, situation)
    result = resolve(check, [face])
    assert (result.total, result.target, result.success) == expected
    assert known_chance(check) == Fraction(in_twenty, 20)


@pytest.mark.parametrize(
    ("typed", "totals", "total", "success"),
    [
        ("d20 + 5; d8; d8", (9, 3, 4), 9, None),
        ("2#d20; d8", (4, 5, 4), 4, None),
        ("d8; d20 vs 5; d8", (2, 5, 4), 5, True),
        ("3#d20 vs 5", (4, 5, 6), 4, None),
    ],
)
def test_of_several_totals_the_modifier_goes_to_the_checks_and_not_the_damage(
    typed, totals, total, success
):
    result = resolve(rolled(typed, 2), [2, 3, 4])
    assert (result.totals, result.total, result.success) == (totals, total, success)


def test_dice_that_are_not_counted_are_marked():
    assert parse("3d10cs>=8").evaluate([8, 7, 10]) == (2, (True, False, True))


def test_a_plain_roll_is_stored_as_the_first_release_stored_it():
    check = rolled("d6")
    assert set(describe(check)) == {"kind", "attribute", "modifiers", "formula"}
    assert "totals" not in describe(resolve(check, [1]))


@pytest.mark.parametrize("typed", ["d6; d6", "d6 vs 3"])
def test_an_amount_is_one_total_with_no_target(typed):
    with pytest.raises(Refusal, match="Damage is one total"):
        parse(typed).as_amount("Damage")


@pytest.mark.parametrize(
    ("typed", "succeeds"),
    [
        ("40d6 >= 150", 40 @ d6 >= 150),
        ("3d100 <= 120", 3 @ d(100) <= 120),
        ("10d10k5 >= 40", d10.highest(10, 5) >= 40),
        ("12d6dh4 <= 20", d6.lowest(12, 8) <= 20),
        ("100d20kl2 vs 3", d20.lowest(100, 2) >= 3),
        ("2d1000kh >= 900", d(1000).highest(2, 1) >= 900),
        ("30d10cs>=8 vs 10", 30 @ d10.map(lambda face: int(face >= 8)) >= 10),
        ("d20 adv + STR vs d20 + level", d20.highest(2, 1) + 2 >= d20 + 5),
        ("8d6 / 2 + d66 vs 50", (8 @ d6) // 2 + d6 * 10 + d6 >= 50),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_odds_too_many_to_list_are_as_icepool_says(typed, succeeds):
    assert chances(parse(typed, SHEET)) == [succeeds.probability(True)]


@pytest.mark.parametrize(
    "typed",
    ["1000d1000 vs 5", "101d2 vs 150", "d1000 * d1000 vs 5", "100d1000k50 vs 5", "20d100 vs 5"],
)
def test_odds_that_would_be_costly_are_not_given(typed):
    assert known_chance(rolled(typed)) is None


def test_a_formulas_totals_share_one_allowance_of_work():
    assert None not in chances(parse("20#40d6 vs 150"))
    assert set(chances(parse("; ".join(f"40d6 vs {n}" for n in range(150, 160))))) == {None}
