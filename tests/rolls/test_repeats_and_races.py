from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rolls.actions.points import spend_point
from tests.table import client_for, fresh

racing = pytest.mark.django_db(transaction=True)


def at_once(*posts):
    """Send each seat's POST from a thread of its own, and return the statuses."""
    start = Barrier(len(posts))

    def send(client, url, posted):
        try:
            start.wait()
            return client.post(url, posted).status_code
        finally:
            connection.close()

    ready = [(client_for(seat), url, posted) for seat, url, posted in posts]
    with ThreadPoolExecutor(len(posts)) as threads:
        return list(threads.map(lambda post: send(*post), ready))


def test_the_same_post_again_makes_one_roll_and_a_later_tap_a_second(x_in_six, faces):
    client, url = client_for(x_in_six.player), x_in_six.url("new-roll")
    faces(3, 4)
    answers = [client.post(url, {"formula": "d6", "request_key": key}) for key in "aab"]
    first, second = x_in_six.campaign.rolls.order_by("number")
    assert (first.faces, second.faces) == ([3], [4])
    assert [first.pk in answer.text for answer in answers] == [True, True, False]


def test_the_same_damage_posted_again_is_dealt_once(x_in_six, patient):
    client = client_for(x_in_six.gm)
    for _ in range(2):
        client.post(x_in_six.url("change-health", patient.pk), {"amount": 1, "request_key": "a"})
    assert x_in_six.grit(patient) == 3


@racing
def test_the_same_post_four_times_at_once_makes_one_roll(x_in_six, faces):
    faces(3)
    post = x_in_six.player, x_in_six.url("new-roll"), {"formula": "d6", "request_key": "a"}
    assert at_once(*[post] * 4) == [200] * 4
    assert x_in_six.campaign.rolls.get().faces == [3]


@racing
@pytest.mark.parametrize("targets", [(0, 0), (0, 1)], ids=["one roll", "two rolls"])
def test_two_spends_at_once_with_one_point_give_one_die(trained, scout, faces, targets):
    faces(1, 1, 1, 1, 10, 10, 4)
    for _ in range(2):
        spend_point(trained.player, trained.roll(scout, "track").pk)
    rolls = [trained.answer(trained.ask([scout], "track"), scout) for _ in range(2)]
    statuses = at_once(*((trained.player, trained.url("spend", rolls[i].pk), {}) for i in targets))
    assert sorted(statuses) == [200, 422]
    assert sorted(fresh(roll).faces for roll in rolls) == [[10], [10, 4]]
    assert (trained.points(scout), fresh(scout).points_spent) == (0, 3)


@racing
def test_a_spend_racing_the_declaration_happens_wholly_or_not_at_all(trained, monkeypatch):
    monkeypatch.setattr("rolls.dice.draw", lambda sides: [4] * len(sides))
    scout = trained.character(trained.player, "Isa", granted_points=9)
    for order in (1, -1) * 3:
        roll, points = trained.roll(scout, "track"), trained.points(scout)
        spend = trained.player, trained.url("spend", roll.pk), {}
        declare = trained.gm, trained.url("declare", roll.pk), {"outcome": "failure"}
        spent, declared = at_once(*(spend, declare)[::order])[::order]
        story = spent, fresh(roll).faces, points - trained.points(scout)
        assert story in [(200, [4, 4], 1), (422, [4], 0)]
        assert (declared, fresh(roll).outcome) == (200, "failure")


@racing
def test_two_healers_at_once_give_one_treatment(x_in_six, healer, patient, faces):
    faces(1)
    url, aid = x_in_six.url("new-roll"), {"skill": "first-aid", "target": patient.pk}
    posts = ((who.owner, url, aid | {"character": who.pk}) for who in (healer, patient))
    assert sorted(at_once(*posts)) == [200, 422]
    assert x_in_six.flesh(patient) == 6


@pytest.mark.parametrize("system", ["x_in_six", "trained"])
def test_a_rolls_queries_and_answer_do_not_grow_with_the_history(request, system, faces, db):
    table = request.getfixturevalue(system)
    character, client = table.character(table.player, "Mira"), client_for(table.player)

    def cost():
        faces(1)
        with CaptureQueriesContext(connection) as queries:
            answer = client.post(
                table.url("new-roll"), {"character": character.pk, "skill": "swim"}
            )
        return len(queries), answer.text.count("<article")

    cost()
    early = cost()
    for _ in range(60):
        faces(1)
        table.roll(character, "swim")
    assert cost() == early
    assert early[1] == 1


def test_a_roll_past_its_deadline_is_not_made_but_one_already_made_is_answered(x_in_six, faces):
    client, url = client_for(x_in_six.player), x_in_six.url("new-roll")

    def post(key, do_by):
        return client.post(url, {"formula": "d6", "request_key": key}, headers={"Do-By": do_by})

    faces(3)
    in_time, repeat, late = post("a", str(10**14)), post("a", "0"), post("b", "0")
    assert (in_time.status_code, repeat.text, late.status_code) == (200, in_time.text, 422)
    assert "data-now" in late.text
    assert x_in_six.campaign.rolls.count() == 1


def test_an_old_key_with_new_contents_is_a_new_request(x_in_six, faces):
    client, url = client_for(x_in_six.player), x_in_six.url("new-roll")
    faces(3, 4)
    for formula in ("d6", "d8", "d6"):
        client.post(url, {"formula": formula, "request_key": "from the back button"})
    assert x_in_six.campaign.rolls.count() == 2


def test_a_late_repeat_of_show_does_not_undo_a_later_hide(x_in_six):
    npc, client = x_in_six.npc("Lurker"), client_for(x_in_six.gm)
    for key, shown in (("a", "true"), ("b", "false"), ("a", "true")):
        client.post(x_in_six.url("stage", npc.pk), {"shown": shown, "request_key": key})
    assert not fresh(npc).shown


def test_a_feat_meant_for_one_level_does_not_fill_the_next(trained):
    isa = trained.character(trained.player, "Isa", level=2)
    feat = {"kind": "feat", "key": "increased-skill-points", "level": 1}
    client, url = client_for(trained.player), trained.url("choose", isa.pk)
    assert [client.post(url, feat).status_code for _ in range(2)] == [200, 422]
    assert trained.points(isa) == 5


def test_a_session_is_started_once_from_a_page_that_has_not_caught_up(x_in_six):
    client, url = client_for(x_in_six.gm), x_in_six.url("start-play-session")
    assert [client.post(url, {"after": ""}).status_code for _ in range(2)] == [204, 422]
    current = x_in_six.campaign.play_sessions.get()
    assert client.post(url, {"after": current.pk}).status_code == 204
