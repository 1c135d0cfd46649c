import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.campaigns.models import Campaign
from rolls.actions import points, rulings
from rolls.history.verify import verify
from rolls.models import PlaySession
from rolls.notes.actions import write_note
from rolls.sessions.actions import rename_session, start_play_session
from tests.rolls.history.reading import get, lines, roll, roll_ids, words
from tests.rolls.sessions.reading import page, told
from tests.table import client_for, fresh, refused


def names(table):
    return [session.name for session in table.campaign.play_sessions.all()]


def test_the_first_roll_starts_a_session_and_so_does_one_after_six_hours(x_in_six, wait):
    roll(x_in_six.player, formula="d6")
    for _ in range(3):
        wait(hours=5, minutes=59)
        roll(x_in_six.player, formula="d6")
    assert names(x_in_six) == ["Session 1"]
    wait(hours=6)
    made = roll(x_in_six.teammate, formula="d6")
    assert names(x_in_six) == ["Session 1", "Session 2"]
    assert roll_ids(x_in_six.gm, session=PlaySession.objects.last().pk) == [made.pk]
    assert not verify(x_in_six.campaign).faults


@pytest.mark.parametrize("visibility", ["private", "gm"])
def test_a_secret_roll_neither_starts_a_session_nor_keeps_one_going(x_in_six, wait, visibility):
    roll(x_in_six.gm, formula="d6", visibility=visibility)
    assert names(x_in_six) == []
    roll(x_in_six.player, formula="d6")
    wait(hours=4)
    roll(x_in_six.gm, formula="d6", visibility=visibility)
    wait(hours=4)
    roll(x_in_six.player, formula="d6")
    assert names(x_in_six) == ["Session 1", "Session 2"]


@pytest.mark.parametrize(("hours", "before"), [(7 * 24, 5), (7, 3)])
def test_what_is_done_between_evenings_belongs_to_the_next_only_if_it_is_near(
    x_in_six, wait, hours, before
):
    roll(x_in_six.player, formula="d6")
    wait(hours=hours - before - 2)
    write_note(x_in_six.gm, "An afterthought")
    wait(hours=2)
    write_note(x_in_six.gm, "We gather")
    wait(hours=before)
    roll(x_in_six.player, formula="d6")
    first, second = x_in_six.campaign.play_sessions.all()
    assert told(x_in_six.player, session=first) == ["An afterthought Ada"]
    assert told(x_in_six.player, session=second) == ["We gather Ada"]


def test_a_session_is_not_dated_by_a_secret_roll_before_it(x_in_six, wait):
    wait(days=1)
    secret = roll(x_in_six.gm, formula="d6", visibility="gm")
    wait(minutes=30)
    made = roll(x_in_six.player, formula="d6")
    session = PlaySession.objects.get()
    assert session.number == secret.number
    assert (made.rolled_at - session.started_at).total_seconds() < 5


def test_a_session_that_the_gm_started_waits_for_its_first_roll(x_in_six, wait):
    roll(x_in_six.player, formula="d6")
    wait(days=6)
    start_play_session(x_in_six.gm, "The crypt")
    wait(days=1)
    roll(x_in_six.player, formula="d6")
    assert names(x_in_six) == ["Session 1", "The crypt"]


@pytest.mark.parametrize(("hours", "started"), [(1, []), (7, ["Session 1"])])
def test_an_upgraded_campaign_goes_by_its_last_roll(x_in_six, wait, hours, started):
    roll(x_in_six.player, formula="d6")
    PlaySession.objects.all().delete()
    Campaign.objects.update(played_at=None)
    wait(hours=hours)
    roll(x_in_six.player, formula="d6")
    assert names(x_in_six) == started


def test_two_who_roll_at_once_start_one_session(x_in_six):
    seats = [fresh(x_in_six.player), fresh(x_in_six.teammate)]
    assert [seat.campaign.played_at for seat in seats] == [None, None]
    for seat in seats:
        roll(seat, formula="d6")
    assert names(x_in_six) == ["Session 1"]


def test_a_refused_roll_starts_nothing(x_in_six, maud, faces):
    faces(3)
    with refused("both sides|other than"):
        x_in_six.roll(maud, "climb", opposed=True, target=maud.pk)
    x_in_six.roll(maud, "climb")
    assert names(x_in_six) == ["Session 1"]


def test_a_roll_in_the_midst_of_play_asks_nothing_about_sessions(x_in_six):
    client, url = client_for(x_in_six.player), x_in_six.url("new-roll")
    client.post(url, {"formula": "d6"})
    with CaptureQueriesContext(connection) as queries:
        assert client.post(url, {"formula": "d6"}).status_code == 200
    asked = [query["sql"] for query in queries]
    assert not [sql for sql in asked if "playsession" in sql or 'SET "played_at"' in sql]


def test_it_settles_last_weeks_open_roll_but_not_tonights(trained, scout, ranger, faces, wait):
    other = trained.character(trained.teammate, "Una")
    faces(5, 5, 5)
    old = trained.roll(ranger, "climb")
    wait(days=7)
    secret = trained.roll(other, "climb", visibility="private")
    new = trained.roll(scout, "climb")
    assert names(trained) == ["Session 1", "Session 2"]
    assert [fresh(each).state for each in (old, secret, new)] == ["settled", "open", "open"]


def test_finishing_an_old_roll_starts_no_session(trained, scout, ranger, faces, wait):
    faces(5, 9, 1, 4)
    made = trained.roll(scout, "hide", opposed=True)
    wait(days=1)
    rulings.name_observer(trained.gm, made.pk, ranger.pk)
    points.spend_point(trained.player, made.pk)
    assert names(trained) == ["Session 1"]


def test_the_gm_renames_a_session(x_in_six):
    session = start_play_session(x_in_six.gm)
    client, url = client_for(x_in_six.gm), x_in_six.url("rename-session", session.pk)
    assert 'value="Session 1"' in client.get(url).text
    for _ in range(2):
        assert client.post(url, {"name": " The  crypt "}).status_code == 204
    assert names(x_in_six) == ["The crypt"]
    assert sum("named the play session “The crypt”" in e for e in lines(x_in_six.player)) == 1


def test_a_new_name_is_the_gms_to_give_and_tells_no_secret(x_in_six):
    session = start_play_session(x_in_six.gm)
    x_in_six.npc("Assassin")
    with refused("Assassin is hidden"):
        rename_session(x_in_six.gm, session.pk, "Enter the assassin")
    with refused("Type a name"):
        rename_session(x_in_six.gm, session.pk, "")
    with refused(error=PermissionDenied):
        rename_session(x_in_six.player, session.pk, "Mine")
    assert get(x_in_six.outsider, "rename-session", session.pk).status_code == 404
    assert get(x_in_six.outsider, "session", session.pk).status_code == 404


def test_rolls_before_the_first_session_can_be_chosen_by_whoever_sees_one(x_in_six):
    gm, player = x_in_six.gm, x_in_six.player
    early = roll(gm, formula="d6", visibility="gm")
    start_play_session(gm)
    roll(player, formula="d6")
    assert roll_ids(gm, session="earlier") == [early.pk]
    assert "1 roll in “Before" in words(get(gm, "statistics", session="earlier").text)
    assert "· 1 roll Before the first" in words(get(gm, "session", "earlier").text)
    for text in (page(player), get(player).text, get(player, "statistics").text):
        assert '"earlier"' not in text
        assert "/earlier/" not in text
