"""What the GM types reaches only those it was meant for, and never names a hidden NPC to them."""

import pytest

from characters.actions.items import add_item
from characters.actions.languages import set_language
from characters.actions.sheet import set_field
from rolls.actions.corrections import undo, void
from rolls.actions.rulings import reveal
from rolls.live.news import news_in
from rolls.sessions.actions import start_play_session
from rolls.visibility import prompts, recent_subjects, seen_by
from tests.rolls.history.reading import words
from tests.table import client_for, fresh, refused


@pytest.fixture
def assassin(x_in_six):
    return x_in_six.npc("Assassin")


def show(table, npc):
    set_field(table.gm, npc.pk, "shown", True)


def test_a_hidden_npc_typed_as_the_subject_is_the_target_and_is_not_named(
    x_in_six, thief, assassin, faces
):
    request = x_in_six.ask([thief], "stealth", subject="assassin")
    assert prompts(x_in_six.player)[0].attempt.subject == "someone"
    faces(1, 6)
    roll = fresh(x_in_six.answer(request, thief))
    assert roll.opponent.character == assassin
    assert [seen_by(s, roll).aim.name for s in (x_in_six.gm, x_in_six.player)] == [
        "Assassin",
        "someone",
    ]


def test_a_prompt_names_a_target_whom_players_know(x_in_six, healer, guard):
    x_in_six.ask([healer], "first-aid", target=guard.pk)
    assert prompts(x_in_six.player)[0].attempt.subject == "Guard"


WRITINGS = {
    "an area": lambda table, thief, words: table.ask([thief], "search", subject=words),
    "an observer": lambda table, thief, words: table.ask([thief], "stealth", subject=words),
    "a request's reason": lambda table, thief, words: table.ask([thief], "climb", reason=words),
    "a request's label": lambda table, thief, words: table.ask([thief], formula=f"d6 # {words}"),
    "a roll's label": lambda table, thief, words: table.roll(
        thief, formula=f"d6 # {words}", by=table.gm
    ),
    "a void": lambda table, thief, words: void(table.gm, thief.rolls.get().pk, words),
    "an undo": lambda table, thief, words: undo(table.gm, table.last_change().number, words),
    "gear": lambda table, thief, words: add_item(table.gm, thief.pk, "gear", {"name": words}),
    "a note": lambda table, thief, words: set_field(table.gm, thief.pk, "notes", words),
    "a session": lambda table, thief, words: start_play_session(table.gm, words),
}


@pytest.mark.parametrize("write", WRITINGS.values(), ids=WRITINGS)
def test_words_that_players_would_read_may_not_name_a_hidden_npc(x_in_six, thief, assassin, write):
    x_in_six.roll(thief, formula="d6")
    set_field(x_in_six.player, thief.pk, "notes", "Wary")
    with refused("Assassin is hidden from them"):
        write(x_in_six, thief, "the ASSASSIN’s lair")
    with refused("Assassin is hidden from them"):
        write(x_in_six, thief, "Two assassins")
    write(x_in_six, thief, "An assassination")


def test_a_name_that_a_known_character_shares_is_no_secret(x_in_six, guard):
    x_in_six.npc("Guard")
    assert start_play_session(x_in_six.gm, "The guard room").name == "The guard room"


def test_a_player_who_hits_on_a_hidden_name_is_not_told_so(x_in_six, thief, assassin):
    assert x_in_six.roll(thief, formula="d6 # Assassin").title == "Assassin"


def test_the_gm_may_amend_a_note_in_which_the_player_used_the_name(x_in_six, thief, assassin):
    set_field(x_in_six.player, thief.pk, "notes", "Beware the assassin")
    assert set_field(x_in_six.gm, thief.pk, "notes", "Beware the assassin!").notes.endswith("!")


def test_a_secret_rolls_words_are_free_until_it_is_revealed(x_in_six, assassin):
    roll = x_in_six.roll(assassin, formula="d6 # Assassin’s blade")
    with refused("Assassin is hidden"):
        reveal(x_in_six.gm, roll.pk)
    show(x_in_six, assassin)
    assert seen_by(x_in_six.player, reveal(x_in_six.gm, roll.pk)).character == "Assassin"


