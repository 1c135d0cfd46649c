"""A prompt goes away when it can no longer be answered, unless that would tell a secret."""

import pytest

from characters.actions.creation import pass_character
from characters.actions.health import damage
from characters.actions.languages import set_language
from characters.actions.sheet import set_field
from rolls.actions.corrections import void
from rolls.visibility import prompts
from tests.rolls.test_cards import read


@pytest.mark.parametrize(
    ("skill", "face", "why"),
    [
        ("search", 6, "Has already tried Crypt"),
        ("language", 6, "Has already tried Crypt"),
        ("language", 1, "Already knows Crypt"),
    ],
)
def test_it_goes_with_a_lock_or_a_language_and_comes_back_with_a_void(
    x_in_six, healer, faces, skill, face, why
):
    x_in_six.ask([healer], skill, subject="Crypt")
    faces(face)
    roll = x_in_six.roll(healer, skill, subject="crypt")
    assert prompts(x_in_six.player) == []
    assert read(x_in_six.gm)[-1].endswith(why)
    void(x_in_six.gm, roll.pk, "A slip")
    assert len(prompts(x_in_six.player)) == 1


@pytest.mark.parametrize("face", [1, 6])
def test_it_goes_with_the_players_own_blind_try_however_that_came_out(
    x_in_six, healer, faces, face
):
    x_in_six.ask([healer], "search", subject="Crypt")
    faces(face)
    x_in_six.roll(healer, "search", subject="Crypt", visibility="gm")
    assert prompts(x_in_six.player) == []


def test_it_stays_for_a_different_place_of_the_same_name(x_in_six, healer, faces):
    faces(6)
    x_in_six.roll(healer, "search", subject="Crypt")
    x_in_six.ask([healer], "search", subject="Crypt", elsewhere=True)
    assert len(prompts(x_in_six.player)) == 1


def test_it_stays_after_a_try_that_the_gm_made_in_secret(x_in_six, healer):
    x_in_six.ask([healer], "search", subject="Crypt")
    x_in_six.roll(healer, "search", subject="Crypt", by=x_in_six.gm, visibility="gm")
    assert len(prompts(x_in_six.player)) == 1


def test_it_does_not_tell_which_language_was_asked_for_blind(x_in_six, healer, faces):
    set_language(x_in_six.gm, "language", "Aklo", "common", met=True)
    x_in_six.ask([healer], "language", subject="Aklo", visibility="gm")
    faces(1)
    x_in_six.roll(healer, "language", subject="Aklo")
    assert len(prompts(x_in_six.player)) == 1


def test_it_goes_with_a_treatment_that_the_player_saw_and_no_secret_wound_brings_it_back(
    x_in_six, healer, patient, guard, faces
):
    x_in_six.ask([healer], "first-aid", target=guard.pk)
    faces(1)
    x_in_six.roll(patient, "first-aid", target=guard.pk)
    assert prompts(x_in_six.player) == []
    damage(x_in_six.gm, guard.pk, 10)
    assert prompts(x_in_six.player) == []


def test_it_stays_after_another_players_private_treatment(x_in_six, healer, patient, guard):
    x_in_six.ask([healer], "first-aid", target=guard.pk)
    x_in_six.roll(patient, "first-aid", target=guard.pk, visibility="private")
    assert len(prompts(x_in_six.player)) == 1


@pytest.mark.parametrize(("shown", "left"), [(True, 0), (False, 1)])
def test_it_goes_with_a_patient_whom_the_player_knew(x_in_six, healer, shown, left):
    npc = x_in_six.npc("Hob", shown=shown)
    x_in_six.ask([healer], "first-aid", target=npc.pk)
    set_field(x_in_six.gm, npc.pk, "retired", True)
    assert len(prompts(x_in_six.player)) == left


def test_it_follows_a_character_who_is_handed_over(x_in_six, healer):
    x_in_six.ask([healer], "climb")
    pass_character(x_in_six.player, healer.pk, x_in_six.teammate.pk, for_good=True)
    assert (len(prompts(x_in_six.player)), len(prompts(x_in_six.teammate))) == (0, 1)
