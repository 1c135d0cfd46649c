"""Work is counted in queries and in steps of SQLite's machine, which no other load can change."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.actions.sheet import set_field
from rolls.actions import corrections
from rolls.history.chain import mentions_in
from rolls.models import Entry, Mention, Roll
from rolls.sessions.actions import start_play_session
from tests.rolls.history.reading import get, roll

pytestmark = pytest.mark.sqlite


def work(action):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    try:
        with CaptureQueriesContext(connection) as queries:
            action()
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(queries), len(steps)


def repeat(made, change, times):
    """Pad the history with copies of a roll and a sheet change. The chain is not kept up."""
    last = made.campaign.entries.latest("number")
    copied = Entry.objects.values().get(pk=change.pk) | {"id": None}
    rolls, entries = [], []
    for step in range(1, times + 1):
        at, number = last.at + timedelta(microseconds=2 * step), last.number + 2 * step
        place = {"number": number - 1, "rolled_at": at - timedelta(microseconds=1)}
        rolls.append(Roll.from_facts(made.facts(), campaign=made.campaign, **place))
        entries.append(Entry(**copied | {"number": number, "at": at}))
    Roll.objects.bulk_create(rolls)
    Entry.objects.bulk_create(entries)
    Mention.objects.bulk_create(each for entry in entries for each in mentions_in(entry))


@pytest.mark.parametrize("who", ["gm", "player", "teammate"])
def test_no_page_and_no_roll_takes_more_work_in_a_longer_history(trained, faces, who):
    gm, bea, cal, seat = trained.gm, trained.player, trained.teammate, getattr(trained, who)
    session = start_play_session(gm)
    maud, odo = trained.character(bea, "Maud"), trained.character(cal, "Odo")
    faces(20, 20, 20, 20)
    rare = roll(cal, odo, skill="listen", difficulty=1, visibility="private")
    corrections.void(gm, rare.pk, "Rare")
    usual = roll(bea, maud, skill="open", difficulty=1)
    set_field(bea, maud.pk, "wisdom", 12)
    change = trained.campaign.entries.latest("number")
    repeat(usual, change, 50)
    deep = int(trained.campaign.entries.latest("number").at.timestamp() * 1e6)
    queries = [{}, {"before": deep}, {"session": session.pk}, {"kind": "table"}, {"kind": "step"}]
    queries += [{"character": pk} for pk in (maud.pk, odo.pk)]
    queries += [{"player": cal.pk}, {"skill": "listen"}, {"visibility": "private"}]
    queries += [{"outcome": "void"}, {"outcome": "success"}, {"since": "2020-01-01"}]

    def measure():
        get(seat)
        pages = {str(query): work(lambda query=query: get(seat, **query)) for query in queries}
        pages["story"] = work(lambda: get(bea, "roll", usual.pk))
        return pages | {"roll": work(lambda: roll(bea, maud, skill="open", difficulty=1))}

    short = measure()
    repeat(usual, change, 1500)
    for name, (count, steps) in measure().items():
        assert count == short[name][0], name
        assert steps <= 1.3 * short[name][1], name
