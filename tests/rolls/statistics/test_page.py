import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertInHTML

from rolls.actions.corrections import void
from rolls.actions.points import keep, spend_point
from rolls.actions.rolling import roll
from rolls.actions.rulings import reveal
from rolls.attempts import Attempt
from rolls.sessions.actions import start_play_session
from rolls.statistics.figures import figures
from rolls.statistics.points import Points
from tests.table import client_for


def get(seat, campaign=None, **query):
    url = reverse("statistics", args=[(campaign or seat.campaign).slug])
    return client_for(seat).get(url, query)


def page(seat, **query):
    response = get(seat, **query)
    assert response.status_code == 200
    # The outbox's token and clock differ between any two requests.
    return re.sub(r'data-(csrf|now)="\w+"', "", response.text)


def test_outsiders_and_other_tables_sessions_are_not_found(x_in_six):
    assert get(x_in_six.outsider, x_in_six.campaign).status_code == 404
    assert get(x_in_six.gm, session=start_play_session(x_in_six.outsider).pk).status_code == 404


def test_an_empty_page_gives_the_next_step(x_in_six):
    assert "Go and roll" in page(x_in_six.gm)
    assert "See the whole campaign" in page(x_in_six.gm, session=start_play_session(x_in_six.gm).pk)


def test_a_play_session_lasts_until_the_next(x_in_six, faces):
    gm, sessions = x_in_six.gm, []
    faces(*[1] * 6)
    for count in (1, 2, 3):
        for _ in range(count):
            roll(gm, None, Attempt(formula="d6"))
        sessions.append(start_play_session(gm))
    assert [figures(gm, session).usage.rolls for session in (None, *sessions)] == [6, 2, 3, 0]
    assert "2 rolls in “Session 2”" in " ".join(page(gm, session=sessions[0].pk).split())


@pytest.mark.parametrize(
    ("thrown", "words"),
    [
        ([6] * 59, "It is too soon to say."),
        ([6] * 60, "The d6 has fallen unusually unevenly."),
        ([1, 2, 3, 4, 5, 6] * 10, "Nothing suggests otherwise."),
    ],
)
def test_the_verdict_is_in_words_beside_a_chart_and_a_table(x_in_six, faces, thrown, words):
    faces(*thrown)
    roll(x_in_six.player, None, Attempt(formula=f"{len(thrown)}d6"))
    html = page(x_in_six.player)
    assert words in html
    assertInHTML(f'<th scope="row">6</th><td>{thrown.count(6)}</td>', html)
    assert "<svg" in html
    assert "style=" not in html


def test_secret_rolls_change_nothing_on_a_players_page(trained, faces):
    gm, player, teammate = trained.gm, trained.player, trained.teammate
    maud, odo = trained.character(player, "Maud"), trained.character(teammate, "Odo")
    faces(16)
    roll(player, maud.pk, Attempt(skill="climb", difficulty=15))
    before, gms_before = page(player), page(gm)

    spy = trained.npc("Spy")
    faces(3, 4, 20, 20, 20, 7, 7)
    private = roll(teammate, odo.pk, Attempt(skill="swim", difficulty=15, visibility="private"))
    spend_point(teammate, private.pk)
    roll(teammate, odo.pk, Attempt(skill="swim", difficulty=15, visibility="gm"))
    roll(gm, maud.pk, Attempt(skill="spot", difficulty=15, visibility="gm"))
    roll(gm, spy.pk, Attempt(skill="hide", difficulty=15))
    void(gm, roll(gm, None, Attempt(formula="2d12", visibility="gm")).pk, "A slip")

    assert page(player) == before
    assert page(gm) != gms_before
    reveal(gm, private.pk)
    assert page(player) != before


def test_the_hidden_half_of_a_roll_changes_nothing_on_a_players_page(trained, faces):
    """Two evenings that a player cannot tell apart, though all that is hidden differs."""
    gm, player = trained.gm, trained.player
    maud = trained.character(player, "Maud")
    odo, spy = trained.character(trained.teammate, "Odo"), trained.npc("Spy")

    def evening(hidden_face, difficulty):
        session = start_play_session(gm)
        faces(hidden_face, 10, 1, hidden_face, 20, hidden_face, hidden_face, 10)
        roll(player, maud.pk, Attempt(skill="climb", difficulty=15, visibility="gm"))
        secret = Attempt.of(skill="swim", difficulty=difficulty, secret=True)
        spend_point(player, roll(gm, maud.pk, secret).pk)
        roll(gm, spy.pk, Attempt(skill="hide", visibility="everyone"))
        contest = roll(gm, maud.pk, Attempt(skill="jump", opposed=True, target=spy.pk))
        keep(player, contest.pk)
        # Odo's side stays sealed until both have settled.
        roll(trained.teammate, odo.pk, Attempt(skill="ride", opposed=True, target=maud.pk))
        return [page(seat, session=session.pk).split("</form>")[-1] for seat in (player, gm)]

    first, second = evening(hidden_face=2, difficulty=11), evening(hidden_face=19, difficulty=30)
    assert first[0] == second[0]
    assert first[1] != second[1]


def test_small_batches_give_the_same_page(x_in_six, faces, monkeypatch):
    seat = x_in_six.player
    maud, odo = x_in_six.character(seat, "Maud"), x_in_six.character(x_in_six.teammate, "Odo")
    for face in (1, 2, 1, 1, 5):
        faces(face, face, 3)
        roll(seat, maud.pk, Attempt(skill="climb"))
        roll(seat, maud.pk, Attempt(skill="stealth", target=odo.pk))
    whole = page(seat)
    assert "15 rolls" in whole
    monkeypatch.setattr("rolls.statistics.reading.BATCH", 2)
    monkeypatch.setattr("rolls.statistics.reading.MOST_TEXT", 1000)
    assert page(seat) == whole


def test_more_rolls_within_a_batch_take_no_more_queries(x_in_six, faces):
    seat = x_in_six.player
    maud, odo = x_in_six.character(seat, "Maud"), x_in_six.character(x_in_six.teammate, "Odo")
    counts = set()
    for face in range(1, 5):
        faces(face, face)
        roll(seat, maud.pk, Attempt(skill="stealth", target=odo.pk))
        with CaptureQueriesContext(connection) as queries:
            figures(seat)
        counts.add(len(queries))
    assert len(counts) == 1


def test_a_die_gets_a_chart_at_its_third_throw(x_in_six, faces):
    faces(1, 2, 3)
    roll(x_in_six.gm, None, Attempt(formula="2d8"))
    assert "The d8 in numbers" not in page(x_in_six.gm)
    assert "1 seldom thrown size of die is not shown" in " ".join(page(x_in_six.gm).split())
    roll(x_in_six.gm, None, Attempt(formula="d8"))
    assert "The d8 in numbers" in page(x_in_six.gm)


@pytest.mark.parametrize("thrown", [(1, 1), (14, 4), (20, 4)])
def test_a_point_spent_blind_is_counted_without_its_result(trained, faces, thrown):
    maud = trained.character(trained.player, "Maud")
    faces(*thrown)
    made = trained.roll(maud, "open", difficulty=18, visibility="gm", point=True)
    assert figures(trained.player, None).points == Points(blind=1)
    assert figures(trained.teammate, None).points == Points()
    assert figures(trained.gm, None).points.spent == 1
    assert "Spent blind" in page(trained.player)
    void(trained.gm, made.pk, "Wrong door")
    assert figures(trained.player, None).points == Points()
