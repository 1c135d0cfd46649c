import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from characters.actions.creation import pass_character
from characters.actions.sheet import choose, set_field
from rolls.actions import corrections, points, requests
from rolls.attempts import Attempt
from rolls.history import pagination, timeline
from rolls.history.verify import verify
from rolls.sessions.actions import start_play_session
from skills.rules.builds import Move
from tests.rolls.history.reading import articles, follow, get, lines, roll, roll_ids, story, words
from tests.table import client_for


@pytest.fixture
def clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr("rolls.history.chain.timezone.now", lambda: moment)

    return set_to


def test_a_sheet_edited_just_for_one_roll_shows_both_edits_and_the_roll_keeps_its_rank(
    x_in_six, faces
):
    gm = x_in_six.gm
    start_play_session(gm)
    maud = x_in_six.character(x_in_six.player, "Maud", ranks={"tinker": 2})
    choose(gm, maud.pk, Move(kind="rank", keys=("tinker",), rank=5))
    faces(4)
    made = roll(x_in_six.player, maud, skill="tinker")
    choose(gm, maud.pk, Move(kind="rank", keys=("tinker",), rank=2))

    lowered, rolled, raised = lines(gm)[:3]
    assert re.search(r"Ada edited Maud.* Tinker rank 2 → 5", raised)
    assert "4, needed 5 or less" in rolled
    assert "Tinker rank 5 → 2" in lowered
    assert "Rank in Tinker 5" in story(gm, made)


def test_order_is_the_servers_even_when_its_clock_goes_back(x_in_six, faces, clock):
    faces(1, 2, 3)
    made = []
    for year in (2090, 2001, 2050):
        clock(datetime(year, 1, 1, tzinfo=UTC))
        made.append(roll(x_in_six.player, formula="d6").pk)
    assert roll_ids(x_in_six.player) == made[::-1]


def test_a_roll_under_a_fast_clock_leaves_later_ones_their_own_dates(
    x_in_six, faces, clock, monkeypatch
):
    monkeypatch.setattr(pagination, "PAGE_LENGTH", 1)
    faces(1, 2, 3, 4)
    made = []
    for year in (2020, 2090, 2021, 2021):
        clock(datetime(year, 1, 1, tzinfo=UTC))
        made.append(roll(x_in_six.player, formula="d6", visibility="private"))
    assert [each.rolled_at.year for each in made] == [2020, 2090, 2021, 2021]
    assert verify(x_in_six.campaign).faults == []

    client = client_for(x_in_six.player)
    for query, expected in [({}, made), ({"until": "2095-01-01", "since": "2021-01-01"}, made[1:])]:
        pages = [get(x_in_six.player, **query)]
        while older := follow(client, pages[-1], "next"):
            pages.append(older)
        shown = [re.search(r'<article id="roll-(\w+)"', page.text)[1] for page in pages]
        assert shown == [each.pk for each in reversed(expected)]


@pytest.mark.parametrize("text", ["", "step"])
def test_pages_hold_everything_once_in_both_directions(x_in_six, faces, monkeypatch, text):
    monkeypatch.setattr(pagination, "PAGE_LENGTH", 4)
    monkeypatch.setattr(timeline, "SEARCH_STRETCH", 2)
    for step, is_roll in enumerate("rrrrrreeeeeererrer"):
        if is_roll == "r":
            faces(1)
            roll(x_in_six.player, formula=f"d6 # step {step}.", visibility="private")
        else:
            start_play_session(x_in_six.gm, f"step {step}.")

    def steps(page):
        return [int(re.search(r"step (\d+)\.", line)[1]) for line in articles(page)]

    client, pages = client_for(x_in_six.player), [get(x_in_six.player, text=text)]
    while older := follow(client, pages[-1], "next"):
        pages.append(older)
    assert [step for page in pages for step in steps(page)] == list(range(17, -1, -1))
    back = [pages[-1]]
    while newer := follow(client, back[-1], "prev"):
        back.append(newer)
    assert [steps(page) for page in back] == [steps(page) for page in reversed(pages)]


