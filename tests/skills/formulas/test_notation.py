from collections import Counter
from itertools import product

import pytest
from icepool import d, d4, d6, d20, highest, lowest

from skills.rules.notation import parse
from skills.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("d20", "1d20"),
        ("1D20", "1d20"),
        ("2D6 + 1d4 - 1", "2d6 + 1d4 − 1"),
        (" 2 d 6+1 \n", "2d6 + 1"),
        ("2 d6", "2d6"),
        ("d20\u00a0+\u20095", "1d20 + 5"),
        *((f"d20{dash}1", "1d20 − 1") for dash in "-−–—‑"),
        ("d20+-1", "1d20 − 1"),
        *((f"3d6{times}10", "3d6 × 10") for times in "*xX×"),
        ("２ｄ６＋１", "2d6 + 1"),
        ("4d6kh3", "4d6kh3"),
        ("4d6 KH 3", "4d6kh3"),
        ("2d20kl", "2d20kl1"),
        ("2d20kh+5", "2d20kh1 + 5"),
        ("4d6dl1", "4d6dl1"),
        ("4d6dh", "4d6dh1"),
        ("d%", "1d100"),
        *((f"{command} d6", "1d6") for command in ("/r", "/roll", "!r", "!ROLL")),
        ("/rd6", "1d6"),
        ("(d6+1)x2", "(1d6 + 1) × 2"),
        ("((d6))", "1d6"),
        ("10-(d6-1)", "10 − (1d6 − 1)"),
        ("-d4", "−1d4"),
        ("1000d1000", "1000d1000"),
        ("4d6k3", "4d6kh3"),
        ("4d6d1", "4d6dl1"),
        *((f"d20{word}", "2d20kh1") for word in (" adv", "ADV", " advantage")),
        *((f"d20 {word}", "2d20kl1") for word in ("dis", "disadv", "disadvantage")),
        ("d20 + 5 adv", "2d20kh1 + 5"),
        ("d20 + d4 adv vs 15", "2d20kh1 + 1d4 ≥ 15"),
        ("d20 vs 15 dis; d8 adv", "2d20kl1 ≥ 15; 2d8kh1"),
        ("d66", "1d6 × 10 + 1d6"),
        ("2 * D66", "2 × (1d6 × 10 + 1d6)"),
        ("1d66", "1d66"),
        ("6*4d6", "6 × 4d6"),
        ("100x3d6", "100 × 3d6"),
        ("5d10 x 10", "5d10 × 10"),
        ("d6x60", "1d6 × 60"),
        ("d6x6d6", "1d6 × 6d6"),
        *((f"d6{over}2", "1d6 / 2") for over in "/÷"),
        ("d6 * (5 / 2)", "1d6 × (5 / 2)"),
        ("MAX(1,d6-2)", "max(1, 1d6 − 2)"),
        ("min (d6, d8, -1)", "min(1d6, 1d8, −1)"),
        *((f"d20+3{sign}15", "1d20 + 3 ≥ 15") for sign in (">=", " vs ", " VS. ", "≥")),
        *((f"d20{sign}-1", "1d20 ≤ −1") for sign in ("<=", "≤")),
        ("d20 vs d20 + 1", "1d20 ≥ 1d20 + 1"),
        ("2d6 >= 8", "2d6 ≥ 8"),
        ("2d20kh >= 8", "2d20kh1 ≥ 8"),
        *((typed, "5d10 ≥ 8") for typed in ("5d10 vs 8", "(5d10) >= 8")),
        ("5d10cs>=8", "5d10cs≥8"),
        ("5d10 CS <= 2 vs 3", "5d10cs≤2 ≥ 3"),
        ("d20+5;d8+2;", "1d20 + 5; 1d8 + 2"),
        *((typed, "6#4d6dl1") for typed in ("6#4d6dl1", "6 # 4d6d1", "2#4d6d1; 4#4d6d1")),
        ("2#d20 vs 12; d8", "2#1d20 ≥ 12; 1d8"),
        ("5; 5; d6", "5; 5; 1d6"),
        ("d8 + d6 [ Holy  fire ]", "1d8 + 1d6[Holy fire]"),
        ("(d6+1)[cold] + 2[rage]", "(1d6 + 1)[cold] + 2[rage]"),
        ("d20+5 to hit; d8 damage", "(1d20 + 5)[to hit]; 1d8[damage]"),
    ],
)
def test_what_players_type_is_understood(typed, understood):
    assert parse(typed).text == understood


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("d20 # Élan – 2 × #1 ", "Élan – 2 × #1"),
        ("d20#", ""),
        ("d20 # 🧙\u200d♀️", "🧙\u200d♀️"),
        ("d20 # one; d6 adv", "one; d6 adv"),
        ("d20 Stealth", "Stealth"),
        ("d20 xylophone, half-heard (again)!", "xylophone, half-heard (again)!"),
        ("d20 disarm the khan", "disarm the khan"),
        ("d20 隠密 # again", "隠密 again"),
    ],
)
def test_a_label_is_kept_as_typed_and_apart_from_the_formula(typed, label):
    formula = parse(typed)
    assert (formula.text, formula.label) == ("1d20", label)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("", "Type some dice"),
        ("/roll # nothing", "Type some dice"),
        ("7", "no dice"),
        ("1d6 1d8", "between the parts"),
        ("1d6 d8", "between the parts"),
        ("1d2 0", "between the parts"),
        ("2(d6)", "between the parts"),
        ("4d6kh3kl1", "Keep or drop once"),
        ("2d6r1", "rerolls"),
        ("d1!", "Exploding"),
        ("d6 e6", "Exploding"),
        ("4d6 d1", "between the parts"),
        ("d6 / (d6 - 3)", "divide by zero"),
        ("max(d6)", "two values or more"),
        ("(d6, d8)", "a total of each"),
        ("d20 = 15", "one target"),
        ("d20 >= 5 <= 10", "one target"),
        ("d20 vs", "stops short"),
        ("d20 vs 999999999", "could total more"),
        ("d6;;d6", "stops short"),
        *((typed, "single die") for typed in ("2d6 adv", "d20 adv dis", "d66 adv", "3 adv")),
        *((typed, "Count against a face") for typed in ("5d10cs>=11", "5d10cs>=")),
        ("5d10cs", "To count the dice"),
        *((typed, "Square brackets") for typed in ("d6[]", "[fire]d6", "d6[a", "d6[#1]")),
        ("d20 + STR", "no sheet here"),
        ("0#d6", "at least once"),
        *((typed, "20 totals") for typed in ("21#d6", "20#d6; d8", "9" * 99 + "#d6")),
        ("20#51d6", "1,000 dice"),
        ("(" * 10 + "2 * d66 + 1" + ")*2+1" * 10, "10 deep"),
        ("+".join(["d66"] * 20), "Spelt out"),
        ("d6*1.5", "whole numbers"),
        ("d6, d8", "or ; for a total of each"),
        ("d6²", "not dice notation"),
        ("d20+", "stops short"),
        ("d6x", "stops short"),
        ("d6--1", "out of place"),
        ("d6**2", "out of place"),
        ("2d", "how many sides"),
        ("(d6", "left open"),
        ("d6)", "closes too soon"),
        ("0d6", "at least one die"),
        ("1d0", "1 to 1,000 sides"),
        ("d1001", "1 to 1,000 sides"),
        ("999999d6", "1,000 dice"),
        ("600d6 + 401d6", "1,000 dice"),
        ("4d6kh5", "cannot keep 5"),
        ("4d6kh0", "cannot keep 0"),
        ("4d6dl4", "cannot drop 4"),
        ("4d6dl0", "cannot drop 0"),
        ("d1000*d1000*d1000", "could total more"),
        ("d6-999999999", "could total more"),
        ("(" * 11 + "d6" + ")" * 11, "10 deep"),
        ("d6 #" + "a" * 197, "200 characters"),
        *((f"d6 # a{hidden}b", "hidden character") for hidden in "\0\n\x1b\u202e\ud800"),
    ],
    ids=ascii,
)
def test_anything_else_is_refused_with_a_hint(typed, hint):
    with pytest.raises(Refusal, match=hint):
        parse(typed)


