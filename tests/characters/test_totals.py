import re

import pytest

from characters.actions.items import add_item, set_item_field
from characters.actions.sheet import set_field
from characters.fields import Conflict
from characters.files.arrival import import_character
from characters.files.documents import write_character
from tests.table import client_for, fresh, refused


@pytest.fixture
def mira(x_in_six):
    return x_in_six.character(x_in_six.player, "Mira", max_grit=14, max_flesh=8)


@pytest.fixture
def line(x_in_six, mira):
    def add(kind, **typed):
        add_item(x_in_six.player, mira.pk, kind, {"name": "Pearls", **typed})
        return mira.items.get(name="Pearls")

    return add


@pytest.fixture
def type_in(x_in_six, mira):
    def save(item, typed, was=None, name="value"):
        shown = [] if was is None else [was]
        set_item_field(x_in_six.player, mira.pk, item.pk, name, typed, *shown)
        return getattr(fresh(item), name)

    return save


@pytest.mark.parametrize("kind", ["counter", "gear"])
def test_a_count_takes_a_change_a_sum_or_a_new_total(line, type_in, kind):
    silver = line(kind, value="4,350")
    typed = ["+320", "-35", "1250-75", "1.000", "=1,000+5", "+1 000", "+0"]
    assert [type_in(silver, text) for text in typed] == [4670, 4635, 1175, 1000, 1005, 2005, 2005]


def test_every_number_on_the_sheet_takes_a_change(x_in_six, mira):
    for name in ("max-grit", "max-flesh"):
        set_field(x_in_six.gm, mira.pk, name, "+2")
    assert [pool.maximum for pool in x_in_six.sheet(mira).pools] == [16, 10]
    for name in ("level", "strength", "granted_points"):
        before = getattr(fresh(mira), name)
        assert getattr(set_field(x_in_six.gm, mira.pk, name, "+2"), name) == before + 2


def test_grit_rises_no_higher_than_its_maximum(x_in_six, mira):
    for text, after in (("9", 9), ("+3", 12), ("+3", 14)):
        assert x_in_six.grit(set_field(x_in_six.player, mira.pk, "pool-grit", text)) == after


def test_taking_more_than_there_is_is_refused_so_that_no_damage_goes_missing(x_in_six, mira):
    with refused("Grit would go from 14 to -2: Use a whole number from 0 to 14"):
        set_field(x_in_six.player, mira.pk, "pool-grit", "-16")


def test_a_change_stops_at_a_counters_maximum_and_a_new_total_may_pass_it(line, type_in):
    arrows = line("counter", maximum="20", value="18")
    assert [type_in(arrows, text) for text in ("+5", "25", "+1", "-1")] == [20, 25, 25, 24]
    assert type_in(arrows, "+10", name="maximum") == 30


def test_a_change_applies_to_what_someone_else_has_just_saved(line, type_in):
    silver = line("counter", value=100)
    type_in(silver, "200", was="100")
    assert type_in(silver, "+5", was="100") == 205
    with refused(error=Conflict):
        type_in(silver, "100+5", was="100")


def test_a_debt_is_shown_so_that_saving_or_amending_it_sets_it(x_in_six, mira, line, type_in):
    debt = line("counter", value="-35")
    page = client_for(x_in_six.player).get(x_in_six.url("edit-sheet", mira.pk)).text
    keyboard, shown = re.search(r'Pearls: now"[^>]* inputmode="(\w+)" value="(.*?)"', page).groups()
    assert keyboard == "text"
    assert type_in(debt, shown, was=shown) == -35
    assert type_in(debt, shown.replace("35", "36"), was=shown) == -36
    with pytest.raises(Conflict) as conflict:
        type_in(debt, "0", was=shown)
    assert type_in(debt, conflict.value.theirs) == -36
    assert type_in(debt, "-4") == -40


def test_another_spelling_of_what_is_stored_is_no_conflict(line, type_in):
    assert type_in(line("counter", value=1000), "7", was="1,000") == 7


def test_a_standing_modifiers_sign_is_part_of_it(line, type_in):
    bonus = line("modifier", value="+2")
    assert [type_in(bonus, text) for text in ("+2", "−1")] == [2, -1]


def test_a_new_counter_starts_at_a_grouped_maximum_and_names_a_bad_one(line):
    with refused("Maximum: “1.5” is a fraction"):
        line("counter", maximum="1.5")
    assert line("counter", maximum="2.000").reading == "2000/2000"


def test_a_debt_arrives_from_a_file_as_it_left(x_in_six, mira, line):
    line("counter", value="-35")
    copy = import_character(x_in_six.gm, write_character(x_in_six.gm, fresh(mira)))
    assert copy.items.get(name="Pearls").value == -35