def test_play_sessions_divide_the_page_and_filter_it(x_in_six, faces):
    gm, player = x_in_six.gm, x_in_six.player
    faces(1, 2, 3)
    roll(player, formula="d6 # early", visibility="private")  # An open one starts a session.
    crypt = start_play_session(gm, "The crypt")
    middle = roll(player, formula="d6 # middle")
    tower = start_play_session(gm, "The tower")
    late = roll(player, formula="d6 # late")

    page = get(player, kind="roll").text
    order = r"<h2>The tower.*late.*<h2>The crypt.*middle.*<h2>Before the first.*early"
    assert re.search(order, page, re.S)
    assert roll_ids(player, session=crypt.pk) == [middle.pk]
    assert roll_ids(player, session=tower.pk) == [late.pk]


def test_each_filter_keeps_only_what_it_names(x_in_six, faces):
    gm, bea, cal = x_in_six.gm, x_in_six.player, x_in_six.teammate
    maud, odo = x_in_six.character(bea, "Maud"), x_in_six.character(cal, "Odo")
    faces(1, 6, 1, 3)
    climb = roll(bea, maud, skill="climb").pk
    search = roll(cal, odo, skill="search", subject="Église", visibility="private").pk
    swim = roll(bea, maud, skill="swim").pk
    dice = roll(gm, formula="d8 + 2").pk
    corrections.void(gm, swim, "Dry land")

    for query, expected in [
        ({"character": maud.pk}, [swim, climb]),
        ({"player": cal.pk}, [search]),
        ({"skill": "climb"}, [climb]),
        ({"skill": "(dice)"}, [dice]),
        ({"outcome": "success"}, [climb]),
        ({"outcome": "failure"}, [search]),
        ({"outcome": "void"}, [swim]),
        ({"visibility": "private"}, [search]),
        ({"kind": "sheet"}, []),
        ({"text": "éGLISE odo"}, [search]),
        ({"text": "dry"}, [swim]),
        ({"text": "d8"}, [dice]),
        ({"text": "%"}, []),
        ({"character": maud.pk, "outcome": "failure"}, []),
    ]:
        assert roll_ids(gm, **query) == expected, query
    [voided] = lines(gm, kind="step", skill="swim")
    assert "Ada voided Maud’s Swim Reason: Dry land" in voided
    assert not lines(gm, kind="step", skill="climb")


def test_a_day_is_the_readers_day(x_in_six, faces, clock):
    faces(1)
    clock(datetime(2090, 3, 14, 23, 30, tzinfo=UTC))
    made = roll(x_in_six.player, formula="d6")
    clock(datetime.now(UTC) + timedelta(days=1))
    for day, zone, expected in [
        ("2090-03-14", "", [made.pk]),
        ("2090-03-14", "Asia/Tokyo", []),
        ("2090-03-15", "Asia/Tokyo", [made.pk]),
    ]:
        assert roll_ids(x_in_six.player, since=day, until=day, zone=zone) == expected


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"skill": "juggling"}, "There is no such skill here"),
        ({"player": "x"}, "There is no such player here"),
        ({"since": "yesterday"}, "From: Give a date as year, month and day"),
        ({"since": "0001-01-01", "zone": "Asia/Tokyo"}, "Give a date"),
        ({"since": "2025-02-02", "until": "2025-02-01"}, "The last day comes before the first"),
        ({"zone": "../etc"}, "Name a zone such as"),
        ({"zone": "Europe"}, "Name a zone such as"),
        ({"zone": "__init__/x"}, "Name a zone such as"),
        ({"text": "a\0"}, "Null characters"),
        ({"text": "a " * 11}, "at most 10 words"),
        ({"before": "9" * 30}, "damaged"),
        ({"after": "-1"}, "damaged"),
    ],
)
def test_a_bad_filter_says_what_is_wrong(x_in_six, query, message):
    response = get(x_in_six.player, **query)
    assert response.status_code in (400, 422)
    assert message in response.text


