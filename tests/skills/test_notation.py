from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d, d4, d6, d20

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
    ],
)
def test_what_players_type_is_understood(typed, understood):
    assert parse(typed).text == understood


@pytest.mark.parametrize(
    ("typed", "label"),
    [("d20 # Élan – 2 × #1 ", "Élan – 2 × #1"), ("d20#", ""), ("d20 # 🧙\u200d♀️", "🧙\u200d♀️")],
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
        ("d20 + 5 d8", "Did you mean 5d8"),
        ("4d6d1", "4d6dl1"),
        ("4d6k3", "kh for the highest"),
        ("4d6kh3kl1", "Keep or drop once"),
        ("2d6r1", "rerolls"),
        ("d20>15", "disagree"),
        ("d20<15", "disagree"),
        ("d1!", "Exploding"),
        ("d6/2", "division"),
        ("d6*1.5", "whole numbers"),
        ("d6, d8", "one formula at a time"),
        ("d20 adv", "2d20kh"),
        ("d20 stealth", "after #"),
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
    ],
)
def test_totals_are_distributed_as_icepool_says(typed, die):
    formula = parse(typed)
    every = product(*(range(1, sides + 1) for sides in formula.sides))
    assert Counter(formula.evaluate(faces).total for faces in every) == dict(die.items())
    assert formula.span == (die.min_outcome(), die.max_outcome())


PIECES = [*"0126d%+-*x() #!", "d6", "2d20", "kh", "dl", "999", "/r"]


@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_understood_or_refused(text):
    try:
        formula = parse(text)
    except Refusal:
        return
    assert parse(formula.text).text == formula.text


FORMULAS = st.recursive(
    st.from_regex(r"[0-9]{1,4}|[2-9]d[1-9][0-9]?(kh|kl|dh|dl)?|d%", fullmatch=True),
    lambda part: (
        st.tuples(part, st.sampled_from("+-*"), part).map("".join)
        | part.map("({})".format)
        | part.map("(-{})".format)
    ),
    max_leaves=8,
)


@given(FORMULAS, st.randoms())
def test_the_canonical_text_means_the_same_and_totals_fit_32_bits(text, random):
    try:
        formula = parse(text, allow_flat=True)
    except Refusal as refusal:
        reason = str(refusal)
    else:
        again = parse(formula.text, allow_flat=True)
        faces = [random.randint(1, sides) for sides in formula.sides]
        assert (again.text, again.evaluate(faces)) == (formula.text, formula.evaluate(faces))
        least, most = formula.span
        assert -(2**31) < least * 6 <= formula.evaluate(faces).total * 6 <= most * 6 < 2**31
        return
    assert "could total more" in reason or "10 deep" in reason
