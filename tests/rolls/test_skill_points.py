import pytest
from django.core.exceptions import PermissionDenied

from characters.actions.sheet import set_field
from rolls.actions.points import keep, spend_point
from rolls.actions.rulings import declare, name_observer, reveal, share_verdict
from rolls.actions.table import new_encounter, rest
from rolls.history.verify import verify
from rolls.sessions.actions import start_play_session
from rolls.visibility import seen_by
from tests.table import client_for, fresh, refused


@pytest.fixture
def open_roll(trained, scout, faces):
    """A total of 10 against 15."""
    faces(5)
    return trained.roll(scout, "track", difficulty=15)


def standing(roll):
    roll = fresh(roll)
    return roll.state, roll.outcome


def limit_track(table, limit):
    ruleset = table.campaign.ruleset
    ruleset.skills.filter(key="track").update(retry_limit=limit, subject="Trail")
    ruleset.refresh_from_db()


def spend_all(table, character, faces):
    for _ in range(table.points(character)):
        faces(1, 1)
        spend_point(character.owner, table.roll(character, "track").pk)


@pytest.mark.parametrize(("skill", "sides", "total"), [("track", 8, 19), ("climb", 4, 14)])
def test_a_point_adds_a_d8_trained_or_a_d4_untrained_after_seeing_the_roll(
    trained, scout, faces, skill, sides, total
):
    faces(10, 4)
    roll = spend_point(trained.player, trained.roll(scout, skill).pk)
    assert (roll.result.dice[1].sides, roll.result.total) == (sides, total)
    assert trained.points(scout) == 2


def test_one_point_per_roll(trained, scout, faces):
    faces(1, 1)
    roll = spend_point(trained.player, trained.roll(scout, "track").pk)
    with refused("Too late"):
        spend_point(trained.player, roll.pk)


def test_the_gm_may_declare_at_any_moment_which_closes_the_chance_to_spend(trained, open_roll):
    assert declare(trained.gm, open_roll.pk, "success").ruled
    with refused("already declared"):
        spend_point(trained.player, open_roll.pk)
    with refused("already declared"):
        declare(trained.gm, open_roll.pk, "failure")


def test_only_the_characters_player_or_the_gm_decides_on_a_point(trained, open_roll):
    with refused(error=PermissionDenied):
        spend_point(trained.teammate, open_roll.pk)
    assert keep(trained.gm, open_roll.pk).state == "declared"


def test_with_a_visible_difficulty_spending_declares_the_roll(trained, open_roll, faces):
    assert standing(open_roll) == ("open", "")
    faces(5)
    assert standing(spend_point(trained.player, open_roll.pk)) == ("declared", "success")


def test_keeping_settles_it_and_costs_nothing(trained, scout, open_roll):
    assert standing(keep(trained.player, open_roll.pk)) == ("declared", "failure")
    assert trained.points(scout) == 3


def test_a_roll_that_already_succeeds_is_declared_at_once(trained, scout, faces):
    faces(10)
    assert standing(trained.roll(scout, "track", difficulty=15)) == ("declared", "success")


def test_starting_another_check_of_their_own_settles_it(trained, scout, open_roll, faces):
    faces(1)
    trained.roll(scout, "climb")
    assert standing(open_roll) == ("declared", "failure")


@pytest.mark.parametrize("event", [new_encounter, start_play_session])
def test_a_new_encounter_or_play_session_settles_it(trained, open_roll, event):
    event(trained.gm)
    assert standing(open_roll) == ("declared", "failure")


def test_a_formula_a_requested_roll_or_anothers_check_leaves_it_open(
    trained, scout, ranger, open_roll, faces
):
    faces(1, 1, 1)
    trained.roll(scout, formula="d6")
    trained.answer(trained.ask([scout], "climb"), scout)
    trained.roll(ranger, "climb")
    assert standing(open_roll) == ("open", "")


def test_it_settles_at_once_with_no_point_to_spend(trained, scout, faces):
    spend_all(trained, scout, faces)
    faces(1)
    assert standing(trained.roll(scout, "track")) == ("settled", "")


