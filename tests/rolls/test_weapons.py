"""Weapons, spells and abilities, and applying what they roll."""

import pytest
from django.core.exceptions import PermissionDenied

from characters.actions.health import damage
from characters.actions.sheet import set_field
from rolls.actions.applying import apply_roll
from rolls.actions.corrections import undo, void
from rolls.actions.rolling import roll_saved
from rolls.actions.rulings import reveal
from rolls.actions.table import rest
from rolls.attempts import Attempt
from rolls.history.verify import verify
from rolls.visibility import seen_by
from tests.rolls.history.reading import get, lines
from tests.rolls.test_leaks import CHANCE, Observer
from tests.security.scene import undone
from tests.table import fresh, refused

SWORD = {"name": "Sword", "hit": "melee", "against": "ac", "formula": "1d8"}
BOW = {"name": "Bow", "hit": "ranged", "against": "ranged_ac", "formula": "1d6"}
SPELL = {"kind": "ability", "name": "Mend", "formula": "1d6 + Level", "does": "healing"}


def give(character, **values):
    return character.items.create(**{"kind": "gear", "value": 1} | values)


def use(table, item, *, by=None, **attempt):
    seat = by or item.character.owner or table.gm
    return roll_saved(seat, item.character_id, item.pk, Attempt(**attempt))


@pytest.fixture
def sword(x_in_six):
    """In the hands of someone with +1 for level and +1 for Strength."""
    return give(x_in_six.character(x_in_six.player, "Mira", strength=13), **SWORD)


@pytest.mark.parametrize(
    ("face", "armour", "verdict"),
    [(10, 12, "Hit"), (9, 12, "Miss"), (20, 30, "Hit"), (1, 2, "Miss")],
)
def test_one_card_says_hit_or_miss_and_the_damage(
    x_in_six, sword, guard, faces, face, armour, verdict
):
    set_field(x_in_six.gm, guard.pk, "stat-ac", armour)
    faces(face, 5)
    roll = use(x_in_six, sword, target=guard.pk)
    seen = seen_by(x_in_six.player, roll)
    assert (seen.verdict, seen.totals, seen.to_apply) == (verdict, (face + 2, 5), None)
    assert seen_by(x_in_six.gm, roll).to_apply == (5 if verdict == "Hit" else None)


def test_players_get_the_same_bytes_whatever_an_npcs_armour(x_in_six, sword, guard, faces):
    received = []
    for armour in (9, 14):
        with undone():
            set_field(x_in_six.gm, guard.pk, "stat-ac", armour)
            observer = Observer(x_in_six, x_in_six.player, sword.character)
            faces(15, 5, 16, 2)
            for roll in (use(x_in_six, sword, target=guard.pk), use(x_in_six, sword)):
                for seat in (x_in_six.player, x_in_six.gm)[bool(roll.aim.target) :]:
                    apply_roll(seat, roll.pk, guard.pk)
                    observer.listen()
            received.append(CHANCE.sub("", str(observer.everything())))
    assert received[0] == received[1]


def test_the_target_can_be_chosen_after_the_roll_but_only_once(
    x_in_six, sword, guard, patient, faces
):
    faces(10, 5)
    roll = use(x_in_six, sword)
    assert seen_by(x_in_six.player, roll).offers_targets
    with refused(error=PermissionDenied):
        apply_roll(x_in_six.teammate, roll.pk, guard.pk)
    assert apply_roll(x_in_six.player, roll.pk, guard.pk).outcome == "success"
    for target in (patient, guard):
        with refused("has its target"):
            apply_roll(x_in_six.player, roll.pk, target.pk)
    assert x_in_six.pools(guard) == (4, 20)


def test_a_player_cannot_aim_at_a_hidden_npc(x_in_six, sword, faces):
    lurker = x_in_six.npc("Lurker")
    faces(10, 5)
    roll = use(x_in_six, sword)
    with refused("at the table"):
        apply_roll(x_in_six.player, roll.pk, lurker.pk)
    for _ in range(2):
        apply_roll(x_in_six.gm, roll.pk, lurker.pk)
    assert "Someone takes 5 damage" in lines(x_in_six.player, kind="roll")[0]
    assert "Lurker" not in get(x_in_six.player).text


def test_the_targets_player_applies_it_once_and_a_void_takes_it_back(
    x_in_six, guard, patient, faces
):
    faces(15, 6)
    roll = use(x_in_six, give(guard, **SWORD), target=patient.pk, visibility="everyone")
    assert [seen_by(seat, roll).to_apply for seat in (x_in_six.teammate, x_in_six.player)] == [
        6,
        None,
    ]
    with refused(error=PermissionDenied):
        apply_roll(x_in_six.player, roll.pk)
    assert apply_roll(x_in_six.teammate, roll.pk).effects == ["Osric takes 6 damage."]
    with refused("already been applied"):
        apply_roll(x_in_six.gm, roll.pk)
    assert x_in_six.pools(patient) == (0, 3)
    void(x_in_six.gm, roll.pk, "Out of reach")
    assert x_in_six.pools(patient) == (4, 5)
    with refused("is void"):
        apply_roll(x_in_six.gm, roll.pk)
    assert verify(x_in_six.campaign).faults == []


