import pytest

from characters.actions.sheet import set_field
from rolls.actions.levels import change_level
from tests.table import refused


@pytest.fixture
def mira(x_in_six):
    return x_in_six.character(x_in_six.player, "Mira")


def standing(table, character, skill="climb"):
    build = table.sheet(character).build
    return build.rank(skill), build.points_left


def test_each_of_the_twelve_skills_starts_at_rank_one(x_in_six, mira):
    assert [row.number for row in x_in_six.sheet(mira).rows] == [1] * 12


def test_scores_become_modifiers_by_the_table(x_in_six, mira):
    catalogue = x_in_six.sheet(mira).catalogue
    expected = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert dict(catalogue.modifiers) == dict(zip(range(3, 19), expected, strict=True))


def test_a_specialist_has_four_points_at_level_one_and_two_each_later_level(x_in_six, mira):
    build = x_in_six.sheet(mira).build
    assert [build.at_level(level).points_left for level in range(1, 21)] == [*range(4, 43, 2)]


@pytest.mark.parametrize("key", ["fighter", "cleric", "magic-user"])
def test_the_other_classes_have_none(x_in_six, mira, key):
    x_in_six.choose(mira, "class", key)
    set_field(x_in_six.player, mira.pk, "level", 20)
    with refused("you have 0"):
        x_in_six.choose(mira, "rank", "climb", rank=2)


def test_a_skill_point_raises_one_rank_by_one_and_lowering_frees_it(x_in_six, mira):
    x_in_six.choose(mira, "rank", "climb", rank=4)
    assert standing(x_in_six, mira) == (4, 1)
    with refused("takes 2 skill points"):
        x_in_six.choose(mira, "rank", "swim", rank=3)
    x_in_six.choose(mira, "rank", "climb", rank=2)
    assert standing(x_in_six, mira) == (2, 3)


def test_the_gm_can_grant_more_points_or_a_rank_but_not_beyond_six(x_in_six, mira):
    set_field(x_in_six.gm, mira.pk, "granted_points", 1)
    x_in_six.choose(mira, "rank", "climb", rank=6)
    x_in_six.choose(mira, "rank", "swim", rank=3, by=x_in_six.gm)
    assert standing(x_in_six, mira, "swim") == (3, 0)
    with refused("from 1 to 6"):
        x_in_six.choose(mira, "rank", "climb", rank=7, by=x_in_six.gm)


def test_a_change_of_class_may_not_leave_ranks_unpaid(x_in_six, mira):
    x_in_six.choose(mira, "rank", "climb", rank=2)
    with refused("would break the sheet"):
        x_in_six.choose(mira, "class", "fighter")


def test_only_the_gm_takes_back_a_level_and_its_ranks_go_with_it(x_in_six, mira):
    x_in_six.choose(mira, "rank", "climb", rank=5)
    set_field(x_in_six.player, mira.pk, "level", 2)
    x_in_six.choose(mira, "rank", "swim", rank=3)
    with refused("Only the GM"):
        set_field(x_in_six.player, mira.pk, "level", 1)
    change_level(x_in_six.gm, mira.pk, 1, 2)
    assert (standing(x_in_six, mira), standing(x_in_six, mira, "swim")) == ((5, 0), (1, 0))


def test_levels_run_from_one_to_twenty(x_in_six, mira):
    for level in (0, 21):
        with refused("from 1 to 20"):
            set_field(x_in_six.gm, mira.pk, "level", level)
