"""However a verdict is reached, one that the GM asked to keep secret waits to be shared."""

import pytest

from rolls.actions.corrections import void
from rolls.actions.points import keep
from rolls.actions.rulings import declare, reveal, share_verdict, share_verdicts
from rolls.visibility import seen_by
from tests.table import fresh, refused


def against_a_difficulty(table, scout, faces):
    faces(2, 1)
    return table.answer(table.ask([scout], "spot", difficulty=20, secret=True), scout)


def against_a_hidden_npc(table, scout, faces):
    asked = table.ask([scout], "spot", opposed=True, target=table.npc("Lurker").pk, secret=True)
    faces(2, 1, 20)
    return table.answer(asked, scout)


def against_a_typed_bonus(table, scout, faces):
    faces(2, 1, 20)
    return table.answer(table.ask([scout], "spot", observer_number=3, secret=True), scout)


def with_no_dice(table, scout, faces):
    asked = table.ask([scout], "spot", roll_now=True, automatic="failure", secret=True)
    return asked.answers.get().roll


def by_the_gms_word(table, scout, faces):
    faces(20)
    made = table.answer(table.ask([scout], "track", difficulty=5, secret=True), scout)
    return declare(table.gm, made.pk, "failure")


@pytest.fixture(
    params=[
        against_a_difficulty,
        against_a_hidden_npc,
        against_a_typed_bonus,
        with_no_dice,
        by_the_gms_word,
    ]
)
def failed(request, trained, scout, faces):
    return request.param(trained, scout, faces)


def verdicts(table, roll):
    return [seen_by(seat, fresh(roll)).outcome for seat in (table.gm, table.player, table.teammate)]


def test_only_the_gm_knows_it_until_it_is_shared(trained, failed):
    assert verdicts(trained, failed) == ["failure", "", ""]
    share_verdicts(trained.gm, failed.request_id)
    assert verdicts(trained, failed) == ["failure"] * 3
    with refused("no secret verdict"):
        share_verdict(trained.gm, failed.pk)


def test_the_gm_may_overrule_it_and_it_stays_secret(trained, failed):
    with refused("failure already"):
        declare(trained.gm, failed.pk, "failure")
    declare(trained.gm, failed.pk, "success")
    assert verdicts(trained, failed) == ["success", "", ""]


def test_a_void_does_not_give_it_away(trained, failed):
    void(trained.gm, failed.pk, "A slip")
    share_verdicts(trained.gm, failed.request_id)
    assert verdicts(trained, failed) == ["failure", "", ""]


def test_revealing_the_observer_shows_neither_its_total_nor_its_verdict(trained, scout, faces):
    observer = reveal(trained.gm, fresh(against_a_hidden_npc(trained, scout, faces)).opponent_id)
    told = seen_by(trained.player, observer)
    assert (told.total, told.outcome) == (None, "")


def test_two_players_in_a_secret_contest_see_only_their_own_totals(trained, scout, ranger, faces):
    faces(10, 12)
    asked = trained.ask([scout], "open", opposed=True, target=ranger.pk, secret=True)
    actor = keep(trained.player, trained.answer(asked, scout).pk)
    observer = keep(trained.teammate, actor.opponent_id)
    assert verdicts(trained, observer) == ["success", "", ""]
    assert seen_by(trained.teammate, fresh(actor)).total is None
    assert seen_by(trained.player, fresh(observer)).total is None
    share_verdict(trained.gm, observer.pk)
    assert verdicts(trained, actor) == ["failure"] * 3


def test_a_system_whose_dice_show_the_verdict_refuses_to_promise_secrecy(x_in_six, thief):
    with refused("choose GM only"):
        x_in_six.ask([thief], "climb", secret=True)