def test_spending_the_last_point_settles_the_other_open_rolls(trained, scout, faces):
    faces(1, 1, 1, 1, 1, 1, 1)
    *spent_on, last = [trained.answer(trained.ask([scout], "climb"), scout) for _ in range(4)]
    for roll in spent_on:
        spend_point(trained.player, roll.pk)
    assert standing(last) == ("settled", "")


def test_a_settled_roll_with_no_verdict_waits_in_nobodys_queue(trained, scout, faces):
    faces(9)
    keep(trained.player, trained.roll(scout, "track").pk)
    assert not trained.campaign.rolls.open().exists()
    assert not trained.campaign.rolls.waiting().exists()


@pytest.mark.parametrize("visibility", ["everyone", "gm"])
def test_a_roll_with_no_verdict_locks_nothing_unless_the_gm_declares_a_failure(
    trained, scout, visibility
):
    limit_track(trained, "level")
    roll = trained.roll(scout, "track", by=trained.player, subject="Wolf", visibility=visibility)
    complete = reveal if roll.is_blind else keep
    complete(trained.gm, roll.pk)
    assert not scout.marks.exists()
    assert verify(trained.campaign).faults == []
    declare(trained.gm, roll.pk, "failure")
    assert trained.marks(scout) == [("locked", "Wolf")]


def test_a_roll_with_no_verdict_openly_uses_up_a_once_per_encounter_try(trained, scout):
    limit_track(trained, "encounter")
    roll = keep(trained.player, trained.roll(scout, "track", by=trained.player, subject="Wolf").pk)
    assert trained.marks(scout) == [("treated", "Wolf")]
    new_encounter(trained.gm)
    declare(trained.gm, roll.pk, "failure")
    assert not scout.marks.exists()


def test_a_secret_difficultys_verdict_is_the_gms_until_shared(trained, scout, faces):
    faces(20)
    roll = trained.answer(trained.ask([scout], "track", difficulty=12, secret=True), scout)
    assert roll.state == "open"
    roll = keep(trained.player, roll.pk)
    told = seen_by(trained.player, roll)
    assert (told.total, told.outcome, told.result.target) == (25, "", None)
    assert seen_by(trained.gm, roll).outcome == "success"
    roll = share_verdict(trained.gm, roll.pk)
    assert (seen_by(trained.player, roll).outcome, roll.ruled) == ("success", False)


def test_on_a_blind_roll_the_player_chooses_before_rolling(trained, scout, faces):
    faces(10, 3, 10)
    roll = trained.roll(scout, "track", visibility="gm", point=True)
    assert (roll.result.total, trained.points(scout)) == (18, 2)
    without = trained.roll(scout, "track", visibility="gm")
    with refused("chosen before rolling"):
        spend_point(trained.player, without.pk)
    with refused("Only a blind roll"):
        trained.roll(scout, "track", point=True)


def test_a_blind_roll_cannot_take_a_point_that_is_not_there(trained, scout, faces):
    spend_all(trained, scout, faces)
    with refused("no Skill Points left"):
        trained.roll(scout, "track", visibility="gm", point=True)


@pytest.mark.parametrize("skill", ["listen", "spot"])
def test_when_the_gm_asks_for_listen_or_spot_the_point_is_free(trained, scout, faces, skill):
    bear = trained.character(trained.teammate, "Dun")
    trained.choose(bear, "sign", "bear")
    request = trained.ask([scout, bear], skill)
    faces(10, 8, 10, 4)
    rolls = [trained.answer(request, character) for character in (scout, bear)]
    assert [roll.description.sides for roll in rolls] == [(20, 8), (20, 4)]
    assert [(roll.result.total, roll.state) for roll in rolls] == [(23, "settled"), (14, "settled")]
    assert (trained.points(scout), trained.points(bear)) == (3, 3)


def test_the_free_die_is_rolled_even_at_no_points(trained, scout, faces):
    spend_all(trained, scout, faces)
    faces(10, 2)
    assert trained.answer(trained.ask([scout], "spot"), scout).result.total == 17


def test_the_free_die_is_rolled_blind_and_counts_as_the_one_point(trained, scout, faces):
    faces(10, 2)
    roll = trained.answer(trained.ask([scout], "spot", visibility="gm"), scout, point=True)
    assert (roll.result.total, trained.points(scout)) == (17, 3)


