import pytest

from characters.actions.health import damage, heal
from characters.actions.sheet import set_field


@pytest.fixture
def mira(x_in_six):
    return x_in_six.character(x_in_six.player, "Mira", max_grit=5, max_flesh=8)


def test_damage_empties_grit_first_and_then_flesh(x_in_six, mira):
    assert x_in_six.pools(damage(x_in_six.player, mira.pk, 3)) == (2, 8)
    assert x_in_six.pools(damage(x_in_six.player, mira.pk, 3)) == (0, 7)
    assert not x_in_six.sheet(mira).is_down


def test_neither_drops_below_zero_and_at_zero_flesh_the_character_is_down(x_in_six, mira):
    assert x_in_six.pools(damage(x_in_six.gm, mira.pk, 99)) == (0, 0)
    assert x_in_six.sheet(mira).is_down


def test_healing_restores_flesh_and_then_grit_up_to_their_maximums(x_in_six, mira):
    damage(x_in_six.gm, mira.pk, 8)
    assert [x_in_six.pools(heal(x_in_six.gm, mira.pk, by)) for by in (2, 2, 99)] == [
        (0, 7),
        (1, 8),
        (5, 8),
    ]


def test_maximums_are_typed_in_and_raising_one_heals_no_wound(x_in_six, mira):
    damage(x_in_six.gm, mira.pk, 1)
    set_field(x_in_six.player, mira.pk, "max-grit", "9")
    set_field(x_in_six.player, mira.pk, "max-flesh", "9")
    assert x_in_six.pools(mira) == (4, 9)