def test_flat_damage_needs_no_dice():
    formula = parse("2 + 3", allow_flat=True)
    assert (formula.sides, formula.evaluate([])) == ((), (5, ()))


@pytest.mark.parametrize("typed", ["3 # dagger", "3#dagger", "3 dagger"])
def test_flat_damage_with_a_label_is_not_a_repeat(typed):
    assert str(parse(typed, allow_flat=True)) == "3 # dagger"


def test_words_after_the_last_total_alone_label_the_whole_roll():
    assert str(parse("d20+5; d8 longsword")) == "1d20 + 5; 1d8 # longsword"


def test_dice_are_drawn_in_the_order_written_and_dropped_ones_are_marked():
    formula = parse("4d6dl1 - d4 + 2d20kl")
    assert formula.sides == (6, 6, 6, 6, 4, 20, 20)
    total, kept = formula.evaluate([2, 5, 2, 6, 3, 17, 4])
    assert total == 13 - 3 + 4
    assert kept == (True, True, False, True, True, False, True)


def test_the_wrong_number_of_faces_is_an_error():
    with pytest.raises(ValueError, match="takes 2 faces"):
        parse("2d6").evaluate([1])


def test_a_formula_at_the_length_limit_can_be_read_back():
    formula = parse("+".join(["d6"] * 67))
    assert parse(formula.text).text == formula.text
    assert parse(formula.text).sides == (6,) * 67


@pytest.mark.parametrize(
    ("typed", "die"),
    [
        ("2d6 + 1d4 - 1", 2 @ d6 + d4 - 1),
        ("4d6kh3", d6.highest(4, 3)),
        ("4d6dl1", d6.highest(4, 3)),
        ("3d6dh1", d6.lowest(3, 2)),
        ("2d20kl", d20.lowest(2, 1)),
        ("d%", d(100)),
        ("3d6*10", (3 @ d6) * 10),
        ("1 + d4*2 - d6", 1 + d4 * 2 - d6),
        ("(d4 - 3) * (d6 - 2)", (d4 - 3) * (d6 - 2)),
        ("-d4 - (d6 - 1)", -d4 - (d6 - 1)),
        ("(d6 - 4) / 2", (d6 - 4) // 2),
        ("d20 / (-d4)", d20 // -d4),
        ("max(1, d6 - 2)", highest(1, d6 - 2)),
        ("min(d4, d6, 3)", lowest(d4, d6, 3)),
        ("d66", d6 * 10 + d6),
        ("d20 dis + 1", d20.lowest(2, 1) + 1),
        ("3d6cs>=5", 3 @ d6.map(lambda face: int(face >= 5))),
    ],
)
def test_totals_are_distributed_as_icepool_says(typed, die):
    formula = parse(typed)
    every = product(*(range(1, sides + 1) for sides in formula.sides))
    assert Counter(formula.evaluate(faces).total for faces in every) == dict(die.items())
    assert formula.span == (die.min_outcome(), die.max_outcome())
