import json
from datetime import timedelta

import pytest
from django.utils import timezone

from characters.actions.sheet import set_field
from rolls.actions import corrections, points, rulings
from rolls.history.moments import write_moment
from rolls.models import Entry
from rolls.notes.actions import withdraw_note, write_note
from tests.api.scripts import Follower, Script, refusal
from tests.rolls.history.test_growth import repeat, work
from tests.table import client_for


def texts(entries):
    return [entry["text"] for entry in entries]


@pytest.mark.parametrize("who", ["gm", "player", "teammate"])
def test_the_entries_are_those_of_the_export(x_in_six, healer, patient, guard, faces, who):
    faces(1, 2, 3, 4)
    x_in_six.roll(healer, "first-aid", target=patient.pk)
    x_in_six.roll(guard, "climb")
    x_in_six.roll(healer, "climb", visibility="gm")
    corrections.void(x_in_six.gm, x_in_six.roll(patient, "swim", visibility="private").pk, "Oops")
    seat = getattr(x_in_six, who)
    exported = client_for(seat).get(x_in_six.url("export-history", "json")).getvalue()
    entries = Script(seat).read("history", cursor="start", limit=200)["entries"]
    without_rolls = [{name: each[name] for name in each.keys() - {"roll"}} for each in entries]
    assert without_rolls == json.loads(exported)["entries"]
    assert any("number" in entry for entry in entries) == (who == "gm")


def test_a_follower_of_an_empty_history_misses_nothing(x_in_six):
    follower = Follower(x_in_six.player)
    assert follower.read("history") == {"entries": [], "cursor": "start", "more": False}
    for text in "abcde":
        write_note(x_in_six.gm, text)
    assert texts(follower.read("history", limit=2)["entries"]) == ["d", "e"]
    assert texts(follower.news(limit=2)) == [*"abcde"]
    assert follower.news() == []


def test_a_cursor_does_not_move_for_a_secret(x_in_six, patient, faces):
    follower = Follower(x_in_six.player)
    write_note(x_in_six.gm, "A door")

    def answers():
        return [follower.get("history", **query).text for query in queries]

    queries = [{}, {"cursor": follower.cursor, "limit": 1}]
    queries.append({"cursor": follower.read("history")["cursor"]})
    before = answers()
    faces(1, 2)
    corrections.void(x_in_six.gm, x_in_six.roll(x_in_six.npc("Assassin"), "climb").pk, "Too soon")
    x_in_six.roll(patient, "climb", visibility="private")
    write_note(x_in_six.gm, "It is trapped", "gm")
    assert answers() == before


def test_a_secret_entry_cannot_be_found_by_trying_its_time(x_in_six):
    secret, script = write_note(x_in_six.gm, "It is trapped", "gm"), Script(x_in_six.player)
    moment = write_moment(secret.at)
    tries = [
        moment,
        f"{moment}-{secret.hash[:16]}",
        f"{moment + 1}-{'0' * 16}",
        "",
        "٣-é",
        "9" * 99,
    ]
    for cursor in tries:
        assert refusal(script.get("history", cursor=cursor)) == (422, "unknown_cursor")


def test_a_follower_misses_and_repeats_nothing_whatever_the_clock_does(x_in_six, monkeypatch):
    follower, noon, heard = Follower(x_in_six.player), timezone.now(), []
    hours = [0, 0, 1, 0, -5, 1, 0, 0]
    for number, hour in enumerate(hours):
        monkeypatch.setattr(timezone, "now", lambda hour=hour: noon + timedelta(hours=hour))
        write_note(x_in_six.gm, str(number))
        heard += texts(follower.news())
    assert x_in_six.campaign.entries.filter(at=noon).count() == 3
    follower.cursor = "start"
    assert heard == texts(follower.news(limit=1)) == [*"01234567"]


def test_a_roll_that_is_revealed_behind_the_cursor_arrives_whole(x_in_six, guard, faces):
    faces(5)
    secret = x_in_six.roll(guard, formula="d6 + 1")
    write_note(x_in_six.gm, "A door")
    follower = Follower(x_in_six.player)
    rulings.reveal(x_in_six.gm, secret.pk)
    [entry] = follower.news()
    assert (entry["summary"], entry["roll_id"], entry["roll"]["total"]) == (
        "revealed",
        secret.pk,
        6,
    )


