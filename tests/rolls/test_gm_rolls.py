import pytest
from django.core.exceptions import PermissionDenied

from rolls.attempts import Attempt
from rolls.gm_rolls import actions
from rolls.gm_rolls.saved import SavedRoll, saved_rolls
from rolls.history.verify import verify
from tests.rolls.history.reading import get, lines, words
from tests.table import client_for, everything_played, fresh, refused

SECRET_2D6 = "2d6, GM only"


def post(table, route, **form):
    return client_for(table.gm).post(table.url(route), form)


def saved(table):
    return saved_rolls(fresh(table.campaign))


def names(table):
    return [each.name for each in saved(table)]


def test_a_saved_roll_is_secret_whatever_the_dock_says_and_takes_its_modifier(x_in_six, faces):
    faces(3, 4)
    card = post(x_in_six, "roll-gm-roll", saved="Reaction", visibility="everyone", situational="+2")
    roll = x_in_six.campaign.rolls.get()
    assert (roll.title, roll.visibility, roll.result.total) == ("Reaction", "gm", 9)
    assert "Reaction" in words(card.text)
    assert not any("Reaction" in line for line in lines(x_in_six.player))
    assert not verify(x_in_six.campaign).faults


def test_one_saved_as_open_is_seen_by_everyone_and_its_saving_is_not(x_in_six, faces):
    post(x_in_six, "edit-gm-rolls", name="Weather", formula="1d6 <= 1", open="on")
    assert "saved the roll Weather" in lines(x_in_six.gm)[0]
    assert not any("Weather" in line for line in lines(x_in_six.player))
    faces(1)
    post(x_in_six, "roll-gm-roll", saved="Weather", visibility="gm")
    assert "Weather" in lines(x_in_six.player)[0]
    assert x_in_six.campaign.rolls.get().outcome == "success"


def test_an_open_roll_does_not_name_a_hidden_npc(x_in_six):
    actions.save(x_in_six.gm, SavedRoll("Lich wakes", "1d6", secret=False))
    x_in_six.npc("Lich")
    with refused("Lich is hidden"):
        actions.roll(x_in_six.gm, "Lich wakes", Attempt())


def test_a_roll_is_changed_moved_and_removed(x_in_six):
    old = {"was": "Morale", "version": SECRET_2D6}
    post(x_in_six, "edit-gm-rolls", name="Nerve", formula="2d6", **old)
    assert names(x_in_six) == ["Reaction", "Nerve", "Wandering"]
    old["was"] = "Nerve"
    post(x_in_six, "edit-gm-rolls", name="Nerve", formula="3d6", place=1, **old)
    assert saved(x_in_six)[0] == ("Nerve", "3d6", True)
    post(x_in_six, "remove-gm-roll", was="Reaction", version=SECRET_2D6)
    assert names(x_in_six) == ["Nerve", "Wandering"]
    assert "Nerve 3d6, GM only" in words(get(x_in_six.gm, "edit-gm-rolls").text)


def test_two_gms_who_edit_at_once_lose_nothing(x_in_six):
    one, other = fresh(x_in_six.gm), fresh(x_in_six.gm)
    assert one.campaign.gm_rolls == other.campaign.gm_rolls
    actions.save(one, SavedRoll("Morale", "3d6", secret=True), was="Morale", version=SECRET_2D6)
    actions.save(other, SavedRoll("Weather", "1d8", secret=True))
    assert [each.formula for each in saved(x_in_six)] == ["2d6", "3d6", "1d6", "1d8"]
    with refused("changed elsewhere, to 3d6"):
        actions.save(
            other, SavedRoll("Morale", "4d6", secret=True), was="Morale", version=SECRET_2D6
        )
    with refused("changed elsewhere"):
        actions.remove(other, "Morale", SECRET_2D6)
    actions.remove(one, "Reaction", SECRET_2D6)
    with refused("renamed or removed"):
        actions.roll(other, "Reaction", Attempt())


@pytest.mark.parametrize(
    ("name", "formula", "reason"),
    [
        ("", "1d6", "Type a name"),
        ("a" * 31, "1d6", "at most 30"),
        ("MORALE", "1d6", "named MORALE already"),
        ("Loot", "2d6 > 7", 'class="row readings"'),
        ("Loot", "1d6 + STR", "STR"),
    ],
)
def test_a_bad_one_is_refused_with_the_usual_hints(x_in_six, name, formula, reason):
    before = everything_played()
    assert reason in post(x_in_six, "edit-gm-rolls", name=name, formula=formula).text
    assert everything_played() == before


def test_there_are_twelve_at_most_and_they_are_the_gms(x_in_six):
    new = SavedRoll("Weather", "1d6", secret=True)
    for action, *given in (
        (actions.save, new),
        (actions.remove, "Morale", SECRET_2D6),
        (actions.roll, "Morale", Attempt()),
    ):
        with refused(error=PermissionDenied):
            action(x_in_six.player, *given)
    for number in range(9):
        actions.save(x_in_six.gm, new._replace(name=f"Table {number}"))
    with refused("12 saved rolls already"):
        actions.save(x_in_six.gm, new)
    actions.save(x_in_six.gm, new, was="Morale", version=SECRET_2D6)
    assert names(x_in_six)[1] == "Weather"
