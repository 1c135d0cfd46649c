"""A player types the name of someone whose sheet is hidden, and the GM ties the two together."""

import pytest

from characters.actions.health import damage
from characters.actions.sheet import set_field
from rolls.actions.corrections import void
from rolls.actions.rulings import declare, reveal, tie
from rolls.fragments import cards
from rolls.history.verify import verify
from rolls.visibility import seen_by
from tests.table import client_for, fresh, refused


@pytest.fixture
def sentry(x_in_six):
    """Hidden, at 10 Flesh of 20 and with no Grit."""
    return x_in_six.npc("Sentry", max_flesh=20, flesh=10, max_grit=0)


@pytest.fixture
def treat(x_in_six, healer, faces):
    def treat(*rolled, subject="Sentry", **details):
        faces(*rolled)
        return x_in_six.roll(healer, "first-aid", subject=subject, **details)

    return treat


def card(table, seat, roll):
    return cards.card(table.campaign.slug, seen_by(seat, fresh(roll)))


def test_the_gm_sees_that_no_sheet_changed_until_one_is_chosen(x_in_six, sentry, treat):
    roll = treat(3)
    players_card = card(x_in_six, x_in_six.player, roll)
    assert "No sheet changed" in card(x_in_six, x_in_six.gm, roll)
    assert "No sheet" not in players_card

    tie(x_in_six.gm, roll.pk, sentry.pk)

    assert x_in_six.flesh(sentry) == 13
    assert "No sheet" not in card(x_in_six, x_in_six.gm, roll)
    assert card(x_in_six, x_in_six.player, roll) == players_card
    assert verify(x_in_six.campaign).faults == []
    with refused("no typed name left"):
        tie(x_in_six.gm, roll.pk, sentry.pk)


@pytest.mark.parametrize("typed", ["sentry", "The Sentry"])
def test_the_dialog_preselects_a_match(x_in_six, sentry, guard, treat, typed):
    address = x_in_six.url("ruling-panel", treat(3, subject=typed).pk)
    dialog = client_for(x_in_six.gm).get(address).text
    assert f'value="{sentry.pk}" checked' in dialog
    assert dialog.count("checked") == 1


@pytest.mark.parametrize(("outcome", "flesh"), [("success", 1), ("failure", 10)])
def test_a_sneak_attack_is_confirmed_and_tied_in_one_act(x_in_six, thief, sentry, outcome, flesh):
    roll = x_in_six.roll(thief, "sneak-attack", subject="the man at the gate", formula="3")
    declare(x_in_six.gm, roll.pk, outcome, sentry.pk)
    assert x_in_six.flesh(sentry) == flesh
    assert "Sentry" not in card(x_in_six, x_in_six.player, roll)


def test_a_foiled_attack_wounds_nobody_when_it_is_tied_afterwards(x_in_six, thief, sentry):
    roll = x_in_six.roll(thief, "sneak-attack", subject="Sentry", formula="3")
    declare(x_in_six.gm, roll.pk, "failure")
    tie(x_in_six.gm, roll.pk, sentry.pk)
    assert x_in_six.flesh(sentry) == 10


@pytest.mark.parametrize("tied", [False, True])
def test_after_show_he_is_not_treated_again_until_he_is_hurt(x_in_six, sentry, treat, tied):
    roll = treat(3)
    if tied:
        tie(x_in_six.gm, roll.pk, sentry.pk)
    set_field(x_in_six.gm, sentry.pk, "shown", True)
    with refused("already had"):
        treat(target=sentry.pk)
    damage(x_in_six.gm, sentry.pk, 1)
    assert treat(1, target=sentry.pk).outcome == "success"


def test_an_injury_to_a_hidden_sheet_lifts_the_limit_only_on_a_name_tied_to_it(
    x_in_six, sentry, treat
):
    roll = treat(3)
    damage(x_in_six.gm, sentry.pk, 1)
    with refused("already had"):
        treat()
    tie(x_in_six.gm, roll.pk, sentry.pk)
    damage(x_in_six.gm, sentry.pk, 1)
    assert treat(1).outcome == "success"


def test_a_second_name_for_one_patient_gets_no_second_treatment(x_in_six, sentry, treat):
    tie(x_in_six.gm, treat(3).pk, sentry.pk)
    again = treat(2, subject="The watchman")
    with refused("Sentry has already had First Aid"):
        tie(x_in_six.gm, again.pk, sentry.pk)


def test_a_blind_treatment_that_is_tied_waits_for_the_reveal(x_in_six, sentry, treat):
    roll = tie(x_in_six.gm, treat(3, visibility="gm").pk, sentry.pk)
    assert x_in_six.flesh(sentry) == 10
    reveal(x_in_six.gm, roll.pk)
    assert (x_in_six.flesh(sentry), x_in_six.marks(sentry)) == (13, [("treated", "Sentry")])


def test_a_void_takes_it_back_from_the_sheet_that_was_tied(x_in_six, healer, sentry, treat):
    void(x_in_six.gm, tie(x_in_six.gm, treat(3).pk, sentry.pk).pk, "A slip")
    assert (x_in_six.flesh(sentry), x_in_six.marks(sentry), x_in_six.marks(healer)) == (10, [], [])


def test_tied_to_a_players_character_the_card_says_what_really_moved(x_in_six, patient, treat):
    set_field(x_in_six.gm, patient.pk, "pool-flesh", 9)
    roll = tie(x_in_six.gm, treat(3, subject="Ossy").pk, patient.pk)
    assert roll.effects == ["Ossy regains 1 Flesh, and is at full Flesh."]
