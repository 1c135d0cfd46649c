"""A Dwarf has Architecture 3, and one more at levels 4, 7 and 10."""

import pytest

from characters.actions.sheet import set_field
from characters.files.arrival import import_character
from rolls.actions.levels import change_level
from tests.rolls.history.reading import get, words
from tests.table import Table, refused


@pytest.fixture
def table(db):
    return Table.of("classic")


@pytest.fixture
def brok(table):
    """With three points from the GM."""
    character = table.character(table.player, "Brok", granted_points=3)
    return table.choose(character, "class", "dwarf")


def standing(table, character, skill="architecture"):
    build = table.sheet(character).build
    return build.rank(skill), build.points_left


def test_free_ranks_follow_the_level_cost_nothing_and_are_shown_as_free(table, brok):
    build = table.sheet(brok).build
    ranks = [build.at_level(level).rank("architecture") for level in (1, 3, 4, 7, 10, 20)]
    assert (ranks, build.points_left) == ([3, 3, 4, 5, 6, 6], 3)
    page = words(get(table.player, "edit-sheet", brok.pk).text)
    assert "Architecture 3 free from the class" in page
    assert "Free ranks: Architecture 3." in page


def test_points_go_on_top_and_a_free_rank_cannot_be_sold(table, brok):
    table.choose(brok, "rank", "architecture", rank=5)
    assert standing(table, brok) == (5, 1)
    with refused("gives Architecture 3 free"):
        table.choose(brok, "rank", "architecture", rank=2)


def test_a_point_that_a_level_pushes_past_six_comes_back(table, brok):
    table.choose(brok, "rank", "architecture", rank=6)
    set_field(table.gm, brok.pk, "level", 4)
    assert standing(table, brok) == (6, 1)
    copy = import_character(table.gm, get(table.gm, "export-character", brok.pk).json())
    assert standing(table, copy) == (6, 1)
    table.choose(brok, "rank", "architecture", rank=5)
    assert standing(table, brok) == (5, 2)


def test_a_point_that_came_back_and_was_spent_goes_with_that_level(table, brok):
    table.choose(brok, "rank", "architecture", rank=6)
    set_field(table.gm, brok.pk, "level", 4)
    table.choose(brok, "rank", "climb", rank=2)
    change_level(table.gm, brok.pk, 3, 4)
    assert [standing(table, brok, key) for key in ("architecture", "climb")] == [(6, 0), (1, 0)]


def test_another_class_takes_the_free_ranks_and_leaves_the_points(table, brok):
    table.choose(brok, "rank", "architecture", rank=4)
    table.choose(brok, "class", "elf")
    assert [standing(table, brok, key) for key in ("architecture", "search")] == [(2, 2), (2, 2)]