def test_a_spot_that_the_player_starts_gets_no_free_die(trained, scout, faces):
    faces(10)
    roll = trained.roll(scout, "spot")
    assert (roll.result.total, roll.state) == (15, "open")


@pytest.mark.parametrize(("skill", "answer"), [("hide", "spot"), ("sneak", "listen")])
def test_an_observers_listen_or_spot_gets_the_free_die(
    trained, scout, ranger, faces, skill, answer
):
    faces(10, 12, 7)
    observer = trained.roll(scout, skill, opposed=True, target=ranger.pk).opponent
    assert (observer.skill, observer.description.sides) == (answer, (20, 8))
    assert (observer.result.total, observer.state, trained.points(ranger)) == (24, "settled", 3)


def test_an_observer_who_is_only_a_bonus_gets_the_untrained_free_die(trained, scout, faces):
    faces(10, 12, 4)
    actor = name_observer(trained.gm, trained.roll(scout, "hide", opposed=True).pk, number=2)
    assert (actor.opponent.description.sides, actor.opponent.result.total) == ((20, 4), 18)


def test_a_gained_point_raises_the_current_number_and_the_maximum(trained, scout, faces):
    spend_all(trained, scout, faces)
    set_field(trained.player, scout.pk, "level", 5)
    assert (trained.points(scout), trained.sheet(scout).build.max_points) == (1, 4)


def test_rest_refills_skill_points(trained, scout, faces):
    spend_all(trained, scout, faces)
    rest(trained.gm)
    assert trained.points(scout) == 3


def test_opposed_sides_spend_unseen_and_the_higher_total_wins(trained, scout, ranger, faces):
    faces(10, 12)
    actor = trained.roll(scout, "open", opposed=True, target=ranger.pk)
    assert seen_by(trained.teammate, fresh(actor)).total is None
    assert seen_by(trained.player, fresh(actor.opponent)).total is None
    faces(3)
    assert standing(spend_point(trained.player, actor.pk)) == ("settled", "")
    assert seen_by(trained.teammate, fresh(actor)).total is None
    assert standing(keep(trained.teammate, actor.opponent_id)) == ("declared", "failure")
    assert standing(actor) == ("declared", "success")


def test_the_gms_own_character_observes_like_any_other(trained, scout, faces):
    own = trained.character(trained.gm, "Ada's own")
    faces(10, 12)
    actor = fresh(trained.roll(scout, "open", opposed=True, target=own.pk))
    assert seen_by(trained.gm, actor.opponent).points_left == 3
    assert seen_by(trained.gm, actor).total is None


def test_the_gm_keeps_for_an_absent_observer_and_the_dice_decide(trained, scout, ranger, faces):
    faces(13, 12)
    actor = keep(trained.player, trained.roll(scout, "open", opposed=True, target=ranger.pk).pk)
    gm, address = client_for(trained.gm), trained.url("keep", actor.opponent_id)
    screen = gm.get(trained.url("table")).text
    assert address in screen
    assert trained.url("spend", actor.opponent_id) not in screen
    gm.post(address)
    assert (standing(actor), fresh(actor).ruled) == (("declared", "success"), False)


def test_an_opposed_tie_goes_to_the_defender(trained, scout, faces):
    faces(10, 12)
    actor = trained.roll(scout, "open", opposed=True)
    name_observer(trained.gm, actor.pk, number=3)
    assert standing(keep(trained.player, actor.pk)) == ("declared", "failure")


def test_declaring_one_side_of_a_contest_closes_both(trained, scout, ranger, faces):
    faces(10, 12)
    actor = trained.roll(scout, "open", opposed=True, target=ranger.pk)
    declare(trained.gm, actor.pk, "success")
    assert standing(actor.opponent) == ("declared", "failure")


def test_a_new_encounter_decides_a_contest_left_open(trained, scout, ranger, faces):
    faces(13, 12)
    actor = trained.roll(scout, "open", opposed=True, target=ranger.pk)
    new_encounter(trained.gm)
    assert standing(actor) == ("declared", "success")
