import re

import pytest

from characters.campaigns.events import Event, announce
from rolls.actions.corrections import undo
from rolls.awards.actions import give_award
from rolls.awards.shares import Award
from rolls.fragments.page import Page
from rolls.history.moments import write_moment
from rolls.notes.actions import withdraw_note, write_note
from rolls.visibility.feed import FEED_LENGTH
from tests.game import parts
from tests.rolls.history.reading import roll, words


@pytest.fixture
def read(trained, watch):
    return watch(Page(trained.gm, is_screen=True), Page(trained.player), Page(trained.teammate))


def test_a_private_note_and_its_withdrawal_send_others_no_frame(trained, read):
    note = write_note(trained.player, "Psst", "private")
    gm, writer, other = read()
    assert words(gm) == words(writer) == "Psst Bea · the writer and the GM ✕"
    assert f'id="line-{write_moment(note.at)}"' in writer
    assert other is None
    withdraw_note(trained.gm, note.at)
    gm, writer, other = read()
    assert " hidden" in writer
    assert (words(gm), words(writer), other) == ("", "", None)


def test_only_the_gm_hears_of_a_timer(trained, read):
    announce(trained.gm, Event.TIMER_RAN_OUT, name="torch")
    gm, *players = read()
    assert "Torch ran out" in gm
    assert players == [None, None]


def test_an_award_is_told_once_and_only_the_gm_can_undo_it(trained, read):
    maud = trained.character(trained.player, "Maud")
    read()
    give_award(trained.gm, Award(amounts={"xp": 50}, who=[maud.pk], why="The rats"))
    number = trained.last_entry().number
    gm, player, _ = read()
    assert "50 XP to Maud The rats" in words(player)
    assert "news" not in parts(player)
    assert trained.url("undo", number) in gm
    assert "/undo/" not in player
    undo(trained.gm, number, "A slip")
    for frame in read():
        assert "50 XP to Maud The rats Undone" in words(frame)


def test_the_roll_that_starts_a_play_session_has_no_banner_over_it(trained, read, faces):
    faces(1)
    roll(trained.player, formula="d6")
    assert trained.campaign.play_sessions.count() == 1
    assert not any("news" in parts(frame) for frame in read())


def test_a_reload_has_the_lines_between_their_cards_until_those_pass(trained, faces):
    def feed():
        return re.findall(r"Round 2|Mind the pit|<article", Page(trained.player).render("feed"))

    faces(*[1] * (FEED_LENGTH + 1))
    write_note(trained.teammate, "Mind the pit", "everyone")
    roll(trained.gm, formula="d6")
    announce(trained.gm, Event.ROUND_BEGUN, fight="f", round=2)
    assert feed() == ["Round 2", "<article", "Mind the pit"]
    for _ in range(FEED_LENGTH):
        roll(trained.gm, formula="d6")
    assert feed() == ["<article"] * FEED_LENGTH
