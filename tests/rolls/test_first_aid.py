import pytest

from characters.actions.health import damage
from characters.actions.marks import lift_mark
from characters.actions.sheet import set_field
from characters.fragments import party, sheet
from rolls.actions.rulings import declare, reveal
from rolls.actions.table import new_encounter
from rolls.visibility import visible_entries
from tests.table import refused


@pytest.fixture
def treat(x_in_six, healer, patient, faces):
    def treat(*rolled, **details):
        faces(*rolled)
        return x_in_six.roll(healer, "first-aid", target=patient.pk, **details)

    return treat


def test_success_restores_the_number_rolled(x_in_six, patient, treat):
    assert treat(2).effects == ["Osric regains 2 Flesh."]
    assert x_in_six.flesh(patient) == 7


def test_failure_costs_one_flesh_for_each_point_missed_by_and_no_grit(x_in_six, patient, treat):
    treat(5)
    assert (x_in_six.flesh(patient), x_in_six.grit(patient)) == (3, 4)


@pytest.mark.parametrize(("face", "flesh"), [(4, 9), (6, 3)])
def test_healing_is_the_face_and_the_miss_is_the_total(
    x_in_six, healer, patient, treat, face, flesh
):
    set_field(x_in_six.gm, healer.pk, "intelligence", 13)
    treat(face)
    assert x_in_six.flesh(patient) == flesh


def test_healing_stops_at_maximum_flesh(x_in_six, patient, treat):
    set_field(x_in_six.gm, patient.pk, "pool-flesh", 9)
    assert treat(3).effects == ["Osric regains 1 Flesh, and is at full Flesh."]
    assert x_in_six.flesh(patient) == 10


@pytest.mark.parametrize(("rolled", "flesh"), [((1, 4), 9), ((6, 6), 4)])
def test_two_dice_heal_the_higher_face_or_deal_one(x_in_six, healer, patient, treat, rolled, flesh):
    x_in_six.choose(healer, "rank", "first-aid", rank=6, by=x_in_six.gm)
    treat(*rolled)
    assert x_in_six.flesh(patient) == flesh


@pytest.mark.parametrize("face", [1, 6])
def test_one_treatment_whoever_the_healer_and_a_failure_counts(x_in_six, patient, treat, face):
    treat(face)
    with refused("already had First Aid"):
        treat()
    with refused("already had First Aid"):
        x_in_six.roll(patient, "first-aid", subject="osric")


def test_the_limit_lifts_with_a_new_encounter(x_in_six, patient, treat):
    treat(1)
    new_encounter(x_in_six.gm)
    treat(2)
    assert x_in_six.flesh(patient) == 8


def test_the_limit_lifts_when_flesh_is_lost_but_not_grit(x_in_six, patient, treat):
    treat(1)
    damage(x_in_six.gm, patient.pk, 4)
    with refused("already had"):
        treat()
    damage(x_in_six.gm, patient.pk, 1)
    treat(2)
    assert x_in_six.flesh(patient) == 7


def test_a_lower_maximum_is_no_new_injury(x_in_six, patient, treat):
    treat(1)
    set_field(x_in_six.gm, patient.pk, "max-flesh", 3)
    with refused("already had"):
        treat()


def test_only_the_gm_lifts_the_limit_by_hand(x_in_six, patient, treat):
    treat(1)
    mark = patient.marks.get()
    with refused("Only the GM"):
        lift_mark(x_in_six.teammate, patient.pk, mark.pk)
    lift_mark(x_in_six.gm, patient.pk, mark.pk)
    assert treat(1).outcome == "success"


def test_a_patient_with_no_sheet_has_the_same_limit_until_hurt(x_in_six, healer, patient, faces):
    faces(2, 3, 1)
    x_in_six.roll(healer, "first-aid", subject="The miller")
    with refused("already had"):
        x_in_six.roll(patient, "first-aid", subject="the Miller!")
    attack = x_in_six.roll(patient, "sneak-attack", subject="The miller", formula="d6")
    declare(x_in_six.gm, attack.pk, "success")
    again = x_in_six.roll(healer, "first-aid", subject="The miller")
    assert again.effects == ["The miller regains 1 Flesh."]


def test_treating_an_npc_does_not_tell_how_much_flesh_it_has(x_in_six, healer, guard, faces):
    faces(3)
    assert x_in_six.roll(healer, "first-aid", target=guard.pk).effects == ["Guard regains 3 Flesh."]


@pytest.mark.parametrize(("face", "flesh"), [(2, 7), (5, 3)])
def test_blind_first_aid_changes_nothing_visible_until_revealed(
    x_in_six, healer, patient, treat, face, flesh
):
    def in_sight():
        seat = x_in_six.teammate
        return sheet(seat, x_in_six.sheet(patient).character), party(seat), [*visible_entries(seat)]

    before = in_sight()
    roll = treat(face, visibility="gm")
    assert in_sight() == before
    assert x_in_six.flesh(patient) == 5
    with refused("already had"):
        treat()
    reveal(x_in_six.gm, roll.pk)
    assert (x_in_six.flesh(patient), x_in_six.marks(patient)) == (flesh, [("treated", "Osric")])
    with refused("already see"):
        reveal(x_in_six.gm, roll.pk)


def test_a_blind_treatments_limit_lifts_when_it_would_have_anyway(x_in_six, patient, treat):
    roll = treat(2, visibility="gm")
    new_encounter(x_in_six.gm)
    reveal(x_in_six.gm, roll.pk)
    assert (x_in_six.flesh(patient), x_in_six.marks(patient)) == (7, [])


def test_a_private_treatment_applies_at_once_and_not_again_when_revealed(x_in_six, patient, treat):
    roll = treat(2, visibility="private")
    assert x_in_six.flesh(patient) == 7
    reveal(x_in_six.gm, roll.pk)
    assert x_in_six.flesh(patient) == 7
