import pytest

from skills.rules.hints import Ambiguous
from skills.rules.notation import parse
from skills.rules.refusal import Refusal
from tests.skills.formulas.sheet import SHEET


def readings(typed):
    with pytest.raises(Ambiguous) as doubt:
        parse(typed, SHEET)
    return [reading.text for reading in doubt.value.readings]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("6x4d6", ["6#4d6", "6 × 4d6"]),
        ("/r 6 X 4d6k3 # Scores", ["6#4d6kh3 # Scores", "6 × 4d6kh3 # Scores"]),
        ("5d10x10", ["5d10 × 10"]),
        ("5d10 >= 8", ["5d10 ≥ 8", "5d10cs≥8"]),
        ("3d6<=2 luck", ["3d6 ≤ 2 # luck", "3d6cs≤2 # luck"]),
        ("d20+1>15", ["1d20 + 1 ≥ 15", "1d20 + 1 ≥ 16"]),
        ("d20 < dex", ["1d20 ≤ DEX score", "1d20 ≤ DEX score − 1"]),
        ("5d10>8", ["5d10 ≥ 8", "5d10cs≥8", "5d10 ≥ 9", "5d10cs≥9"]),
        ("5d10>10", ["5d10 ≥ 10", "5d10cs≥10", "5d10 ≥ 11"]),
        ("d20+2 str", ["1d20 + 2 + STR", "1d20 + 2 # str"]),
        ("d20 vs 9 poison save", ["1d20 + Poison save ≥ 9", "1d20 ≥ 9 # poison save"]),
        ("d20 attack; d8", ["1d20 + attack; 1d8", "1d20[attack]; 1d8"]),
        ("d20 stealth adv", ["2d20kh1 # stealth", "1d20 # stealth adv"]),
        ("d20 stealth + 2", ["1d20 # stealth + 2"]),
        ("d20 plus 2", ["1d20 # plus 2"]),
        ("d20 + 5 d8", ["1d20 + 5d8", "1d20 + 5 + 1d8", "1d20 + 5; 1d8"]),
    ],
)
def test_each_supported_reading_is_offered_and_can_be_rolled(typed, offered):
    assert [str(parse(text, SHEET)) for text in readings(typed)] == offered


def test_two_doubts_are_settled_one_at_a_time():
    first, _ = readings("2xd20 > 10")
    assert [parse(text).text for text in readings(first)] == ["2#1d20 ≥ 10", "2#1d20 ≥ 11"]


def test_a_formula_that_is_wrong_in_every_reading_is_refused_for_that():
    with pytest.raises(Refusal, match="no number called") as refusal:
        parse("6x4d6 + luck", SHEET)
    assert not isinstance(refusal.value, Ambiguous)


def test_where_no_buttons_can_be_shown_the_message_gives_the_readings():
    with pytest.raises(Refusal, match=r"“6#4d6” \(6 separate rolls\) or “6 × 4d6”"):
        parse("6x4d6")
