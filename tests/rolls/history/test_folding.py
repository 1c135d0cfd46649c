import re

import pytest

from characters.actions.sheet import set_field
from characters.campaigns.events import Event, announce
from rolls.actions import corrections, points, table
from rolls.history import pagination
from rolls.history.moments import write_moment
from rolls.notes.actions import write_note
from rolls.sessions.actions import start_play_session
from tests.rolls.history.reading import follow, get, roll, roll_ids, words
from tests.table import client_for


def passages(seat, **query):
    """Each as what is in view, and what is folded away."""
    page = get(seat, **query).text.partition('class="keeping"')[0]
    found = []
    for passage in page.split('<div class="passage">')[1:]:
        in_view, *fold = re.split(r'<details class="fold[^>]*>', passage)
        gist, _, folded = "".join(fold).partition("</summary>")
        found.append((words(f"{in_view} {gist}"), words(folded)))
    return found


def anchors(response):
    return [int(moment) for moment in re.findall(r'id="at-(\d+)"', response.text)]


@pytest.fixture
def maud(trained):
    character = trained.character(trained.player, "Maud")
    start_play_session(trained.gm)
    return character


def test_a_rolls_steps_fold_under_it_and_its_void_stays_in_view(trained, maud, faces):
    faces(9, 4)
    made = trained.roll(maud, "open", difficulty=18)
    write_note(trained.gm, "Meanwhile", "everyone")
    points.spend_point(trained.player, made.pk)
    corrections.void(trained.gm, made.pk, "Wrong door")
    (void, _), (note, _), (card, folded) = passages(trained.gm)[:3]
    assert "Ada voided Maud’s Open" in void
    assert "Meanwhile" in note
    assert "Point spent, Maud’s Skill Points 3 → 2" in card
    assert re.search("Skill Points 2 → 3.*Skill Points 3 → 2.*spent a Skill Point", folded)


def test_a_requests_rolls_are_one_card_with_the_asking_under_it(trained, maud, faces):
    odo = trained.character(trained.teammate, "Odo")
    faces(3, 5)
    trained.ask([maud, odo], formula="d6 # Initiative", roll_now=True)
    assert len(roll_ids(trained.gm)) == 1
    card, folded = passages(trained.gm)[0]
    assert re.search("Initiative.*Maud.*Odo.*Asked by Ada", card)
    assert "Ada asked for Initiative" in folded
    assert passages(trained.player)[0][1] == ""


def test_part_of_a_group_is_not_given_a_tally(trained, maud, faces):
    others = [trained.character(trained.teammate, name) for name in ("Odo", "Wren")]
    faces(20, 20, 1)
    trained.ask([maud, *others], formula="d20 >= 10", roll_now=True)
    assert len(roll_ids(trained.gm)) == 1
    assert len(roll_ids(trained.gm, outcome="success")) == 2
    assert "2 of 2" not in get(trained.gm, outcome="success").text


def test_a_run_of_edits_is_one_line_that_keeps_each_undo(trained, maud):
    for field in ("strength", "wisdom"):
        set_field(trained.player, maud.pk, field, 14)
        table.pin_skill(trained.gm, "open", pinned=field == "strength")
    (pins, _), (edits, folded) = passages(trained.gm)[:2]
    assert pins == "Ada pinned Open, unpinned Open 2 entries"
    assert edits == "Bea edited Maud: Strength, Wisdom 2 entries"
    assert folded.count("Undo this change") == 2


def test_a_run_is_broken_only_by_what_its_reader_sees(trained, maud, faces):
    set_field(trained.player, maud.pk, "strength", 14)
    faces(1)
    roll(trained.gm, formula="d6", visibility="gm")
    set_field(trained.player, maud.pk, "wisdom", 14)
    assert passages(trained.player)[0][0] == "Bea edited Maud: Strength, Wisdom 2 entries"
    assert [folded for _, folded in passages(trained.gm)[:3]] == ["", "", ""]


@pytest.mark.parametrize("query", [{"kind": "sheet"}, {"text": "maud"}])
def test_a_filter_that_selects_bookkeeping_shows_it_unfolded(trained, maud, query):
    assert any(folded for _, folded in passages(trained.gm))
    assert not any(folded for _, folded in passages(trained.gm, **query))


def test_a_fight_tells_who_fell_and_folds_its_joinings(trained, maud):
    goblins = [[f"id{number}", f"Goblin {number}"] for number in (1, 2, 3)]
    announce(trained.gm, Event.FIGHT_STARTED, fight="f")
    announce(trained.gm, Event.FIGHT_JOINED, fight="f", who=goblins)
    announce(trained.gm, Event.ROUND_BEGUN, fight="f", round=2)
    announce(trained.gm, Event.ENDED_UNSEEN, fight="f", who=[["id", "Lurker"]], fallen=[])
    announce(trained.gm, Event.FIGHT_ENDED, fight="f", round=2, who=goblins, fallen=goblins[:2])
    (end, unseen), (second, _), (start, joined) = passages(trained.gm)[:3]
    assert end.startswith("The fight ends in round 2 Against 3 × Goblin Fell 2 × Goblin")
    assert "Lurker" in unseen
    assert second.startswith("Round 2")
    assert start.startswith("A fight begins")
    assert "Ada brought 3 × Goblin into the fight" in joined
    assert "Lurker" not in get(trained.player).text


@pytest.mark.parametrize(("length", "most"), [(1, 200), (2, 200), (40, 3)])
def test_folded_pages_hold_everything_once_in_both_directions(
    trained, maud, faces, monkeypatch, length, most
):
    odo = trained.character(trained.teammate, "Odo")
    faces(3, 9, 5, 4)
    request = trained.ask([maud, odo], formula="d6")
    trained.answer(request, odo)
    made = trained.roll(maud, "open", difficulty=18)
    trained.answer(request, maud)
    write_note(trained.gm, "Meanwhile", "gm")
    corrections.void(trained.gm, made.pk, "Wrong door")
    roll(trained.gm, formula="d6")
    everything = sorted(anchors(get(trained.gm)))
    assert write_moment(made.rolled_at) in everything
    monkeypatch.setattr(pagination, "PAGE_LENGTH", length)
    monkeypatch.setattr(pagination, "MOST_ROWS", most)

    client, page = client_for(trained.gm), get(trained.gm)
    for relation in ("next", "prev"):
        found = anchors(page)
        while following := follow(client, page, relation):
            page = following
            found += anchors(page)
        assert sorted(found) == everything
