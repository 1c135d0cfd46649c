from math import comb

import pytest

from rolls.actions.corrections import void
from rolls.actions.rolling import roll
from rolls.actions.table import allow_real_dice
from rolls.attempts import Attempt
from rolls.statistics.fairness import DieTally, chi_square_tail, judge
from rolls.statistics.figures import figures


def tally(*counts):
    die = DieTally(len(counts))
    for face, times in enumerate(counts, start=1):
        die.add(face, times)
    return die


@pytest.mark.parametrize(
    ("freedom", "critical_values"),
    [
        (1, (3.841, 6.635, 10.828)),
        (2, (5.991, 9.210, 13.816)),
        (3, (7.815, 11.345, 16.266)),
        (5, (11.070, 15.086, 20.515)),
        (10, (18.307, 23.209, 29.588)),
        (19, (30.144, 36.191, 43.820)),
    ],
)
def test_the_tail_matches_the_published_critical_values(freedom, critical_values):
    tails = [chi_square_tail(value, freedom) for value in critical_values]
    assert tails == pytest.approx([0.05, 0.01, 0.001], rel=1e-3)


def test_the_extremes_neither_overflow_nor_divide_by_zero():
    assert tally(10, 10, 10, 10).p_value == 1
    (finding,) = judge([tally(10**6, 0, 0, 0, 0, 0)])
    assert (finding.doubtful, finding.how_often) == (True, "less than once in a million")


def test_there_is_no_verdict_until_each_face_is_expected_ten_times():
    too_few, enough = judge([tally(59, 0, 0, 0, 0, 0), tally(60, 0, 0, 0, 0, 0)])
    assert (too_few.p_value, too_few.doubtful, enough.doubtful) == (None, False, True)


def test_a_fluke_among_several_sizes_is_not_doubted():
    # Chi-square is (14² + 14²) / 50 = 7.84, a z of 2.8: 0.0051, which is under 1/100 but not 1/200.
    coin = tally(64, 36)
    assert judge([coin])[0].doubtful
    assert judge([coin, tally(1, 1, 1)])[0].doubtful
    assert not judge([coin, tally(10, 10, 10)])[0].doubtful
    assert judge([coin])[0].how_often == "about once in 200"


def test_a_fair_coin_is_seldom_doubted_at_the_smallest_sample():
    doubted = (heads for heads in range(21) if judge([tally(heads, 20 - heads)])[0].doubtful)
    assert sum(comb(20, heads) for heads in doubted) / 2**20 < 0.012


@pytest.mark.parametrize("sides", [2, 6, 20, 21, 30, 100, 999, 1000])
def test_every_face_falls_in_the_run_that_names_it(sides):
    bins = tally(*[1] * sides).bins
    assert [face for run in bins for face in run.faces] == list(range(1, sides + 1))
    assert all(run.rolled == len(run.faces) == run.expected for run in bins)


def test_dropped_and_void_dice_count_and_real_dice_do_not(x_in_six, faces):
    gm = x_in_six.gm
    allow_real_dice(gm, allowed=True)
    faces(1, 4, 4, 1)
    roll(gm, None, Attempt(formula="2d4kh1"))
    void(gm, roll(gm, None, Attempt(formula="d4 + d1")).pk, "A slip")
    roll(gm, None, Attempt(formula="d4", faces=(2,)))
    fairness = figures(gm).fairness
    (finding,) = fairness.findings
    assert [run.rolled for run in finding.die.bins] == [1, 0, 0, 2]
    assert fairness.entered == 1