def test_a_spend_and_a_void_bring_the_roll_as_it_now_stands(trained, scout, faces):
    faces(4, 7)
    made, follower = trained.roll(scout, "track", difficulty=15), Follower(trained.teammate)
    points.spend_point(trained.player, made.pk)
    [spent] = follower.news()
    assert (spent["roll"]["total"], spent["roll"]["outcome"]) == (16, "success")
    corrections.void(trained.gm, made.pk, "Wrong skill")
    [voided] = follower.news()
    assert (voided["roll"]["outcome"], voided["reason"]) == ("void", "Wrong skill")


def test_the_void_of_a_blind_roll_reaches_only_whoever_made_it(x_in_six, healer, faces):
    faces(1)
    blind = x_in_six.roll(healer, "climb", visibility="gm")
    bea, cal = Follower(x_in_six.player), Follower(x_in_six.teammate)
    corrections.void(x_in_six.gm, blind.pk, "Too soon")
    [entry] = bea.news()
    assert (entry["roll"]["outcome"], entry["roll"]["dice"], cal.news()) == ("void", [], [])


def test_an_undone_effect_reaches_whoever_sees_the_roll(x_in_six, healer, patient, faces):
    faces(1)
    treated = x_in_six.roll(healer, "first-aid", target=healer.pk)
    follower = Follower(x_in_six.teammate)
    before = follower.read("history", limit=1)["entries"][0]["effects"]
    corrections.undo(x_in_six.gm, treated.entries.get(event="sheet.affected").number, "A slip")
    [entry] = follower.news()
    assert (entry["kind"], entry["roll"]["effects"] != before) == ("effect", True)


@pytest.mark.parametrize("query", [{"limit": 0}, {"limit": 201}, {"after": "start"}])
def test_a_query_that_would_be_ignored_is_refused(x_in_six, query):
    assert refusal(Script(x_in_six.player).get("history", **query)) == (422, "invalid")


@pytest.mark.sqlite
@pytest.mark.parametrize("who", ["gm", "player", "teammate"])
def test_nothing_takes_more_work_in_a_longer_history(trained, scout, faces, who):
    script = Script(getattr(trained, who))
    faces(20, 1, 1, 1)
    usual = trained.roll(scout, "open", difficulty=1)
    script.roll(formula="d6")
    set_field(trained.player, scout.pk, "wisdom", 12)
    change = Entry.objects.latest("number")
    change = write_note(trained.gm, "A door") if who == "teammate" else change
    repeat(usual, change, 60)
    early = script.read("history", cursor="start", limit=5)["cursor"]

    def measure(key):
        latest = script.read("history")["cursor"]
        queries = {"newest": {}, "early": {"cursor": early}, "idle": {"cursor": latest}}
        costs = {name: work(lambda q=q: script.read("history", **q)) for name, q in queries.items()}
        return costs | {"roll": work(lambda: script.roll(key, formula="d6"))}

    short = measure("a")
    repeat(usual, change, 1500)
    for name, (count, steps) in measure("b").items():
        assert count == short[name][0], name
        assert steps <= 1.3 * short[name][1], name


def test_a_withdrawal_says_which_note_it_takes_back(x_in_six):
    first, _ = (write_note(x_in_six.gm, text) for text in ("First door", "Second door"))
    withdraw_note(x_in_six.gm, first.at)
    note, _, withdrawal = Script(x_in_six.player).read("history", cursor="start")["entries"]
    assert (note["text"], withdrawal["undoes"]) == ("First door", note["time"])


def test_a_roll_says_what_it_waits_for(trained, scout, faces):
    script = Script(trained.player)
    faces(2, 19)
    wanted = {"character": scout.pk, "skill": "climb", "difficulty": 15}
    assert [script.post(**wanted).json()["waits_for"] for _ in range(2)] == ["point", ""]
