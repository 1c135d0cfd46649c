"""Half damage, and the card on which several attack at once."""

import pytest
from django.core.exceptions import PermissionDenied

from characters.actions.sheet import set_field
from rolls.actions.applying import apply_all, apply_roll
from rolls.actions.corrections import void
from rolls.attempts import Attempt
from rolls.fights.attacks import Attack, attack
from rolls.history.verify import verify
from rolls.play.hit_dice import roll_hit_dice
from tests.rolls.test_cards import feed, read
from tests.rolls.test_weapons import SWORD, give, use
from tests.table import client_for, refused


@pytest.fixture
def volley(x_in_six, healer, patient, faces):
    """Three hits on Osric for 1, 2 and 3, and then five misses at Mira."""
    goblins = [x_in_six.npc(f"Goblin {number}", shown=True) for number in range(1, 9)]
    attacks = [
        Attack(goblin.pk, give(goblin, **SWORD).name, (patient if i < 3 else healer).pk)
        for i, goblin in enumerate(goblins)
    ]
    faces(20, 1, 20, 2, 20, 3, *[1, 1] * 5)
    attack(x_in_six.gm, attacks, Attempt(visibility="everyone"))
    return list(x_in_six.campaign.rolls.order_by("number"))


def test_half_is_rounded_down_and_the_targets_player_may_take_it(x_in_six, patient, guard, faces):
    faces(20, 5)
    roll = use(x_in_six, give(guard, **SWORD), target=patient.pk, visibility="everyone")
    assert "Apply 5 to Osric Half" in read(x_in_six.teammate)[0]
    client_for(x_in_six.teammate).post(x_in_six.url("apply", roll.pk), {"half": "1"})
    assert x_in_six.pools(patient) == (2, 5)
    with refused("already been applied"):
        apply_roll(x_in_six.gm, roll.pk)


@pytest.mark.parametrize("is_hit_die", [True, False])
def test_a_roll_for_turn_order_or_for_health_is_not_damage(x_in_six, healer, is_hit_die):
    if is_hit_die:
        roll_hit_dice(x_in_six.gm, x_in_six.sheet(healer), [1])
    else:
        x_in_six.roll(healer, "initiative")
    roll = x_in_six.campaign.rolls.get()
    panel = client_for(x_in_six.gm).get(x_in_six.url("ruling-panel", roll.pk)).text
    assert x_in_six.url("apply", roll.pk) not in panel
    with refused("no damage or healing"):
        apply_roll(x_in_six.gm, roll.pk, healer.pk, "damage")


def test_attacks_together_tally_their_hits_and_each_reaches_its_target(x_in_six, volley):
    (gms,), (targets,), (others,) = map(read, (x_in_six.gm, x_in_six.teammate, x_in_six.player))
    assert gms.startswith("Sword 3 of 8 hit Apply all")
    assert "5 missed" in gms
    assert "Apply all" not in targets
    assert all(f"Apply {amount} to Osric Half" in targets for amount in (1, 2, 3))
    assert "3 damage" in others
    assert "Apply" not in others
    page = client_for(x_in_six.gm).get(x_in_six.url("roll", volley[0].pk)).text
    assert "asked by the GM" not in page


def test_apply_all_applies_each_hit_that_is_left_once(x_in_six, patient, volley):
    request_id = volley[0].request_id
    with refused(error=PermissionDenied):
        apply_all(x_in_six.teammate, request_id)
    void(x_in_six.gm, volley[0].pk, "Out of reach")
    apply_roll(x_in_six.teammate, volley[1].pk, half=True)
    client_for(x_in_six.gm).post(x_in_six.url("apply-all", request_id))
    assert x_in_six.pools(patient) == (4 - 1 - 3, 5)
    assert "Apply all" not in feed(x_in_six.gm)
    with refused("left to apply"):
        apply_all(x_in_six.gm, request_id)
    assert verify(x_in_six.campaign).faults == []


def test_apply_all_passes_over_a_target_who_has_gone(x_in_six, patient, volley):
    set_field(x_in_six.gm, patient.pk, "retired", True)
    with refused("left to apply"):
        apply_all(x_in_six.gm, volley[0].request_id)
