import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404

from characters.actions.creation import pass_character
from characters.actions.sheet import set_field
from tests.table import refused


@pytest.fixture
def mira(x_in_six):
    return x_in_six.character(x_in_six.player, "Mira")


def test_a_borrower_plays_the_character_until_the_loan_ends(x_in_six, mira, faces):
    pass_character(x_in_six.player, mira.pk, x_in_six.teammate.pk, for_good=False)
    faces(1, 1)
    for seat in (x_in_six.player, x_in_six.teammate):
        assert x_in_six.roll(mira, "swim", by=seat).seat == seat
    pass_character(x_in_six.teammate, mira.pk, None, for_good=False)
    with refused(error=PermissionDenied):
        x_in_six.roll(mira, "swim", by=x_in_six.teammate)


def test_a_borrower_cannot_keep_the_character_or_lend_it_on(x_in_six, mira):
    pass_character(x_in_six.gm, mira.pk, x_in_six.teammate.pk, for_good=False)
    for seat, for_good in ((x_in_six.teammate, True), (x_in_six.gm, False)):
        with refused(error=PermissionDenied):
            pass_character(x_in_six.teammate, mira.pk, seat.pk, for_good=for_good)


def test_handing_over_is_for_good(x_in_six, mira):
    handed = pass_character(x_in_six.player, mira.pk, x_in_six.teammate.pk, for_good=True)
    assert handed.owner == x_in_six.teammate
    with refused(error=PermissionDenied):
        set_field(x_in_six.player, mira.pk, "name", "Mine")


def test_a_character_stays_at_its_table_and_an_npc_with_the_gm(x_in_six, mira):
    ogre = x_in_six.npc("Ogre")
    with refused(error=Http404):
        pass_character(x_in_six.player, mira.pk, x_in_six.outsider.pk, for_good=True)
    with refused("stays with the GM"):
        pass_character(x_in_six.gm, ogre.pk, x_in_six.player.pk, for_good=False)
