import pytest

from characters.actions.health import damage
from rolls.actions.points import spend_point
from rolls.actions.table import allow_real_dice, pin_skill, rest
from rolls.fragments.grid import pinned_skills
from rolls.sessions.actions import start_play_session
from tests.table import client_for, fresh, refused


def test_rest_restores_the_partys_grit_but_no_flesh_and_no_npc(x_in_six, patient, guard):
    for character in (patient, guard):
        damage(x_in_six.gm, character.pk, 5)
    rest(x_in_six.gm)
    assert (x_in_six.grit(patient), x_in_six.flesh(patient), x_in_six.grit(guard)) == (4, 4, 0)


def test_the_screen_names_the_play_session_in_progress(x_in_six):
    for name in ("The Mill", "The Crypt"):
        start_play_session(x_in_six.gm, name)
    screen = client_for(x_in_six.gm).get(x_in_six.url("screen")).text
    assert "The Crypt" in screen
    assert "The Mill" not in screen


def test_play_sessions_are_named_or_numbered_and_divide_the_history(x_in_six, healer, faces):
    first = start_play_session(x_in_six.gm, "The Mill")
    faces(1)
    roll = x_in_six.roll(healer, "swim")
    second = start_play_session(x_in_six.gm)
    assert (first.name, second.name) == ("The Mill", "Session 2")
    assert first.started_at < roll.rolled_at < second.started_at


def test_the_gm_pins_and_unpins_a_skill(trained):
    assert "jump" in pin_skill(trained.gm, "jump", pinned=True).pinned_skills
    pin_skill(trained.gm, "jump", pinned=False)
    assert "jump" not in [skill.key for skill in pinned_skills(fresh(trained.campaign))]


def test_unpinning_the_last_skill_leaves_none_until_one_is_pinned(x_in_six):
    for skill in pinned_skills(x_in_six.campaign):
        pin_skill(x_in_six.gm, skill.key, pinned=False)
    assert pinned_skills(fresh(x_in_six.campaign)) == []
    assert pin_skill(x_in_six.gm, "swim", pinned=True).pinned_skills == ["swim"]


def test_real_dice_are_off_until_the_gm_allows_them(x_in_six, healer, patient, faces):
    attempt = {"by": x_in_six.player, "target": patient.pk, "faces": (3,)}
    with refused("not allowed real dice"):
        x_in_six.roll(healer, "first-aid", **attempt)
    allow_real_dice(x_in_six.gm, allowed=True)
    assert x_in_six.roll(healer, "first-aid", **attempt).entered
    assert x_in_six.flesh(patient) == 8


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        ({"faces": (21,)}, "d20 cannot show 21"),
        ({"faces": (0,)}, "d20 cannot show 0"),
        ({"faces": (3, 4)}, "one face for each die"),
        ({"faces": (3,), "visibility": "gm"}, "may not see a blind roll"),
    ],
)
def test_real_dice_must_fit_the_roll(trained, scout, attempt, reason):
    allow_real_dice(trained.gm, allowed=True)
    with refused(reason):
        trained.roll(scout, "track", by=trained.player, **attempt)


def test_a_real_die_for_the_point_marks_the_whole_roll_as_entered(trained, scout, faces):
    allow_real_dice(trained.gm, allowed=True)
    faces(10)
    roll = trained.roll(scout, "climb")
    assert not roll.entered
    with refused("d4 cannot show 8"):
        spend_point(trained.player, roll.pk, [8])
    roll = spend_point(trained.player, roll.pk, [4])
    assert (roll.result.total, roll.entered) == (14, True)
