import pytest

from characters.actions.items import add_item
from characters.actions.marks import lift_mark
from characters.actions.sheet import set_field
from rolls.actions.rulings import declare, name_observer, reveal
from rolls.actions.table import new_encounter
from rolls.fragments import cards
from rolls.visibility import seen_by
from tests.table import client_for, fresh, refused


@pytest.fixture
def surprise(x_in_six, thief, guard, faces):
    faces(1, 6)
    return x_in_six.roll(thief, "stealth", mode="sneak", target=guard.pk)


def test_stealth_is_always_opposed_so_it_waits_for_an_observer(x_in_six, thief, guard, faces):
    faces(1)
    roll = x_in_six.roll(thief, "stealth")
    assert (roll.awaits, roll.outcome) == ("observer", "")
    faces(6)
    roll = name_observer(x_in_six.gm, roll.pk, guard.pk)
    assert (roll.awaits, roll.outcome) == ("", "success")
    with refused("not waiting"):
        name_observer(x_in_six.gm, roll.pk, guard.pk)


@pytest.mark.parametrize("outcome", ["success", "failure"])
def test_with_nobody_to_oppose_it_the_gm_calls_it_either_way(x_in_six, thief, faces, outcome):
    faces(3)
    roll = declare(x_in_six.gm, x_in_six.roll(thief, "stealth").pk, outcome)
    assert (roll.outcome, roll.ruled, roll.awaits) == (outcome, True, "")


@pytest.mark.parametrize(
    ("own", "theirs", "outcome"),
    [(3, 3, "success"), (1, 1, "success"), (2, 1, "failure"), (3, 1, "failure"), (4, 6, "failure")],
    ids=["observer fails", "greater margin", "tie", "lesser margin", "both fail"],
)
def test_the_actor_wins_alone_or_by_the_greater_margin(
    x_in_six, thief, guard, faces, own, theirs, outcome
):
    faces(own, theirs)
    roll = fresh(x_in_six.roll(thief, "stealth", target=guard.pk))
    assert roll.outcome == outcome
    assert {roll.outcome, roll.opponent.outcome} == {"success", "failure"}


def test_the_observer_uses_search_unless_the_gm_picks_another(x_in_six, thief, guard, faces):
    faces(1, 6, 1, 6)
    usual = x_in_six.roll(thief, "stealth", target=guard.pk)
    other = name_observer(x_in_six.gm, x_in_six.roll(thief, "stealth").pk, guard.pk, "bushcraft")
    assert (usual.opponent.skill, other.opponent.skill) == ("search", "bushcraft")
    assert x_in_six.marks(guard) == []


def test_the_gm_may_type_the_observers_rank(x_in_six, thief, faces):
    faces(1)
    roll = x_in_six.roll(thief, "stealth")
    with refused("from 1 to 6"):
        name_observer(x_in_six.gm, roll.pk, number=7)
    faces(6, 4)
    assert name_observer(x_in_six.gm, roll.pk, number=6).outcome == "failure"


def test_hiding_an_object_uses_intelligence_and_the_rest_dexterity(x_in_six, thief, faces):
    set_field(x_in_six.gm, thief.pk, "dexterity", 13)
    set_field(x_in_six.gm, thief.pk, "intelligence", 18)
    faces(4, 4, 4)
    rolls = [x_in_six.roll(thief, "stealth", mode=mode) for mode in ("hide", "sneak", "object")]
    assert [roll.result.total for roll in rolls] == [3, 3, 1]


def test_winning_while_sneaking_up_surprises_the_target(x_in_six, thief, surprise):
    assert x_in_six.marks(thief) == [("surprised", "Guard")]
    assert seen_by(x_in_six.player, fresh(surprise)).offers_attack


