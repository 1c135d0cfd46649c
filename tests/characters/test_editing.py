import pytest

from characters.actions.items import add_item, count_item, set_item_field
from characters.actions.sheet import set_field
from characters.fields import Conflict
from tests.table import client_for, fresh, refused


@pytest.fixture
def mira(x_in_six):
    return x_in_six.character(x_in_six.player, "Mira")


def test_a_stale_tab_saving_a_name_leaves_flesh_alone(x_in_six, mira):
    set_field(x_in_six.gm, mira.pk, "pool-flesh", 3)
    stale = {"value": "Myra", "was": "Mira", "pool-flesh": 4}
    client_for(x_in_six.player).post(x_in_six.url("set-field", mira.pk, "name"), stale)
    assert (fresh(mira).name, x_in_six.flesh(mira)) == ("Myra", 3)


def test_two_edits_of_one_field_show_a_conflict_and_keep_both_texts(x_in_six, mira):
    client, url = client_for(x_in_six.player), x_in_six.url("set-field", mira.pk, "notes")
    set_field(x_in_six.gm, mira.pk, "notes", "Cursed\nby a hag")
    response = client.post(url, {"value": "Owes 5 gold", "was": ""})
    assert response.status_code == 422
    assert "by a hag" in response.text
    assert fresh(mira).notes == "Cursed\nby a hag"
    client.post(url, {"value": "Owes 5 gold", "was": "Cursed\r\nby a hag"})
    assert fresh(mira).notes == "Owes 5 gold"


def test_the_same_edit_twice_is_no_conflict_and_is_recorded_once(x_in_six, mira):
    set_field(x_in_six.player, mira.pk, "level", "2", "1")
    entry = x_in_six.last_change()
    set_field(x_in_six.player, mira.pk, "level", "2", "1")
    assert x_in_six.last_change() == entry


@pytest.mark.parametrize("name", ["\u200b", "\u200d \u200c", "\u3164", "\x02\ufe0f"])
def test_a_name_that_shows_nothing_is_refused(x_in_six, mira, name):
    with refused("Type a name"):
        set_field(x_in_six.player, mira.pk, "name", name)


@pytest.mark.parametrize("name", ["🧙\u200d♀\ufe0f", "علی\u200cرضا", "ශ්\u200dරී"])
def test_a_name_keeps_the_joiners_that_its_script_needs(x_in_six, mira, name):
    assert set_field(x_in_six.player, mira.pk, "name", f"\u200b {name}\u202e").name == name


def test_counters_change_by_differences_and_stop_at_their_maximum(x_in_six, mira):
    add_item(x_in_six.player, mira.pk, "counter", {"name": "Arrows", "maximum": "20"})
    arrows = mira.items.get()
    for seat in (x_in_six.player, x_in_six.gm):
        count_item(seat, mira.pk, arrows.pk, -3)
    assert fresh(arrows).value == 14
    with refused(error=Conflict):
        set_item_field(x_in_six.player, mira.pk, arrows.pk, "value", "19", "20")
    count_item(x_in_six.player, mira.pk, arrows.pk, 50)
    assert fresh(arrows).value == 20


def test_a_retired_character_is_kept_and_rolls_no_skills(x_in_six, mira):
    set_field(x_in_six.player, mira.pk, "retired", "on")
    assert fresh(mira).retired
    with refused("is retired"):
        x_in_six.roll(mira, "swim")
