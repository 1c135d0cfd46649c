from collections import Counter

import pytest

from characters.actions.creation import pass_character
from characters.actions.sheet import set_field
from rolls import cards as drawing
from rolls.actions.rolling import roll
from rolls.attempts import Attempt
from rolls.live import reader
from rolls.live.hub import UNWELCOME, Watcher
from rolls.pages import Page
from tests.game import cards, parts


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
    assert cards(frame) == made[::-1][: drawing.FEED_LENGTH]
    assert read() == [None]
