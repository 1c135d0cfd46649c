from fractions import Fraction
from itertools import product

import pytest
from icepool import d6

from skills.rules.checks import Term
from skills.rules.formulas import SneakAttack
from skills.rules.odds import chance, opposed_chance
from skills.rules.resolver import resolve
from skills.rules.x_in_six import RankCheck

RANKS = FACES = range(1, 7)
PAIRS = list(product(FACES, FACES))
ADJUSTMENTS = list(product(range(-3, 4), range(-4, 7)))


def check(rank, attribute=0, penalty=0, **details):
    terms = {"attribute": Term("Strength", attribute), "modifiers": (Term("Penalty", -penalty),)}
    return RankCheck(rank=rank, **terms, **details)


@pytest.mark.parametrize("rank", range(1, 6))
def test_success_is_face_less_attribute_plus_penalty_at_or_under_the_rank(rank):
    for (attribute, penalty), face in product(ADJUSTMENTS, FACES):
        result = resolve(check(rank, attribute, penalty), [face])
        total = face - attribute + penalty
        assert (result.total, result.target, result.success) == (total, rank, total <= rank)
        assert result.margin == max(0, rank - total)


def test_modifiers_move_the_die_so_rank_five_with_plus_one_is_one_die():
    assert check(5, +1).sides == (6,)


def test_at_rank_six_only_two_sixes_fail_whatever_the_modifiers():
    for (attribute, penalty), faces in product(ADJUSTMENTS, PAIRS):
        result = resolve(check(6, attribute, penalty), faces)
        assert result.success == (faces != (6, 6))
        assert result.margin == max(0, 6 - (min(faces) - attribute + penalty))


@pytest.mark.parametrize("rank", RANKS)
def test_no_sure_things_takes_two_dice_at_either_end_and_one_between(rank):
    for attribute, penalty in ADJUSTMENTS:
        made, odds = (
            check(rank, attribute, penalty, no_sure_things=True),
            rank + attribute - penalty,
        )
        if odds >= 6:
            expected = {faces: faces != (6, 6) for faces in PAIRS}
        elif odds <= 0:
            expected = {faces: faces == (1, 1) for faces in PAIRS}
        else:
            expected = {(face,): face <= odds for face in FACES}
        assert {faces: resolve(made, faces).success for faces in expected} == expected


@pytest.mark.parametrize(
    ("rank", "attribute", "penalty", "as_written", "no_sure_things"),
    [
        (1, 0, 0, "1/6", "1/6"),
        (1, -1, 0, "0", "1/36"),
        (3, 1, 0, "2/3", "2/3"),
        (5, 1, 0, "1", "35/36"),
        (6, -3, 3, "35/36", "1/36"),
    ],
)
def test_the_worked_odds(rank, attribute, penalty, as_written, no_sure_things):
    assert chance(check(rank, attribute, penalty)) == Fraction(as_written)
    assert chance(check(rank, attribute, penalty, no_sure_things=True)) == Fraction(no_sure_things)


def margins(rank, bonus):
    """The margin of a success, or −1 for a failure."""
    if rank == 6:
        return d6.lowest(2).map(lambda low: -1 if low == 6 else max(0, rank - low + bonus))
    return (rank - d6 + bonus).clip(-1, None)


def test_odds_agree_with_icepool():
    for rank, bonus in product(RANKS, range(-7, 8)):
        assert chance(check(rank, bonus)) == margins(rank, bonus).probability(">=", 0)


def test_opposed_odds_agree_with_icepool():
    for rank, bonus, other, other_bonus in product(RANKS, (-2, 0, 3), RANKS, (-1, 0)):
        wins = margins(rank, bonus) > margins(other, other_bonus)
        odds = opposed_chance(check(rank, bonus), check(other, other_bonus))
        assert odds == wins.probability(True)


@pytest.mark.parametrize(
    ("rank", "attribute", "observer", "odds"),
    [(1, 0, 1, "5/36"), (3, 1, 2, "7/12"), (4, 0, 4, "7/18"), (6, 0, 3, "199/216")],
)
def test_the_worked_opposed_odds(rank, attribute, observer, odds):
    assert opposed_chance(check(rank, attribute), check(observer)) == Fraction(odds)


@pytest.mark.parametrize(
    ("attribute", "face", "health"), [(0, 2, +2), (0, 5, -2), (1, 4, +4), (1, 6, -2)]
)
def test_the_worked_first_aid_at_rank_three(attribute, face, health):
    assert resolve(check(3, attribute, heals=True), [face]).health == health


def test_first_aid_heals_the_face_or_costs_the_miss():
    for rank, (attribute, penalty), face in product(range(1, 6), ADJUSTMENTS, FACES):
        miss = face - attribute + penalty - rank
        result = resolve(check(rank, attribute, penalty, heals=True), [face])
        assert result.health == (-miss if miss > 0 else face)


def test_first_aid_with_two_dice_heals_the_higher_face_or_deals_one():
    for faces in PAIRS:
        expert, hopeless = check(6, -3, heals=True), check(1, -3, heals=True, no_sure_things=True)
        assert resolve(expert, faces).health == (-1 if faces == (6, 6) else max(faces))
        assert resolve(hopeless, faces).health == (1 if faces == (1, 1) else -1)


@pytest.mark.parametrize("rank", RANKS)
def test_sneak_attack_multiplies_the_whole_result_by_the_rank(rank):
    result = resolve(SneakAttack(formula="1d6 + 2", rank=rank), [3])
    assert (result.total, result.health) == (5 * rank, -5 * rank)


def test_a_feeble_sneak_attack_heals_nobody():
    assert resolve(SneakAttack(formula="1d4 − 3", rank=3), [1]).health == 0
