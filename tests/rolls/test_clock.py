from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from rolls.actions.corrections import void
from rolls.clock.actions import pass_turns, remove_timer, set_clock, start_timer
from rolls.clock.offers import offers
from rolls.clock.turns import LAST_TURN, clock_of
from rolls.fragments import clock
from rolls.history.verify import verify
from skills.models import Skill
from tests.rolls.history.reading import download, get, lines, story, words
from tests.table import client_for, everything_played, refused


@pytest.fixture
def maud(x_in_six):
    return x_in_six.character(x_in_six.player, "Maud")


@pytest.fixture
def odo(x_in_six):
    return x_in_six.character(x_in_six.teammate, "Odo")


@pytest.fixture
def search(x_in_six, faces):
    def roll(character, skill="search", **attempt):
        faces(1)
        return x_in_six.roll(character, skill, **attempt)

    return roll


@pytest.fixture
def answer(x_in_six, faces):
    def roll(request, character):
        faces(1)
        return x_in_six.answer(request, character)

    return roll


@pytest.fixture
def wait(monkeypatch):
    def minutes_pass(minutes):
        later = timezone.now() + timedelta(minutes=minutes)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return minutes_pass


def turn(table):
    return clock_of(table.gm).turn


def line(table):
    return words(clock.render(table.gm).partition("</h1>")[2])


def ran_out(table):
    entries = table.campaign.entries.filter(event="clock.timer-ran-out").order_by("number")
    return [entry.record.facts["name"] for entry in entries]


def test_every_tap_counts_but_a_repeat_of_one_does_not(x_in_six):
    for key in "aab":
        client_for(x_in_six.gm).post(x_in_six.url("pass-turns"), {"by": 1, "request_key": key})
    assert line(x_in_six) == "Turn 2"
    assert "Ada moved the clock to Turn 2" in lines(x_in_six.gm)[0]


def test_the_clock_has_two_ends_and_is_the_gms(x_in_six):
    with refused("runs from 0"):
        pass_turns(x_in_six.gm, -1)
    set_clock(x_in_six.gm, LAST_TURN)
    with refused("to 999,999"):
        pass_turns(x_in_six.gm, 1)
    for action, *given in (
        (pass_turns, 1),
        (set_clock, 1),
        (start_timer, "A", 1),
        (remove_timer, "a"),
    ):
        with refused(error=PermissionDenied):
            action(x_in_six.player, *given)


def test_a_timer_runs_out_once_and_stays_out_until_it_is_restarted(x_in_six):
    gm = x_in_six.gm
    start_timer(gm, "Torch", 6)
    start_timer(gm, "Light", 8)
    pass_turns(gm, 5)
    assert line(x_in_six) == "Turn 5 · Torch, 1 turn left · Light, 3 turns left"
    pass_turns(gm, 1)
    assert line(x_in_six) == "Turn 6 · Torch is out · Light, 2 turns left"
    pass_turns(gm, 6)
    assert ran_out(x_in_six) == ["Torch", "Light"]
    start_timer(gm, "TORCH", 6)
    assert line(x_in_six) == "Turn 12 · Light is out · TORCH, 6 turns left"


def test_going_back_brings_a_timer_back_but_never_longer_than_new(x_in_six):
    start_timer(x_in_six.gm, "Torch", 6)
    pass_turns(x_in_six.gm, 6)
    start_timer(x_in_six.gm, "Lantern", 24)
    pass_turns(x_in_six.gm, -1)
    assert line(x_in_six) == "Turn 5 · Torch, 1 turn left · Lantern, 24 turns left"


@pytest.mark.parametrize("typed", ["0", "1,200"])
def test_setting_the_clock_keeps_what_timers_have_left(x_in_six, typed):
    start_timer(x_in_six.gm, "Light", 1)
    start_timer(x_in_six.gm, "Torch", 6)
    pass_turns(x_in_six.gm, 4)
    client_for(x_in_six.gm).post(x_in_six.url("clock"), {"turn": typed})
    assert line(x_in_six) == f"Turn {typed} · Light is out · Torch, 2 turns left"
    assert ran_out(x_in_six) == ["Light"]


def test_the_usual_timers_and_earlier_ones_are_offered(x_in_six):
    gm, timers = x_in_six.gm, x_in_six.campaign.timers
    assert offers(x_in_six.campaign) == [("Torch", 6), ("Lantern", 24)]
    for name, turns in (("Haste", 2), ("Haste", 3), ("Torch", 4)):
        start_timer(gm, name, turns)
        remove_timer(gm, gone := timers.get().pk)
    start_timer(gm, "Lantern", 24)
    remove_timer(gm, gone)
    assert offers(x_in_six.campaign) == [("Torch", 4), ("Haste", 3)]
    assert "Start Haste 3 turns" in words(get(gm, "clock").text)


