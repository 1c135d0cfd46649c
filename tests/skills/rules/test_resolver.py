import json
from fractions import Fraction

import pytest

from skills.rules.checks import Term
from skills.rules.formulas import FormulaRoll, ScoreRoll, SneakAttack
from skills.rules.names import name_key
from skills.rules.odds import chance, curve, in_six, percent
from skills.rules.resolver import describe, read_check, read_result, resolve
from skills.rules.trained import D20Check
from skills.rules.x_in_six import RankCheck

TERMS = {"attribute": Term("Strength", 1), "modifiers": (Term("Rain ☂", -2), Term("Rope", 1))}


@pytest.mark.parametrize(
    "check",
    [
        RankCheck(rank=3, heals=True, **TERMS),
        RankCheck(rank=6, no_sure_things=True),
        D20Check(level=7, trained=True, difficulty=15, **TERMS),
        D20Check(level=1, trained=False).with_point(free=True),
        FormulaRoll(formula="4d6kh3 + 1", modifiers=(Term("Situation", 2),)),
        FormulaRoll(formula="1d20 + STR ≥ 15; 1d8", values=(Term("STR", 2),)),
        SneakAttack(formula="1d6 + 1", rank=4),
        ScoreRoll(formula="4d6dl1"),
    ],
    ids=lambda check: check.kind,
)
def test_checks_and_results_survive_the_trip_through_json(check):
    result = resolve(check, [place % sides + 1 for place, sides in enumerate(check.sides)])
    stored = json.loads(json.dumps([describe(check), describe(result)]))
    assert stored == [describe(check), describe(result)]
    assert (read_check(stored[0]), read_result(stored[1])) == (check, result)


@pytest.mark.parametrize("faces", [[], [0], [7], [1, 1]])
def test_faces_that_do_not_fit_the_dice_are_an_error(faces):
    with pytest.raises(ValueError, match="do not fit"):
        resolve(RankCheck(rank=1), faces)


def test_each_score_is_rolled_from_dice_of_its_own():
    result = resolve(ScoreRoll(formula="3d6"), [face for face in range(1, 7) for _ in range(3)])
    assert [term.value for term in result.terms] == [3, 6, 9, 12, 15, 18]


def test_only_the_hopeless_and_the_certain_read_as_0_and_100_percent():
    odds = ("0", "1/1000", "1/8", "999/1000", "1")
    assert [percent(Fraction(each)) for each in odds] == [0, 1, 13, 99, 100]


def test_x_in_six_odds_are_sixths_unless_two_dice_need_thirty_sixths():
    said = [in_six(Fraction(each)) for each in ("0", "1/36", "2/3", "35/36", "1")]
    assert said == ["0 in 6", "1 in 36", "4 in 6", "35 in 36", "6 in 6"]


@pytest.mark.parametrize(
    "check",
    [
        RankCheck(rank=2, **TERMS),
        RankCheck(rank=6),
        RankCheck(rank=6, no_sure_things=True),
        D20Check(level=20, trained=True, difficulty=15),
    ],
)
def test_the_curve_gives_the_odds_at_every_modifier(check):
    for shift in range(-45, 46):
        assert curve(check, str).at(shift) == str(chance(check.plain(shift)))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Old Élvish", "  old   elvish! "),
        ("King's tomb", "KINGS-TOMB"),
        ("Straße", "STRASSE"),
        ("Łódź Fjørd", "lodz fjord"),
        ("𝐄lvish", "elvish"),
    ],
)
def test_names_match_ignoring_case_accents_punctuation_and_extra_spaces(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("Room 1", "Room 2"), ("कल", "काल"), ("?", "!")])
def test_different_names_stay_different(one, other):
    assert name_key(one) != name_key(other)
