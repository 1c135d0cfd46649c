"""What a prompt tells a player, and how long it waits."""

import re

import pytest
from django.utils.html import strip_tags

from characters.actions.creation import pass_character
from characters.actions.sheet import set_field
from rolls.actions import points, rulings, table
from rolls.actions.corrections import void
from rolls.fragments.page import Page
from rolls.live.hub import Watcher
from rolls.live.reader import HistoryReader
from tests.table import client_for, fresh


def words(html):
    return " ".join(strip_tags(html).split())


def shown(seat, **page):
    return words(Page(seat, **page).render("prompts"))


def test_the_reason_is_on_the_prompt_the_results_and_the_gms_history(x_in_six, healer):
    gm = client_for(x_in_six.gm)
    asked = {"skill": "poison", "who": healer.pk, "reason": " The gas\nfills the room "}
    assert gm.post(x_in_six.url("ask"), asked).status_code == 204
    assert shown(x_in_six.player) == "The GM asks for Poison The gas fills the room Roll"
    assert "The gas fills the room" in shown(x_in_six.player, is_elsewhere=True)
    assert "The gas fills the room" in Page(x_in_six.gm, is_screen=True).render("results")
    assert x_in_six.last_entry().record.facts["why"] == "The gas fills the room"
    assert "The gas fills the room" in gm.get(x_in_six.url("history")).text


def test_a_reason_that_is_too_long_is_refused(x_in_six, healer):
    asked = {"skill": "climb", "who": healer.pk, "reason": "x" * 81}
    assert client_for(x_in_six.gm).post(x_in_six.url("ask"), asked).status_code == 422
    assert shown(x_in_six.player) == ""


def test_the_reason_reaches_nobody_who_was_not_asked(x_in_six, healer, patient, faces):
    request = x_in_six.ask([healer], "climb", reason="Your secret errand")
    assert shown(x_in_six.teammate) == ""
    faces(1)
    roll, teammate = x_in_six.answer(request, healer), client_for(x_in_six.teammate)
    for address in (
        x_in_six.url("table"),
        x_in_six.url("history"),
        x_in_six.url("roll", roll.pk),
        x_in_six.url("export-history", "json"),
    ):
        page = teammate.get(address).getvalue().decode()
        assert "Climb" in page
        assert "secret errand" not in page


def test_someone_with_two_characters_is_told_which_is_asked(x_in_six, healer, thief):
    x_in_six.ask([thief], "climb")
    assert shown(x_in_six.player) == "The GM asks Fen for Climb Roll"
    token = f'data-colour="{thief.colour}" data-initial="F"'
    assert token in Page(x_in_six.player).render("prompts")


def test_the_first_prompt_counts_the_rest(x_in_six, healer):
    for skill in ("climb", "swim", "tinker"):
        x_in_six.ask([healer], skill)
    assert shown(x_in_six.player) == (
        "The GM asks for Climb 2 more waiting Roll "
        "The GM asks for Swim Roll The GM asks for Tinker Roll"
    )


@pytest.mark.parametrize(
    ("skill", "terms", "said"),
    [
        ("first-aid", {"target": "Guard"}, "First Aid: Guard"),
        ("first-aid", {"target": "Guard", "visibility": "gm"}, "First Aid: Guard blind"),
        ("first-aid", {"target": "Assassin"}, "First Aid: someone"),
        ("search", {"subject": "the altar"}, "Search: the altar"),
        ("stealth", {"target": "Guard", "mode": "sneak"}, "Stealth, sneak up against Guard"),
        ("stealth", {"target": "Assassin"}, "Stealth against someone"),
        ("stealth", {"target": "Guard", "visibility": "gm"}, "Stealth blind"),
        ("stealth", {"target": "Assassin", "visibility": "gm"}, "Stealth blind"),
        ("stealth", {"subject": "the cook", "visibility": "gm"}, "Stealth blind"),
        ("climb", {"target": "Guard", "opposed": True}, "Climb against Guard"),
        ("climb", {"target": "Guard", "opposed": True, "visibility": "gm"}, "Climb blind"),
        ("climb", {"target": "Guard"}, "Climb"),
        ("language", {"subject": "Drow"}, "Language: Drow"),
        ("language", {"subject": "Drow", "visibility": "gm"}, "Language blind"),
    ],
)
def test_a_prompt_says_of_whom_as_far_as_the_player_may_know(
    x_in_six, thief, guard, skill, terms, said
):
    ids = {"Guard": guard.pk, "Assassin": x_in_six.npc("Assassin").pk}
    x_in_six.ask([thief], skill, **{name: ids.get(value, value) for name, value in terms.items()})
    assert shown(x_in_six.player) == f"The GM asks for {said} Roll"


