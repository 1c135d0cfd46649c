import re

import pytest

from skills.rules.checks import Term
from skills.rules.formulas import SneakAttack
from skills.rules.resolver import resolve
from skills.rules.workings import percents, workings
from tests.skills.formulas.sheet import rolled


def in_words(steps):
    return "".join(f"{text} {label}" if label else text for text, label in steps)


@pytest.mark.parametrize(
    ("typed", "faces", "expected"),
    [
        ("d20 + str + dex - dex", [9], "9 + 2 STR − 1 DEX + 1 DEX"),
        ("d20 + dex / 2", [9], "9 + −1 DEX / 2"),
        ("d8 + 2d6[fire] + str[rage]", [1, 2, 3], "1 + 2 + 3 fire + 2 STR rage"),
        ("(d6 + 1)[cold] * max(1, level)", [4], "(4 + 1) cold × (higher of 1 and 5 Level)"),
        ("d66", [3, 5], "3 × 10 + 5"),
        ("3d6 * 10 - 2d4", [6, 2, 4, 1, 3], "(6 + 2 + 4) × 10 − (1 + 3)"),
        ("2d6[fire] / 2", [6, 2], "(6 + 2) fire / 2"),
        ("4d6kh3", [6, 1, 4, 3], "6 + 4 + 3 (dropped 1)"),
        ("3d6cs>=5", [6, 1, 5], "2 (from 6, 1, 5)"),
        ("d20 + 0[luck] + 1", [9], "9 + 1"),
        ("min(d6, 3) + 0", [5], "(lower of 5 and 3)"),
        ("d6 + 0 * 2", [5], "5 + 0 × 2"),
    ],
)
def test_each_term_stands_in_its_place_with_its_label(typed, faces, expected):
    check = rolled(typed)
    [line] = workings(check, resolve(check, faces))
    assert in_words(line.steps) == expected


def test_each_total_has_its_own_target_verdict_and_odds():
    check = rolled("d20 <= dex; d20 vs d20; d8", 2)
    under, against, damage = workings(check, resolve(check, [10, 5, 7, 8]))
    assert in_words(under.target) == "7 DEX score + 2 Situation"
    assert (under.score, under.rolls_under) == ((10, 9, False), True)
    assert (in_words(against.steps), in_words(against.target)) == ("5 + 2 Situation", "7")
    assert (against.score.success, against.rolls_under) == (True, False)
    assert (damage.score.total, damage.target) == (8, [])
    assert percents(check) == [45, 62]


def test_a_sheet_full_of_standing_modifiers_can_all_be_added():
    check = SneakAttack(formula="1d6", rank=2, modifiers=(Term("Charm", 1),) * 500)
    result = resolve(check, [3])
    assert (result.total, len(workings(check, result)[0].steps)) == (1006, 501)


@pytest.mark.parametrize(("typed", "shown"), [("500d6 + 500d6", 30), ("20#50d6", 120)])
def test_a_card_lists_only_so_many_dice_and_counts_the_rest(typed, shown):
    check = rolled(typed)
    steps = [step for line in workings(check, resolve(check, [1] * 1000)) for step in line.steps]
    more = [int(count) for count in re.findall(r"(\d+) more", in_words(steps))]
    assert len(re.findall(r"1 \+", " ".join(step.text for step in steps))) == shown
    assert sum(more) == 1000 - shown
