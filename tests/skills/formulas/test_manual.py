"""The manual's examples are read as it says."""

import doctest
import re
from pathlib import Path

import pytest

from skills.rules.notation import parse
from tests.skills.formulas.sheet import SHEET
from tests.skills.formulas.test_doubts import readings

PAGE = Path(__file__).parents[3] / "docs" / "dice.md"


def examples(heading):
    """Each text in the first column of the tables with that heading, and those in the second."""
    for table in re.findall(
        rf"\| Typed \| {heading} .*\n.*\n((?:\|.*\n)+)", PAGE.read_text("utf-8")
    ):
        for row in table.splitlines():
            typed, given = (re.findall("`(.+?)`", cell) for cell in row.split("|")[1:3])
            yield from ((text, given) for text in typed)


@pytest.mark.parametrize(("typed", "understood"), list(examples("Understood as")))
def test_an_example_is_understood(typed, understood):
    assert [str(parse(typed, SHEET))] == understood


@pytest.mark.parametrize(("typed", "offered"), list(examples("Readings")))
def test_a_doubtful_example_has_its_readings(typed, offered):
    assert [str(parse(text, SHEET)) for text in readings(typed)] == offered


def test_the_python_session_runs():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, 8)
