"""The GM's one card for a request, the table that it is asked from, and whom it asks."""

import re

import pytest

from characters.actions.creation import pass_character
from characters.campaigns.actions import remove_player
from rolls.actions.requests import close_request, waive
from rolls.actions.rulings import share_verdicts
from rolls.actions.table import pin_skill
from rolls.fragments.grid import pinned_skills
from rolls.fragments.page import Page
from rolls.live.hub import Watcher
from rolls.live.reader import HistoryReader
from rolls.visibility import prompts
from tests.factories import SeatFactory
from tests.game import cards
from tests.rolls.history.reading import words
from tests.rolls.test_cards import feed, read
from tests.rolls.test_weapons import SWORD, give
from tests.table import client_for


def names_on(html):
    return re.findall(r'class="name">([^<]+)', html)


def ask_panel(table, **query):
    return client_for(table.gm).get(table.url("ask-panel"), query).text


def ticked(panel):
    return re.findall(r'name="who"\s+value="(\w+)" checked', panel)


def test_the_gm_has_one_card_from_the_moment_of_asking(x_in_six, healer, patient, faces):
    request = x_in_six.ask([healer, patient], "poison", reason="Gas")
    assert read(x_in_six.gm) == [
        "Poison save Gas Mira Roll for them Waive Osric Roll for them Waive "
        "Waiting for 2 Cancel Poison"
    ]
    assert cards(feed(x_in_six.player)) == []
    faces(20, 1)
    x_in_six.answer(request, patient)
    assert read(x_in_six.gm)[0].startswith("Poison save 1 of 1 saved Gas Mira Roll for them")
    x_in_six.answer(request, healer)
    assert cards(feed(x_in_six.gm)) == [request.pk]
    assert names_on(feed(x_in_six.gm)) == ["Mira", "Osric"]
    for seat in (x_in_six.gm, x_in_six.player):
        assert read(seat)[0].startswith("Poison save 1 of 2 saved")
    assert "Gas" not in feed(x_in_six.player)
    assert request.pk not in feed(x_in_six.player)


def test_a_card_that_changes_without_a_roll_is_sent_again(x_in_six, healer, patient):
    screen = Page(x_in_six.gm, is_screen=True)
    request = x_in_six.ask([healer, patient], "climb")
    waive(x_in_six.gm, request.answers.get(character=healer).pk)
    assert "Mira Waived" in words(screen.render("results"))
    close_request(x_in_six.gm, request.pk)
    assert "Mira Waived Osric Cancelled" in words(screen.render("results"))


def test_cancelling_keeps_the_results_and_share_all(trained, scout, ranger, faces):
    request = trained.ask([scout, ranger], "spot", difficulty=15, secret=True)
    faces(20, 1)
    trained.answer(request, scout)
    close_request(trained.gm, request.pk)
    trained.ask([scout], "climb")
    _, cancelled = read(trained.gm)
    assert cancelled.startswith("Spot 1 of 1 succeeded")
    assert cancelled.endswith("Tam Cancelled Share all")
    share_verdicts(trained.gm, request.pk)
    assert "Share all" not in feed(trained.gm)


def test_a_heading_names_the_area_and_only_the_gms_names_a_hidden_patient(
    x_in_six, healer, patient, faces
):
    faces(1, 1)
    x_in_six.ask([healer, patient], "search", subject="the ossuary", roll_now=True)
    for seat in (x_in_six.gm, x_in_six.player):
        assert read(seat)[0].startswith("Search: the ossuary 2 of 2")
    request = x_in_six.ask([healer], "first-aid", target=x_in_six.npc("Lurker").pk)
    assert read(x_in_six.gm)[0].startswith("First Aid: Lurker")
    details = x_in_six.url("answer-panel", request.answers.get().pk)
    assert "The GM asks for First Aid: someone" in words(
        client_for(x_in_six.player).get(details).text
    )