def test_a_seats_name_replaces_the_placeholder_but_not_in_a_users_text(x_in_six):
    maud = x_in_six.character(x_in_six.player, "Maud")
    pass_character(x_in_six.player, maud.pk, x_in_six.teammate.pk, for_good=False)
    start_play_session(x_in_six.gm, "{seat} <b>")
    session, loan = lines(x_in_six.player)[:2]
    assert "“{seat} <b>”" in session
    assert "Bea lent Cal the character Maud" in loan
    assert lines(x_in_six.player, text="cal") == [loan]


def test_an_undone_change_stays_struck_through_with_its_reason(x_in_six):
    gm, player = x_in_six.gm, x_in_six.player
    maud = x_in_six.character(player, "Maud")
    set_field(player, maud.pk, "strength", 18)
    address = re.search(r'hx-post="([^"]+/undo/)"', get(gm).text)[1]
    assert "/undo/" not in get(player).text

    client_for(gm).post(address, {"reason": "Wishful"})

    for seat in (gm, player):
        undoing, undone = lines(seat)[:2]
        assert "Ada undid a change to Maud Strength 18 → 10 Reason: Wishful" in undoing
        assert "Strength 10 → 18 Undone: Wishful" in undone
    assert address not in get(gm).text


def test_a_long_note_is_folded(x_in_six):
    maud = x_in_six.character(x_in_six.player, "Maud", notes="word " * 400)
    page = get(x_in_six.player, character=maud.pk).text
    assert len(re.search(r"<summary>(word.*?)</summary>", page)[1]) <= 60


def test_a_rolls_page_tells_its_story_in_order(trained, faces):
    gm, player = trained.gm, trained.player
    maud = trained.character(player, "Maud")
    request = requests.ask(gm, [maud.pk], Attempt(skill="open", difficulty=18, situational=2))
    faces(9, 4)
    made = requests.answer_request(player, request.answers.get().pk, Attempt())
    points.spend_point(player, made.pk)
    corrections.void(gm, made.pk, "Wrong door")

    told = story(gm, made)
    order = [
        "Ada asked for Open",
        "Bea rolled · total 16",
        "spent a Skill Point on the roll · total 20 · success",
        "Skill Points 3 → 2",
        "Ada voided the roll Reason: Wrong door",
        "Skill Points 2 → 3",
    ]
    assert re.search(".*".join(map(re.escape, order)), told)
    assert "Difficulty 18" in told
    assert "Ada asked for this roll" in story(player, made)
    assert "Skill Points 3" not in story(trained.teammate, made)


def test_a_rolls_page_has_the_chance_and_the_other_side(x_in_six, faces):
    bea = x_in_six.player
    maud = x_in_six.character(bea, "Maud", ranks={"climb": 2}, strength=13)
    odo = x_in_six.character(x_in_six.teammate, "Odo")
    faces(3, 1, 6)
    assert "Chance of success 50%" in story(bea, roll(bea, maud, skill="climb"))
    sneak = roll(bea, maud, skill="stealth", target=odo.pk)
    assert "The other side Odo Search against Maud" in story(bea, sneak)


def test_an_empty_history_points_to_the_table(x_in_six):
    assert "Go to the table" in words(get(x_in_six.player).text)


def test_an_outsider_finds_nothing(x_in_six, faces):
    faces(1)
    made, slug = roll(x_in_six.gm, formula="d6"), x_in_six.campaign.slug
    for name, *args in [["history"], ["roll", made.pk], ["export-history", "csv"], ["verify"]]:
        response = client_for(x_in_six.outsider).get(reverse(name, args=[slug, *args]))
        assert response.status_code == 404
    assert get(x_in_six.outsider, "roll", made.pk).status_code == 404