def test_timers_have_limits(x_in_six):
    before = everything_played()
    for name, turns, reason in (
        ("", 1, "Type a name"),
        ("a" * 41, 1, "40"),
        ("A", 0, "1 to 9,999"),
    ):
        form = {"name": name, "turns": turns}
        assert reason in client_for(x_in_six.gm).post(x_in_six.url("start-timer"), form).text
    assert everything_played() == before
    for number in range(12):
        start_timer(x_in_six.gm, f"Fuse {number}", 1)
    with refused("12 timers already"):
        start_timer(x_in_six.gm, "Torch", 6)
    start_timer(x_in_six.gm, "Fuse 3", 2)
    assert line(x_in_six).endswith("Fuse 3, 2 turns left")


def test_those_who_search_together_take_one_turn_and_searching_again_another(
    x_in_six, maud, odo, search
):
    turns = []
    for character in (maud, odo, odo, maud, maud):
        search(character)
        turns.append(turn(x_in_six))
    assert turns == [1, 1, 2, 2, 3]
    assert not verify(x_in_six.campaign).faults


def test_a_search_is_apart_after_some_minutes_or_another_move(x_in_six, maud, odo, search, wait):
    search(maud)
    wait(4)
    search(odo)
    assert turn(x_in_six) == 2
    pass_turns(x_in_six.gm, 1)
    search(maud)
    assert turn(x_in_six) == 4


def test_answers_to_one_request_share_a_turn_however_late(x_in_six, maud, odo, answer, wait):
    request = x_in_six.ask([maud, odo], "search")
    assert turn(x_in_six) == 0
    answer(request, maud)
    wait(30)
    pass_turns(x_in_six.gm, 1)
    answer(request, odo)
    assert turn(x_in_six) == 2


def test_each_request_takes_a_turn_of_its_own(x_in_six, maud, odo, faces):
    faces(1, 1, 1, 1)
    for asked in ([maud], [odo], [maud, odo]):
        x_in_six.ask(asked, "search", roll_now=True)
    assert turn(x_in_six) == 3


def test_the_turn_comes_back_when_every_roll_behind_it_is_void(x_in_six, maud, odo, search):
    start_timer(x_in_six.gm, "Torch", 1)
    first, second = search(maud), search(odo)
    void(x_in_six.gm, first.pk, "A slip")
    assert line(x_in_six) == "Turn 1 · Torch is out"
    void(x_in_six.gm, second.pk, "A slip")
    assert line(x_in_six) == "Turn 0 · Torch, 1 turn left"
    search(maud)
    assert turn(x_in_six) == 1
    assert not verify(x_in_six.campaign).faults


def test_an_answer_after_a_voided_one_takes_the_turn_again(x_in_six, maud, odo, answer):
    request = x_in_six.ask([maud, odo], "search")
    void(x_in_six.gm, answer(request, maud).pk, "A slip")
    assert turn(x_in_six) == 0
    answer(request, odo)
    assert turn(x_in_six) == 1


def test_voiding_an_earlier_search_leaves_the_clock(x_in_six, maud, search):
    made = search(maud)
    pass_turns(x_in_six.gm, 1)
    void(x_in_six.gm, made.pk, "A slip")
    assert turn(x_in_six) == 2


def test_minutes_round_up_and_the_party_waits_for_its_slowest(x_in_six, maud, odo, search):
    tinker = Skill.objects.get(ruleset=x_in_six.campaign.ruleset, key="tinker")
    tinker.minutes = 25
    tinker.save()
    x_in_six.campaign.ruleset.refresh_from_db()
    search(maud)
    slow = search(odo, "tinker", by=x_in_six.gm)
    assert turn(x_in_six) == 3
    void(x_in_six.gm, slow.pk, "A slip")
    assert turn(x_in_six) == 1


def test_a_player_is_told_nothing_of_the_clock_and_never_refused_for_it(x_in_six, maud, search):
    start_timer(x_in_six.gm, "Fuse", 1)
    made = search(maud)
    assert "moved the clock" in story(x_in_six.gm, made)
    set_clock(x_in_six.gm, LAST_TURN)
    search(maud)
    assert turn(x_in_six) == LAST_TURN
    player = x_in_six.player
    for read in (*lines(player), story(player, made), download(player, "json")):
        assert "clock" not in read
        assert "Fuse" not in read


def test_a_roll_that_takes_no_time_does_not_read_the_clock(maud, search):
    with CaptureQueriesContext(connection) as queries:
        search(maud, "climb")
    assert not [query for query in queries if "rolls_clock" in query["sql"]]
