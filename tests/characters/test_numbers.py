import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.numbers import Amount, read_amount, read_number, write_total
from skills.rules.refusal import Refusal

MARKS = ["", ",", ".", " ", "'", "’", "\xa0", "\u202f", "\u2009"]


@st.composite
def numbers(draw):
    """A number, and one way to write it."""
    number = draw(st.integers(0, 999_999_999))
    return number, f"{number:,}".replace(",", draw(st.sampled_from(MARKS)))


@given(
    st.sampled_from(["", "=", "= "]),
    st.sampled_from(["", "+", "-"]),
    numbers(),
    st.lists(st.tuples(st.sampled_from(["+", "-", " + ", " − ", "–"]), numbers()), max_size=4),
)
def test_any_sum_of_grouped_numbers_adds_up(equals, sign, first, rest):
    typed = equals + sign + first[1] + "".join(operator + text for operator, (_, text) in rest)
    total = -first[0] if sign == "-" else first[0]
    total += sum(number if "+" in operator else -number for operator, (number, _) in rest)
    assert read_amount(typed) == Amount(total, is_change=bool(sign) and not equals)


@given(st.integers(-999_999_999, 999_999_999))
def test_a_total_reads_back_as_itself(total):
    assert read_amount(write_total(total)) == Amount(total, is_change=False)


@given(st.integers(0, 999_999), st.sampled_from(".,"), st.integers(1, 99))
def test_no_fraction_is_taken_for_a_whole_number(whole, point, part):
    with pytest.raises(Refusal, match="is a fraction"):
        read_amount(f"{whole}{point}{part}")


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("12,50,000", 1_250_000),
        ("1,00,00,000", 10_000_000),
        ("１，２５０", 1250),
        ("١٬٢٥٠", 1250),
        ("\u200e−3", -3),
        (" + 2 ", 2),
        ("007", 7),
        ("5.", 5),
        ("12.0", 12),
        ("1,250.00", 1250),
        ("1.250,00", 1250),
    ],
)
def test_a_number_is_read_as_any_country_writes_it(typed, number):
    assert read_number(typed) == number


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *(
            (typed, "is a fraction, or its thousands")
            for typed in (".5", "0.500", "1250 75", "1,000.500", "1234,567", "1.000.00", "1,0000")
        ),
        *((typed, "is not a number") for typed in ("10²", "½", "1e3", "5 gp", "2*3", "5=", "==5")),
        *((typed, "lacks a number") for typed in ("+", "=", "5-", "--5", "5+-3")),
        ("9" * 5000, "too long"),
    ],
    ids=lambda text: text[:12],
)
def test_what_is_not_clearly_a_whole_number_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_amount(typed)