@pytest.mark.parametrize(("mode", "face"), [("hide", 1), ("object", 1), ("sneak", 6)])
def test_nothing_else_surprises(x_in_six, thief, guard, faces, mode, face):
    faces(face, 6)
    x_in_six.roll(thief, "stealth", mode=mode, target=guard.pk)
    assert not thief.marks.exists()


def test_a_new_encounter_ends_the_surprise(x_in_six, thief, surprise):
    new_encounter(x_in_six.gm)
    assert x_in_six.marks(thief) == []


@pytest.mark.parametrize("who", ["player", "gm"])
def test_the_attacker_or_the_gm_clears_the_surprise(x_in_six, thief, surprise, who):
    lift_mark(getattr(x_in_six, who), thief.pk, thief.marks.get().pk)
    assert x_in_six.marks(thief) == []


def test_a_sneak_attack_on_the_surprised_is_multiplied_skips_grit_and_uses_the_surprise(
    x_in_six, thief, guard, surprise, faces
):
    set_field(x_in_six.gm, thief.pk, "strength", 18)
    faces(4)
    roll = x_in_six.roll(thief, "sneak-attack", target=guard.pk, formula="d6+1")
    assert roll.effects == ["Guard loses 15 Flesh."]
    assert (x_in_six.flesh(guard), x_in_six.grit(guard), x_in_six.marks(thief)) == (5, 4, [])


@pytest.mark.parametrize(("outcome", "flesh"), [("success", 14), ("failure", 20)])
def test_otherwise_it_waits_for_the_gm_to_say_the_target_is_unaware(
    x_in_six, thief, guard, outcome, flesh
):
    roll = x_in_six.roll(thief, "sneak-attack", target=guard.pk, formula="2")
    assert (roll.awaits, x_in_six.flesh(guard)) == ("unaware", 20)
    declare(x_in_six.gm, roll.pk, outcome)
    assert x_in_six.flesh(guard) == flesh


def test_a_surprise_serves_only_its_attacker(x_in_six, patient, guard, surprise):
    assert x_in_six.roll(patient, "sneak-attack", target=guard.pk, formula="2").awaits == "unaware"


def test_an_attack_on_someone_else_ends_the_surprise(x_in_six, thief, patient, surprise):
    roll = x_in_six.roll(thief, "sneak-attack", target=patient.pk, subject="Guard", formula="2")
    assert (roll.aim.name, roll.awaits, x_in_six.marks(thief)) == ("Osric", "unaware", [])


def test_a_hidden_npc_is_surprised_and_attacked_without_being_named(x_in_six, thief, faces):
    first, second = x_in_six.npc("Lurker"), x_in_six.npc("Stalker")
    for npc in (first, second):
        faces(1, 6)
        name_observer(x_in_six.gm, x_in_six.roll(thief, "stealth", mode="sneak").pk, npc.pk)
    roll = x_in_six.roll(thief, "sneak-attack", subject="someone", formula="1")
    assert roll.effects == ["someone loses 3 Flesh."]
    assert (x_in_six.flesh(first), x_in_six.flesh(second)) == (4, 1)


def test_a_blind_sneak_surprises_only_once_revealed(x_in_six, thief, guard, faces):
    faces(1, 6)
    roll = x_in_six.roll(thief, "stealth", mode="sneak", target=guard.pk, visibility="gm")
    assert x_in_six.marks(thief) == []
    reveal(x_in_six.gm, roll.pk)
    assert x_in_six.marks(thief) == [("surprised", "Guard")]


@pytest.fixture
def secret_attack(x_in_six, thief, guard, surprise):
    details = {"target": guard.pk, "formula": "2", "visibility": "gm"}
    return x_in_six.roll(thief, "sneak-attack", by=x_in_six.gm, **details)


def test_an_attack_kept_from_its_player_leaves_the_sheet_alone_until_revealed(
    x_in_six, thief, guard, secret_attack
):
    assert (x_in_six.marks(thief), x_in_six.flesh(guard)) == ([("surprised", "Guard")], 20)
    reveal(x_in_six.gm, secret_attack.pk)
    assert (x_in_six.marks(thief), x_in_six.flesh(guard)) == ([], 14)