def test_a_waiting_prompt_follows_whether_its_target_is_shown(x_in_six, healer, guard):
    x_in_six.ask([healer], "first-aid", target=guard.pk)
    set_field(x_in_six.gm, guard.pk, "shown", False)
    assert shown(x_in_six.player) == "The GM asks for First Aid: someone Roll"


@pytest.fixture
def defence(trained, scout, ranger, faces):
    """Tam's Climb is 17, against Isa's 12."""
    faces(17, 12)
    actor = trained.roll(ranger, "climb", opposed=True, target=scout.pk)
    return fresh(actor).opponent


def test_a_defender_is_prompted_with_their_own_total_alone(trained, defence):
    assert shown(trained.player) == (
        "Tam tries Climb against Isa Your Climb 12 3 Skill Points (d4) Spend Keep"
    )
    assert shown(trained.player, is_elsewhere=True).startswith("Tam tries Climb against Isa")
    assert shown(trained.teammate) == shown(trained.gm) == ""


def test_a_defence_outlasts_the_feed(trained, scout, ranger, defence):
    before = shown(trained.player)
    with pytest.MonkeyPatch.context() as dice:
        dice.setattr("rolls.dice.draw", lambda sides: [1] * len(sides))
        for character in (scout, ranger) * 15:
            trained.roll(character, formula="d6")
    assert shown(trained.player) == before != ""


def test_prompts_of_both_kinds_are_in_the_order_that_they_came(trained, scout, ranger, faces):
    trained.ask([scout], "track")
    faces(17, 12)
    trained.roll(ranger, "climb", opposed=True, target=scout.pk)
    trained.ask([scout], "open")
    assert re.findall("Track|tries|Open", shown(trained.player)) == ["Track", "tries", "Open"]


ENDINGS = {
    "kept": lambda t, roll: points.keep(t.player, roll.pk),
    "kept by the GM": lambda t, roll: points.keep(t.gm, roll.pk),
    "declared": lambda t, roll: rulings.declare(t.gm, roll.pk, "failure"),
    "the other side declared": lambda t, roll: rulings.declare(t.gm, roll.opponent_id, "success"),
    "void": lambda t, roll: void(t.gm, roll.pk, "A slip"),
    "the other side void": lambda t, roll: void(t.gm, roll.opponent_id, "A slip"),
    "a new encounter": lambda t, roll: table.new_encounter(t.gm),
}


@pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)
@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_a_defence_is_pushed_and_taken_back(trained, scout, ranger, faces, end, is_elsewhere):
    reader = HistoryReader(trained.campaign)
    watcher = Watcher(Page(trained.player, scout.pk, is_elsewhere=is_elsewhere), "")

    def pushed():
        frames = [*reader.read([watcher], False), *reader.follow_up([watcher])]
        return "".join(frame for _, frame in frames)

    pushed()
    faces(17, 12)
    actor = trained.roll(ranger, "climb", opposed=True, target=scout.pk)
    assert "Tam tries Climb against Isa" in words(pushed())
    end(trained, fresh(actor).opponent)
    assert re.search(r'<div id="prompts"[^>]*>\s*</div>', pushed())


def test_a_borrower_defends(trained, scout, defence):
    pass_character(trained.player, scout.pk, trained.teammate.pk, for_good=False)
    assert "Tam tries Climb against Isa" in shown(trained.teammate)


def test_a_hidden_npc_who_rolls_in_the_open_is_someone(trained, scout, faces):
    faces(17, 12)
    lurker = trained.npc("Lurker")
    trained.roll(lurker, "climb", opposed=True, target=scout.pk, visibility="everyone")
    assert shown(trained.player).startswith("Someone tries Climb against Isa")
    assert "Lurker" not in Page(trained.player).render("prompts")


@pytest.mark.parametrize("visibility", ["private", "gm"])
def test_a_secret_contest_prompts_nobody(trained, scout, ranger, faces, visibility):
    faces(17, 12)
    trained.roll(ranger, "climb", opposed=True, target=scout.pk, visibility=visibility)
    assert shown(trained.player) == ""


def test_a_defender_whose_point_is_free_has_nothing_to_decide(trained, scout, ranger, faces):
    faces(17, 12, 3)
    trained.roll(ranger, "hide", opposed=True, target=scout.pk)
    assert shown(trained.player) == ""


def test_an_x_in_6_observer_is_rolled_for(x_in_six, thief, patient, faces):
    faces(1, 6)
    actor = x_in_six.roll(thief, "stealth", target=patient.pk)
    assert fresh(actor).opponent.outcome == "failure"
    assert shown(x_in_six.teammate) == ""