def test_the_reason_for_voiding_a_secret_observer_stays_on_that_side(
    x_in_six, thief, assassin, faces
):
    faces(1, 6)
    actor = x_in_six.roll(thief, "stealth", target=assassin.pk, by=x_in_six.gm)
    observer = void(x_in_six.gm, actor.opponent_id, "The Assassin is asleep")
    assert observer.void_reason == "The Assassin is asleep"
    assert seen_by(x_in_six.player, fresh(actor)).void_reason == "The GM voided the contest"


@pytest.mark.parametrize(
    ("by", "visibility", "readers"),
    [("player", "everyone", "Everyone"), ("player", "gm", "Bea"), ("gm", "gm", "No player")],
)
def test_the_void_dialog_says_who_will_read_the_reason(x_in_six, thief, by, visibility, readers):
    roll = x_in_six.roll(thief, formula="d6", by=getattr(x_in_six, by), visibility=visibility)
    dialog = client_for(x_in_six.gm).get(x_in_six.url("ruling-panel", roll.pk)).text
    assert f"{readers} will read the reason" in dialog


def test_a_blind_language_request_names_the_language_only_once_revealed(x_in_six, thief, faces):
    set_language(x_in_six.gm, "language", "Aklo", "obscure", met=False)
    request = x_in_six.ask([thief], "language", subject="Aklo", visibility="gm")
    assert prompts(x_in_six.player)[0].attempt.subject == ""
    faces(6)
    roll = x_in_six.answer(request, thief)
    assert seen_by(x_in_six.player, roll).aim.name == ""
    assert recent_subjects(x_in_six.player, "language") == []
    assert seen_by(x_in_six.player, reveal(x_in_six.gm, roll.pk)).aim.name == "Aklo"


@pytest.mark.parametrize(
    ("asked", "chosen", "rolled"),
    [("everyone", "gm", "gm"), ("everyone", "private", "private"), ("gm", "everyone", "gm")],
)
def test_rolling_for_a_player_takes_the_more_secret_of_the_two_choices(
    x_in_six, thief, asked, chosen, rolled
):
    request = x_in_six.ask([thief], formula="d6", visibility=asked)
    assert x_in_six.answer(request, thief, by=x_in_six.gm, visibility=chosen).visibility == rolled


@pytest.mark.parametrize("revealed_first", [False, True])
def test_show_and_reveal_name_the_npc_on_both_sides(
    x_in_six, thief, assassin, faces, revealed_first
):
    faces(1, 6)
    actor = x_in_six.roll(thief, "stealth", mode="sneak", target=assassin.pk, by=x_in_six.gm)
    if revealed_first:
        observer = reveal(x_in_six.gm, actor.opponent_id)
        assert seen_by(x_in_six.player, observer).character == "Someone"
    show(x_in_six, assassin)
    assert seen_by(x_in_six.player, fresh(actor)).aim.name == "someone"

    observer = reveal(x_in_six.gm, actor.opponent_id)

    told = seen_by(x_in_six.player, fresh(actor))
    assert (told.aim.name, told.effects) == ("Assassin", ("Assassin is Surprised.",))
    assert seen_by(x_in_six.player, fresh(observer)).character == "Assassin"
    assert "Someone" not in client_for(x_in_six.player).get(x_in_six.url("history")).text
    with refused("already see"):
        reveal(x_in_six.gm, observer.pk)


def test_revealing_an_older_roll_is_announced_with_its_result(x_in_six, assassin, faces):
    faces(1)
    roll = x_in_six.roll(assassin, "climb")
    before = x_in_six.campaign.entries.count()
    reveal(x_in_six.gm, roll.pk)
    news = news_in(x_in_six.campaign, x_in_six.campaign.entries.filter(number__gt=before))
    assert words(news.announcement) == "Ada revealed Someone’s Climb (success)."
