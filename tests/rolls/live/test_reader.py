from collections import Counter

import pytest

from characters.actions.creation import pass_character
from characters.actions.sheet import set_field
from characters.campaigns.erasing import erase
from rolls import cards as drawing
from rolls.actions.rolling import roll
from rolls.attempts import Attempt
from rolls.live import reader
from rolls.live.hub import UNWELCOME, Watcher, hub
from rolls.pages import Page
from rolls.visibility.rolls import FEED_LENGTH
from tests.game import cards, parts
from tests.table import Table


@pytest.fixture
def watch(trained):
    """Opens pages, and returns a function that gives each one's next frame."""

    def open_pages(*pages):
        history, watchers = reader.HistoryReader(trained.campaign), [Watcher(p, "") for p in pages]

        def read():
            frames = dict(history.read(watchers, heartbeat=False))
            return [frames.get(watcher) for watcher in watchers]

        read()
        return read

    return open_pages


def test_a_card_is_drawn_once_for_each_audience(trained, watch, monkeypatch):
    maud = trained.character(trained.player, "Maud")
    seats = (trained.gm, trained.player, trained.teammate)
    read = watch(*(Page(seat) for seat in seats * 10))
    drawn, card = Counter(), drawing.card

    def counting(slug, seen):
        drawn[seen.audience] += 1
        return card(slug, seen)

    monkeypatch.setattr(drawing, "card", counting)
    made = roll(trained.player, maud.pk, Attempt(formula="2d6"))
    assert [cards(frame) for frame in read()] == [[made.pk]] * 30
    assert list(drawn.values()) == [1, 1, 1]


def test_a_sheet_drawn_for_its_new_player_is_not_sent_to_its_last(trained, watch):
    maud = trained.character(trained.player, "Maud")
    pass_character(trained.gm, maud.pk, trained.teammate.pk, for_good=False)
    read = watch(Page(trained.player, maud.pk), Page(trained.teammate, maud.pk))
    pass_character(trained.gm, maud.pk, trained.player.pk, for_good=True)
    set_field(trained.player, maud.pk, "name", "Maud the Bold")
    owners, borrowers = read()
    assert "Maud the Bold" in owners
    assert borrowers == UNWELCOME


def test_a_flood_of_entries_costs_one_page(trained, watch, monkeypatch):
    monkeypatch.setattr(reader, "LONGEST_BATCH", 5)
    read = watch(Page(trained.player))
    made = [roll(trained.gm, None, Attempt(formula="1d6")).pk for _ in range(30)]
    [frame] = read()
    assert "feed" in parts(frame)
    assert cards(frame) == made[::-1][:FEED_LENGTH]
    assert read() == [None]


@pytest.fixture
def committed(monkeypatch, django_capture_on_commit_callbacks):
    """Runs a write, and returns the entries that its commit hands to the hub."""

    def run(write):
        entries = []
        monkeypatch.setattr(hub, "wake", lambda campaign_id, entry=None: entries.append(entry))
        with django_capture_on_commit_callbacks(execute=True):
            write()
        return entries

    return run


def test_a_roll_in_hand_is_pushed_with_no_query(trained, committed, django_assert_num_queries):
    maud = trained.character(trained.player, "Maud")
    trained.roll(maud, "open")
    history = reader.HistoryReader(trained.campaign)
    watchers = [Watcher(Page(trained.gm, is_screen=True), ""), Watcher(Page(trained.player), "")]
    list(history.read(watchers, False))

    entries = committed(lambda: trained.roll(maud, "open"))
    with django_assert_num_queries(0):
        frames = dict(history.read(watchers, False, entries))

    assert [len(cards(frame)) for frame in frames.values()] == [2, 2]
    assert [list(parts(frame)) for _, frame in history.follow_up(watchers)] == [["queue"]]


def test_an_erased_campaign_turns_its_watchers_away(trained):
    history, watcher = reader.HistoryReader(trained.campaign), Watcher(Page(trained.player), "")
    list(history.read([watcher], False))
    erase(trained.campaign)
    assert list(history.read([watcher], True)) == [(watcher, UNWELCOME)]


def test_a_gap_before_the_entries_in_hand_is_filled_from_the_database(trained, committed):
    history, watcher = reader.HistoryReader(trained.campaign), Watcher(Page(trained.player), "")
    list(history.read([watcher], False))
    first, second = (committed(lambda: roll(trained.gm, None, Attempt(formula="d6"))) for _ in "12")

    [(_, frame)] = history.read([watcher], False, second)
    assert cards(frame) == [first[0].roll_id, second[0].roll_id]
    assert not list(history.read([watcher], False, first))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[(name, 3) for name in ("strength", "level", "grit", "max_flesh", "granted_points")],
        *[(name, "Changed") for name in ("name", "notes", "gm_notes")],
        ("retired", True),
    ],
)
@pytest.mark.parametrize("system", ["x-in-6", "trained"])
def test_after_any_edit_the_open_pages_match_fresh_ones(db, system, field, value):
    table = Table.of(system)
    maud = table.character(table.player, "Maud", max_grit=5)
    table.ask([maud], "climb", visibility="gm")
    pages = [Page(table.gm, is_screen=True), Page(table.player, maud.pk)]
    history, watchers = reader.HistoryReader(table.campaign), [Watcher(p, "") for p in pages]
    list(history.read(watchers, False))

    set_field(table.gm, maud.pk, field, value)
    list(history.read(watchers, False))
    list(history.follow_up(watchers))

    for watcher in watchers:
        for part in watcher.page.parts:
            assert watcher.sent[part] == hash(watcher.page.draw(part)), part


def test_only_the_borrower_is_told_of_a_loan(trained, watch):
    maud = trained.character(trained.player, "Maud")
    read = watch(Page(trained.teammate), Page(trained.player, maud.pk))
    pass_character(trained.player, maud.pk, trained.teammate.pk, for_good=False)
    borrower, lender = read()
    assert f"{trained.player.name} lent you the character Maud." in borrower
    assert "Maud <small>lent to you</small>" in borrower
    assert "lent" not in lender
