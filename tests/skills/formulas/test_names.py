import pytest

from skills.rules.checks import Term
from skills.rules.notation import parse, recall
from skills.rules.refusal import Refusal
from tests.skills.formulas.sheet import NAMES, SHEET


@pytest.mark.parametrize(
    ("typed", "understood", "total"),
    [
        ("d20 + STR", "1d20 + STR", 12),
        ("d20+@str", "1d20 + STR", 12),
        ("d20 + strength", "1d20 + Strength", 12),
        ("d20 + str MOD", "1d20 + STR mod", 12),
        ("d20 + Str Score", "1d20 + STR score", 26),
        ("d20 - dex", "1d20 − DEX", 11),
        ("d20 + ATTACK + level", "1d20 + attack + Level", 18),
        ("d20 + level / 2", "1d20 + Level / 2", 12),
        ("d20 + level x 2", "1d20 + Level × 2", 20),
        ("d20xlevel", "1d20 × Level", 50),
        ("d20 + poison_save", "1d20 + Poison save", 22),
        ("d20 + poison save + poison", "1d20 + Poison save + Poison", 23),
        ("d20 + xp / 1000", "1d20 + XP / 1000", 12),
        ("d20 + epees", "1d20 + Épées", 12),
        ("d20 + arrows 1", "1d20 + @arrows_1", 14),
        ("d20 + @d6", "1d20 + @d6", 19),
        ("d20 + STR[rage] sneaking", "1d20 + STR[rage]", 12),
    ],
)
def test_a_name_reads_the_sheet(typed, understood, total):
    formula = parse(typed, SHEET)
    assert (formula.text, formula.evaluate([10]).total) == (understood, total)


@pytest.mark.parametrize(
    ("typed", "understood", "target"),
    [
        ("d20 <= DEX", "1d20 ≤ DEX score", 7),
        ("d20 vs @strength climbing", "1d20 ≥ Strength score", 16),
        ("d20 <= DEX score + 2", "1d20 ≤ DEX score + 2", 9),
        ("d20 <= DEX mod", "1d20 ≤ DEX mod", -1),
        ("d20 >= 10 + STR", "1d20 ≥ 10 + STR", 12),
        ("d20 + STR vs armour class", "1d20 + STR ≥ Armour class", 14),
        ("3d6 <= level", "3d6 ≤ Level", 5),
    ],
)
def test_an_attribute_is_its_score_only_when_it_is_the_whole_target(typed, understood, target):
    formula = parse(typed, SHEET)
    assert formula.text == understood
    assert formula.scores([1] * len(formula.sides))[0].target == target


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("d20 + strenght", r"“strenght”. Did you mean Strength\?"),
        ("d20 + @atack vs 15", "“atack”. Did you mean attack"),
        ("d20 vs silvr", "Did you mean Silver"),
        ("d20 + qqq", "Name an attribute"),
    ],
)
def test_an_unknown_name_is_refused_with_the_nearest(typed, advice):
    with pytest.raises(Refusal, match=advice):
        parse(typed, SHEET)


def test_a_counter_after_the_dice_is_only_a_label():
    assert str(parse("3d6 silver", SHEET)) == "3d6 # silver"


def test_a_formula_gives_each_value_that_it_read_once():
    formula = parse("d20 + str + STR + silver <= dex", SHEET)
    assert formula.values == (Term("STR", 2), Term("Silver", 30), Term("DEX score", 7))


def test_only_the_values_that_are_read_are_worked_out():
    class Lazy(dict):
        def __getitem__(self, name):
            asked.add(name)
            return super().__getitem__(name)

    asked = set()
    parse("d20 + level", Lazy(NAMES))
    assert asked == {"Level"}


def test_a_stored_name_that_is_gone_is_never_read_as_a_shorter_one():
    with pytest.raises(Refusal, match="no number called “Poison save”"):
        recall("1d20 + Poison save", {"Poison": 1})


def test_a_divisor_that_the_sheet_makes_zero_is_refused():
    with pytest.raises(Refusal, match="divide by zero"):
        parse("d6 / (dex + 1)", SHEET)
