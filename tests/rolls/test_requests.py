import pytest
from django.core.exceptions import PermissionDenied

from characters.actions.creation import pass_character
from characters.actions.sheet import set_field
from characters.visibility import known_languages
from rolls.actions.requests import close_request, waive
from rolls.actions.rulings import share_verdicts
from rolls.fragments.page import Page
from rolls.visibility import prompts, seen_by
from skills.rules.checks import signed
from tests.table import refused


def test_each_character_in_a_group_gets_dice_of_their_own(trained, scout, ranger, faces):
    request = trained.ask([scout, ranger], "track", situational=2, difficulty=15)
    faces(8, 3)
    rolls = [trained.answer(request, character) for character in (scout, ranger)]
    assert [(roll.result.total, roll.outcome) for roll in rolls] == [(15, "success"), (10, "")]


def test_a_prompt_lasts_until_it_is_answered_once(trained, scout, faces):
    request = trained.ask([scout], formula="d20 # Initiative")
    assert [prompt.title for prompt in prompts(trained.player)] == ["Initiative"]
    assert prompts(trained.teammate) == []
    with refused(error=PermissionDenied):
        trained.answer(request, scout, by=trained.teammate)
    faces(7)
    assert trained.answer(request, scout).result.total == 7
    assert prompts(trained.player) == []
    with refused("already been answered"):
        trained.answer(request, scout)


def test_a_prompt_shows_an_open_difficulty_and_not_a_secret_one(trained, scout):
    trained.ask([scout], "track", difficulty=15)
    trained.ask([scout], "track", difficulty=15, secret=True)
    assert [prompt.attempt.difficulty for prompt in prompts(trained.player)] == [15, None]


def test_a_prompt_shows_the_quick_modifiers_that_the_gm_ticked(x_in_six, healer):
    (ticked, value), (other, _), *_ = (
        x_in_six.sheet(healer).catalogue.skills["climb"].quick_modifiers
    )
    x_in_six.ask([healer], "climb", quick=(ticked,))
    shown = Page(x_in_six.player, healer.pk).render("prompts")
    assert f"{ticked} {signed(value)}" in shown
    assert other not in shown


def test_nobody_waits_for_a_character_while_they_are_retired(trained, scout):
    trained.ask([scout], "climb")
    set_field(trained.player, scout.pk, "retired", True)
    assert prompts(trained.player) == []
    results = Page(trained.gm, is_screen=True).render("feed")
    assert "Retired" in results
    assert "Waiting" not in results
    set_field(trained.player, scout.pk, "retired", False)
    assert len(prompts(trained.player)) == 1


def test_a_player_cannot_change_the_terms_of_a_request(trained, scout, faces):
    request = trained.ask([scout], "climb", visibility="gm", difficulty=20)
    faces(10)
    own = {"situational": 20, "difficulty": 1, "visibility": "everyone", "automatic": "success"}
    roll = trained.answer(request, scout, skill="track", **own)
    assert (roll.skill, roll.result.total, roll.outcome) == ("climb", 10, "failure")
    assert roll.is_blind


def test_the_gm_cannot_ask_in_a_way_that_spends_a_players_point(trained, scout):
    with refused("for each player to choose"):
        trained.ask([scout], "climb", visibility="gm", point=True)


def test_someone_who_cannot_roll_is_excused_with_the_reason(x_in_six, healer, patient, faces):
    faces(6)
    x_in_six.roll(healer, "search", subject="Crypt")
    request = x_in_six.ask([healer, patient], "search", subject="crypt")
    assert "try again at level 2" in request.answers.get(character=healer).excuse
    assert (len(prompts(x_in_six.player)), len(prompts(x_in_six.teammate))) == (0, 1)


@pytest.mark.parametrize(
    ("skill", "details", "reason"),
    [
        ("climb", {"difficulty": 15}, "no difficulties"),
        ("climb", {"quick": ("Wings",)}, "no such modifier"),
        ("stealth", {"observer_number": 9}, "from 1 to 6"),
        ("stealth", {"observer_skill": "sneak-attack"}, "cannot oppose"),
        ("sneak-attack", {"subject": "Ogre", "formula": "1d0"}, "side"),
        ("", {"formula": "d6", "automatic": "success", "roll_now": True}, "no outcome"),
    ],
)
def test_a_request_that_nobody_could_answer_is_refused(x_in_six, healer, skill, details, reason):
    with refused(reason):
        x_in_six.ask([healer], skill, **details)


def test_the_gm_waives_one_roll_or_cancels_the_rest(trained, scout, ranger):
    request = trained.ask([scout, ranger], "climb")
    waive(trained.gm, request.answers.get(character=scout).pk)
    assert (len(prompts(trained.player)), len(prompts(trained.teammate))) == (0, 1)
    close_request(trained.gm, request.pk)
    assert prompts(trained.teammate) == []
    for character in (scout, ranger):
        with refused("no longer needs"):
            trained.answer(request, character)


