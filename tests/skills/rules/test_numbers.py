import pytest

from skills.rules.catalogue import CharacterClass, Level, Stat
from skills.rules.numbers import read_numbers, write_numbers
from skills.rules.refusal import Refusal

ROWS = {
    key: Stat(key=key, name=name)
    for key, name in (("ac", "AC"), ("ranged_ac", "Ranged AC"), ("load", "Load"), ("d2", "Die 2"))
}


@pytest.mark.parametrize(
    "text",
    ["AC +4, Load -1", "ac+4;load−1", " AC: 4 ,\nLOAD = - 1, ", "+4 AC, -1 to load"],
)
def test_numbers_are_read_as_people_type_them(text):
    assert read_numbers(text, ROWS) == (("ac", 4), ("load", -1))


def test_what_is_written_reads_back():
    numbers = (("ranged_ac", 2), ("d2", -3), ("load", 0))
    assert write_numbers(numbers, ROWS) == "Ranged AC +2, Die 2 −3, Load +0"
    for signs in (True, False):
        assert read_numbers(write_numbers(numbers, ROWS, signs=signs), ROWS) == numbers


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("AC", "needs a name and then a whole number"),
        ("AC 1.5", "needs a name and then a whole number"),
        ("Lode 1", "Did you mean Load"),
        ("AC 1, ac 2", "AC is given twice"),
    ],
)
def test_a_fault_is_named(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_numbers(text, ROWS)


def test_a_class_table_carries_on_from_its_earlier_lines():
    first = Level(level=1, hit_die="d6", stats=(("ac", 1), ("load", 2)))
    third = Level(level=3, needs=500, stats=(("ac", 3),))
    table = CharacterClass(key="a", name="A", levels=(first, third))
    assert table.at(2) == Level(level=2, hit_die="d6", stats=first.stats)
    assert table.at(3) == Level(level=3, needs=500, hit_die="d6", stats=(("ac", 3), ("load", 2)))
    assert table.at(4).needs is None