def test_revealing_a_secret_attack_does_not_offer_it_again(x_in_six, guard, patient, faces):
    faces(15, 2)
    roll = apply_roll(x_in_six.gm, use(x_in_six, give(guard, **SWORD), target=patient.pk).pk)
    assert seen_by(x_in_six.teammate, reveal(x_in_six.gm, roll.pk)).to_apply is None


def test_a_miss_is_not_applied(x_in_six, sword, guard, faces):
    faces(2, 8)
    roll = use(x_in_six, sword, target=guard.pk)
    with refused("missed"):
        apply_roll(x_in_six.gm, roll.pk)


def test_damage_is_never_below_nothing(x_in_six, sword, faces):
    faces(10, 1)
    assert use(x_in_six, give(sword.character, **SWORD | {"formula": "1d4 − 2"})).amount == 0


def test_the_gm_applies_any_formula_to_each_of_several(x_in_six, healer, patient, faces):
    faces(3)
    roll = x_in_six.roll(healer, formula="d6")
    with refused(error=PermissionDenied):
        apply_roll(x_in_six.player, roll.pk, healer.pk, "healing")
    for target in (healer, patient):
        apply_roll(x_in_six.gm, roll.pk, target.pk, "damage")
    undo(x_in_six.gm, x_in_six.last_change().number, "He ducked")
    assert fresh(roll).effects == ["Mira takes 3 damage."]
    assert (x_in_six.grit(healer), x_in_six.grit(patient)) == (1, 4)


def test_each_shot_uses_an_arrow_which_a_void_returns(x_in_six, healer, faces):
    bow = give(healer, **BOW, ammunition="Arrows")
    with refused("Bow needs Arrows"):
        use(x_in_six, bow)
    arrows = give(healer, name="arrow")
    faces(10, 3)
    shot = use(x_in_six, bow)
    with refused("has no arrow left"):
        use(x_in_six, bow)
    void(x_in_six.gm, shot.pk, "Wrong weapon")
    assert (fresh(arrows).value, fresh(bow).value) == (1, 1)


def test_a_spell_spends_a_use_offers_a_patient_and_returns_with_a_rest(
    x_in_six, healer, patient, faces
):
    spell = give(healer, **SPELL, maximum=1, refills=True)
    faces(2)
    roll = apply_roll(x_in_six.player, use(x_in_six, spell).pk, patient.pk)
    assert x_in_six.flesh(patient) == 5
    apply_roll(x_in_six.teammate, roll.pk)
    assert x_in_six.flesh(patient) == 8
    with refused("no Mend left until the next Rest"):
        use(x_in_six, spell)
    rest(x_in_six.gm)
    assert fresh(spell).value == 1


def test_a_draught_heals_its_own_drinker_at_the_second_tap(x_in_six, healer, faces):
    draught = give(healer, name="Draught", formula="1d6", does="healing")
    damage(x_in_six.gm, healer.pk, 6)
    faces(3)
    apply_roll(x_in_six.player, use(x_in_six, draught).pk, healer.pk)

    assert (x_in_six.pools(healer), fresh(draught).value) == ((1, 4), 0)


def test_an_ability_with_no_dice_is_spent_on_a_card_of_its_own(x_in_six, healer):
    sleep = give(healer, kind="ability", name="Sleep", value=2, maximum=2)
    use(x_in_six, sleep)
    rest(x_in_six.gm)
    assert fresh(sleep).value == 1
    assert "Mira Sleep Used, with no dice." in lines(x_in_six.teammate, kind="roll")[0]


def test_a_defence_that_nobody_typed_gives_no_verdict(trained, scout, ranger, faces):
    axe = give(scout, name="Axe", hit="1d20 + 3", against="defence", formula="1d6")
    faces(10, 4, 10, 4)
    assert use(trained, axe, target=ranger.pk).outcome == ""
    set_field(trained.teammate, ranger.pk, "stat-defence", 14)
    assert use(trained, axe, target=ranger.pk).outcome == "failure"


def test_a_sneak_attack_offers_a_weapons_damage_and_no_roll_to_hit(x_in_six, thief):
    give(thief, kind="formula", name="To hit", formula="1d20 + 1")
    give(thief, **SWORD)
    dialog = get(x_in_six.player, "skill-panel", thief.pk, skill="sneak-attack").text
    assert ('value="1d8"' in dialog, "1d20" in dialog) == (True, False)


def test_a_modifier_cannot_take_a_spells_damage_below_nothing(x_in_six, healer, faces):
    faces(1)
    bolt = give(healer, kind="ability", name="Bolt", formula="1d4", does="damage")
    assert use(x_in_six, bolt, situational=-5).result.total == 0


def test_a_counter_serves_as_ammunition(x_in_six, healer, faces):
    arrows = give(healer, kind="counter", name="Arrows", value=20, maximum=20)
    faces(10, 3)
    use(x_in_six, give(healer, **BOW, ammunition="Arrows"))
    assert fresh(arrows).value == 19