def test_the_gm_rolls_for_the_absent_and_their_player_sees_it(trained, scout, faces):
    request = trained.ask([scout], "spot", visibility="private")
    faces(10, 1)
    roll = trained.answer(request, scout, by=trained.gm)
    assert seen_by(trained.player, roll).total == 16
    assert seen_by(trained.teammate, roll) is None


def test_a_borrower_is_prompted_and_answers(trained, scout, faces):
    pass_character(trained.player, scout.pk, trained.teammate.pk, for_good=False)
    request = trained.ask([scout], "climb")
    assert len(prompts(trained.teammate)) == 1
    faces(4)
    assert trained.answer(request, scout, by=trained.teammate).seat == trained.teammate


@pytest.mark.parametrize(
    ("shown", "asked", "rolled"),
    [(True, "everyone", "everyone"), (True, "gm", "gm"), (False, "everyone", "gm")],
)
def test_an_npc_answers_at_once_and_is_seen_as_asked_unless_hidden(
    x_in_six, healer, faces, shown, asked, rolled
):
    guard = x_in_six.npc("Guard", shown=shown)
    faces(1)
    request = x_in_six.ask([healer, guard], "search", visibility=asked)
    roll = request.answers.get(character=guard).roll
    assert (roll.outcome, roll.visibility) == ("success", rolled)


def test_one_observer_opposes_the_whole_group(x_in_six, thief, patient, faces):
    lurker = x_in_six.npc("Lurker")
    request = x_in_six.ask([thief, patient], "stealth", target=lurker.pk)
    faces(2, 6, 2, 6)
    rolls = [x_in_six.answer(request, thief), x_in_six.answer(request, patient, target=thief.pk)]
    assert [roll.outcome for roll in rolls] == ["success", "failure"]
    assert {roll.opponent.character for roll in rolls} == {lurker}
    assert seen_by(x_in_six.player, rolls[0]).aim.name == "someone"


def test_a_new_language_is_met_by_all_with_the_gms_penalty(x_in_six, healer, faces):
    request = x_in_six.ask([healer], "language", subject="Old Tongue", kind="obscure")
    assert [language.name for language in known_languages(x_in_six.teammate)] == ["Old Tongue"]
    faces(1)
    roll = x_in_six.answer(request, healer, subject="Common", kind="common")
    assert (roll.aim.name, roll.result.total) == ("Old Tongue", 4)


@pytest.mark.parametrize(
    ("who", "visibility"), [("guard", "gm"), ("healer", "private"), ("healer", "gm")]
)
def test_a_language_asked_for_out_of_sight_is_listed_but_not_met(
    request, x_in_six, who, visibility
):
    asked = request.getfixturevalue(who)
    x_in_six.ask([asked], "language", subject="Cant", kind="obscure", visibility=visibility)
    assert [language.kind for language in known_languages(x_in_six.gm)] == ["obscure"]
    assert known_languages(x_in_six.teammate) == []


def test_the_player_names_what_the_gm_left_open(x_in_six, healer, patient, faces):
    request = x_in_six.ask([healer], "first-aid")
    with refused("needs its patient named"):
        x_in_six.answer(request, healer)
    faces(2)
    x_in_six.answer(request, healer, target=patient.pk)
    assert x_in_six.flesh(patient) == 7


def test_an_answered_request_is_closed_by_the_next(x_in_six, healer, faces):
    waiting = x_in_six.ask([healer], "swim")
    faces(1, 1)
    _, latest = [x_in_six.ask([healer], "climb", roll_now=True) for _ in range(2)]
    assert list(x_in_six.campaign.requests.filter(closed=False)) == [waiting, latest]


def test_the_first_treatment_asked_for_excuses_the_other_healers(x_in_six, healer, patient, faces):
    request = x_in_six.ask([healer, patient], "first-aid", target=patient.pk)
    faces(2)
    x_in_six.answer(request, healer)
    assert prompts(x_in_six.teammate) == []
    assert "Osric has already had First Aid" in Page(x_in_six.gm, is_screen=True).render("feed")


def test_a_requests_secret_verdicts_can_be_shared_at_once(trained, scout, ranger, faces):
    faces(20, 1, 1, 1)
    request = trained.ask([scout, ranger], "spot", difficulty=15, secret=True, roll_now=True)
    share_verdicts(trained.gm, request.pk)
    rolls = trained.campaign.rolls.order_by("number")
    assert [seen_by(trained.player, roll).outcome for roll in rolls] == ["success", "failure"]