def test_an_attack_kept_from_its_player_has_used_the_surprise_all_the_same(
    x_in_six, thief, guard, secret_attack
):
    assert x_in_six.roll(thief, "sneak-attack", target=guard.pk, formula="2").awaits == "unaware"


@pytest.mark.parametrize("revealed", [False, True])
def test_a_secret_attack_does_not_end_a_surprise_won_after_it(
    x_in_six, thief, guard, secret_attack, faces, revealed
):
    faces(1, 6)
    x_in_six.roll(thief, "stealth", mode="sneak", target=guard.pk)
    if revealed:
        reveal(x_in_six.gm, secret_attack.pk)
    assert x_in_six.roll(thief, "sneak-attack", target=guard.pk, formula="2").outcome == "success"


def test_a_sneak_decided_after_its_encounter_surprises_nobody(x_in_six, thief, guard, faces):
    faces(1, 6)
    roll = x_in_six.roll(thief, "stealth", mode="sneak")
    new_encounter(x_in_six.gm)
    assert name_observer(x_in_six.gm, roll.pk, guard.pk).outcome == "success"
    assert x_in_six.marks(thief) == []


def test_a_typed_rank_takes_the_place_of_a_chosen_npcs_own(x_in_six, thief, guard, faces):
    faces(3, 4)
    roll = x_in_six.roll(thief, "stealth", mode="sneak")
    roll = name_observer(x_in_six.gm, roll.pk, guard.pk, number=5)
    assert (roll.opponent.description.rank, roll.opponent.character) == (5, guard)
    assert roll.outcome == "failure"


def test_a_typed_rank_is_refused_for_a_players_character(x_in_six, thief, patient):
    with refused("Osric rolls from their own sheet"):
        x_in_six.ask([thief], "stealth", target=patient.pk, observer_number=5)


def test_only_a_standing_modifier_on_sneak_attack_itself_adds_to_the_damage(
    x_in_six, thief, guard, surprise
):
    for name, value, skill in (("Keen blade", 1, "sneak-attack"), ("Heavy load", -2, "")):
        typed = {"name": name, "value": value, "skill": skill}
        add_item(x_in_six.player, thief.pk, "modifier", typed)
    roll = x_in_six.roll(thief, "sneak-attack", target=guard.pk, formula="2")
    assert roll.effects == ["Guard loses 9 Flesh."]
    assert "Keen blade" in cards.card(x_in_six.campaign.slug, seen_by(x_in_six.player, roll))


def test_the_history_claims_no_surprise_for_a_sneak_that_failed(x_in_six, thief, guard, faces):
    faces(6, 1)
    x_in_six.roll(thief, "stealth", mode="sneak", target=guard.pk)
    history = client_for(x_in_six.gm).get(x_in_six.url("history")).text
    assert "Sneaks up on" in history
    assert "Surprised" not in history


def test_an_observer_who_missed_too_reads_why_they_won(x_in_six, thief, patient, faces):
    faces(6, 6)
    observer = fresh(x_in_six.roll(thief, "stealth", target=patient.pk).opponent)
    card = cards.card(x_in_six.campaign.slug, seen_by(x_in_six.teammate, observer))
    assert "✓ Won" in card
    assert "Both missed" in card
    assert "Success" not in card


def test_only_a_sneak_attacks_dialog_asks_for_damage_in_place_of_a_modifier(x_in_six, thief):
    client, address = client_for(x_in_six.gm), x_in_six.url("skill-panel", thief.pk)
    for skill, is_check in (("climb", True), ("sneak-attack", False)):
        dialog = client.get(address, {"skill": skill}).text
        asks = [f'name="{name}"' in dialog for name in ("mirrored", "automatic", "formula")]
        assert asks == [is_check, is_check, not is_check]