@pytest.mark.parametrize("skill", ["sneak-attack", "first-aid", "language"])
def test_roll_for_them_opens_the_details_that_the_roll_needs(
    x_in_six, thief, patient, faces, skill
):
    answer, gm = x_in_six.ask([thief], skill).answers.get(), client_for(x_in_six.gm)
    details = x_in_six.url("answer-panel", answer.pk)
    assert f'hx-get="{details}"' in feed(x_in_six.gm)
    assert 'name="subject"' in gm.get(details).text
    faces(1)
    named = {"subject": "Ogre"} | ({"formula": "d4"} if skill == "sneak-attack" else {})
    assert gm.post(x_in_six.url("answer", answer.pk), named).status_code == 200
    assert x_in_six.campaign.rolls.get().aim.name == "Ogre"


def test_the_ask_dialog_offers_a_sneak_attacks_damage(x_in_six, thief, guard, faces):
    give(thief, **SWORD)
    assert 'data-fill="1d8"' in ask_panel(x_in_six, skill="sneak-attack", character=thief.pk)
    faces(4)
    form = {"skill": "sneak-attack", "who": thief.pk, "target": guard.pk, "formula": "1d8"}
    client_for(x_in_six.gm).post(x_in_six.url("ask"), form | {"now": "1"})
    assert x_in_six.campaign.rolls.get().result.total == 12


def test_someone_who_has_left_is_not_asked_unless_their_character_is_lent(
    x_in_six, healer, patient, thief, faces
):
    pass_character(x_in_six.player, thief.pk, x_in_six.teammate.pk, for_good=False)
    remove_player(x_in_six.gm, x_in_six.player.pk)
    assert ticked(ask_panel(x_in_six, skill="climb")) == [patient.pk, thief.pk]
    faces(1)
    request = x_in_six.ask([healer, thief], "climb")
    assert request.answers.get(character=healer).roll.outcome == "success"
    assert [prompt.character for prompt in prompts(x_in_six.teammate)] == ["Fen"]


@pytest.mark.parametrize(("shown", "rolled"), [(True, "everyone"), (False, "gm")])
def test_an_npcs_roll_from_the_screen_follows_the_dock_unless_they_are_hidden(
    x_in_six, shown, rolled
):
    npc = x_in_six.npc("Ghoul", shown=shown)
    form = {"character": npc.pk, "visibility": "everyone", "from_screen": "1"}
    for what in ({"skill": "climb"}, {"saved": give(npc, **SWORD).pk}):
        client_for(x_in_six.gm).post(x_in_six.url("new-roll"), form | what)
    assert [roll.visibility for roll in x_in_six.campaign.rolls.all()] == [rolled] * 2
    assert ("always GM only" in ask_panel(x_in_six, skill="climb")) != shown


def test_the_first_columns_are_the_saves_and_the_likeliest_skills(x_in_six, trained):
    assert [skill.name for skill in pinned_skills(x_in_six.campaign)] == [
        *("Bushcraft", "Climb", "Search", "Stealth"),
        *("Paralysis", "Poison", "Breath", "Device", "Magic"),
    ]
    names = {skill.name for skill in pinned_skills(trained.campaign)}
    assert names >= {"Spot", "Listen", "Sneak", "Hide", "Search"}


def test_what_is_not_pinned_is_in_more(x_in_six, healer):
    pin_skill(x_in_six.gm, "poison", pinned=False)
    more = client_for(x_in_six.gm).get(x_in_six.url("find-skills")).text
    assert "ask Mira for Poison" in more
    assert "Ask for Magic" not in more


def test_the_table_has_only_the_party_and_marks_what_is_better_than_base(x_in_six, thief, guard):
    table = Page(x_in_six.gm, is_screen=True).render("grid")
    assert names_on(table) == ["Fen"]
    assert re.findall(r'class="raised">.*?aria-label="(.*?)"', table, re.S) == [
        "rank 3: ask Fen for Stealth"
    ]


def test_each_gm_is_sent_their_own_request_cards(x_in_six, healer):
    gms = (x_in_six.gm, SeatFactory(campaign=x_in_six.campaign, is_gm=True))
    x_in_six.ask([healer], "climb")
    watchers = [Watcher(Page(gm, is_screen=True), "") for gm in gms]
    for watcher, frame in HistoryReader(x_in_six.campaign).read(watchers, False):
        assert set(re.findall(r'data-by="(\d+)"', frame)) == {str(watcher.page.seat.pk)}
