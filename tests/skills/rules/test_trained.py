from fractions import Fraction
from itertools import product

import pytest
from icepool import d

from skills.rules.checks import Term
from skills.rules.odds import chance, opposed_chance
from skills.rules.resolver import resolve
from skills.rules.trained import D20Check


def check(level, trained, attribute=0, difficulty=None):
    term = Term("Wisdom", attribute)
    return D20Check(level=level, trained=trained, attribute=term, difficulty=difficulty)


@pytest.mark.parametrize("level", range(1, 21))
def test_the_total_is_the_d20_and_the_bonus_and_meeting_the_difficulty_succeeds(level):
    bonuses = {True: level + 4, False: level // 2}
    for trained, attribute, face in product(bonuses, range(-5, 11), range(1, 21)):
        result = resolve(check(level, trained, attribute, 20), [face])
        total = face + bonuses[trained] + attribute
        assert (result.total, result.success) == (total, total >= 20)


@pytest.mark.parametrize(
    ("level", "trained", "untrained"), [(1, 5, 0), (2, 6, 1), (7, 11, 3), (20, 24, 10)]
)
def test_the_worked_bonuses(level, trained, untrained):
    assert (check(level, True).bonus, check(level, False).bonus) == (trained, untrained)


def test_a_one_or_a_twenty_is_nothing_special():
    assert resolve(check(20, True, difficulty=25), [1]).success is True
    assert resolve(check(1, False, difficulty=25), [20]).success is False


def test_with_no_difficulty_there_is_no_verdict():
    assert resolve(check(1, True), [20]).success is None


def test_a_skill_point_adds_a_d8_trained_and_a_d4_untrained():
    assert check(1, True).with_point().sides == (20, 8)
    assert check(1, False).with_point().sides == (20, 4)
    assert resolve(check(1, True).with_point(), [10, 7]).total == 22


@pytest.mark.parametrize("free", [False, True])
def test_a_roll_takes_one_point_and_the_free_one_counts(free):
    assert check(1, True).with_point(free=free).point_die is None


def test_the_worked_odds():
    seven, nothing = check(3, True, difficulty=15), check(1, False, difficulty=15)
    assert (chance(seven), chance(seven.with_point())) == (Fraction(13, 20), Fraction(139, 160))
    assert (chance(nothing), chance(nothing.with_point())) == (Fraction(3, 10), Fraction(17, 40))


def test_odds_with_and_without_a_point_agree_with_icepool():
    for level, trained, difficulty in product((1, 2, 7, 20), (True, False), range(5, 45, 5)):
        made = check(level, trained, -1, difficulty)
        total = d(20) - 1 + (level + 4 if trained else level // 2)
        helped = total + d(8 if trained else 4)
        assert chance(made) == total.probability(">=", difficulty)
        assert chance(made.with_point()) == helped.probability(">=", difficulty)


@pytest.mark.parametrize("attribute", [-5, 0, 4])
def test_opposed_odds_agree_with_icepool_and_give_ties_to_the_defender(attribute):
    actor, observer = check(1, True, attribute), check(10, False)
    ours, theirs = d(20) + 5 + attribute, d(20) + 5
    assert opposed_chance(actor, observer) == (ours > theirs).probability(True)
    both = opposed_chance(actor.with_point(), observer.with_point())
    assert both == (ours + d(8) > theirs + d(4)).probability(True)
