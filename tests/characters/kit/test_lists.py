from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.kit.lists import read_list
from skills.rules.refusal import Refusal

NAMES = st.sampled_from(
    ["Lantern", "Iron spike", "Box", "Sword +1", "Épée", "火把", "Key 3", "Pouch (flint, steel)"]
)
COUNTED = ["{name} x{n}", "{name} × {n}", "{n} {name}", "{n}x {name}", "{name} ({n:,})"]
THINGS = st.lists(
    st.tuples(NAMES, st.none() | st.integers(0, 99_999), st.sampled_from(COUNTED)), min_size=1
)
LAYOUTS = [("", ", "), ("", "; "), ("", "\n"), ("- ", "\r\n"), ("• ", "\n\n"), ("1. ", "\n")]


@given(THINGS, st.sampled_from(LAYOUTS))
def test_a_list_reads_the_same_however_it_is_written(things, layout):
    bullet, between = layout
    lines = [name if n is None else form.format(name=name, n=n) for name, n, form in things]
    text = between.join(bullet + line for line in lines)
    assert read_list(text) == [(name, n) for name, n, _ in things]


@given(st.text() | st.text("x×3 ,;()[]-*•'\t\nft\u200b"))
def test_any_text_gives_tidy_names_or_a_refusal(text):
    with suppress(Refusal):
        for name, number in read_list(text):
            assert name == " ".join(name.split())
            assert 0 < len(name) <= 80
            assert 0 <= (number or 0) <= 999_999_999


@given(st.text("bcé ,;()-\n", max_size=60))
def test_no_letter_is_lost(text):
    names = "".join(name for name, _ in read_list(text))
    assert list(filter(str.isalpha, names)) == list(filter(str.isalpha, text))


@pytest.mark.parametrize(
    "name",
    [
        *("Rope, 50 ft", "Pole, 10'", "50 ft rope", "10-foot pole", "Rations, 7 days"),
        *("2 handed sword", "2x4 plank", "2 x 4 plank", "Ruby, 1,000 gp", "Wax", "Onyx 3"),
    ],
)
def test_a_measure_is_part_of_a_name(name):
    assert read_list(name) == [(name, None)]
    assert read_list(f"Oil, {name}, Chalk") == [("Oil", None), (name, None), ("Chalk", None)]


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("Lantern, Oil x3, and Chalk", [("Lantern", None), ("Oil", 3), ("Chalk", None)]),
        ("Rope, 50 ft x2, 3 torches", [("Rope, 50 ft", 2), ("torches", 3)]),
        ("Arrows, 20, Bolts: 10", [("Arrows", 20), ("Bolts", 10)]),
        ("Rations, iron\nOil\t3\n", [("Rations, iron", None), ("Oil", 3)]),
        ("1,200 caltrops", [("caltrops", 1200)]),
        (" , ;\n- \n", []),
    ],
)
def test_lists_from_paper(text, things):
    assert read_list(text) == things


def test_a_known_name_keeps_its_comma():
    listed = read_list("Crossbow, light x2, Oil", {"Crossbow, light"}.__contains__)
    assert listed == [("Crossbow, light", 2), ("Oil", None)]


@pytest.mark.parametrize(("text", "reason"), [("a" * 81, "over 80"), ("a," * 2001, "in parts")])
def test_what_is_too_long_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_list(text)
