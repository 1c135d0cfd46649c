"""Where a sheet in play puts things, and that editing is apart from it."""

import pytest

from characters.actions.items import add_list
from characters.layout import Layout
from tests.table import Table, client_for, fresh


def names(rows):
    return [row.skill.name for row in rows]


def layout_of(table, character):
    return Layout(table.sheet(character))


@pytest.fixture
def maud(x_in_six):
    return x_in_six.character(x_in_six.player, "Maud")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("ruleset", "first", "others"),
    [
        ("x-in-6", "Poison", ["Melee", "Ranged", "Initiative"]),
        ("classic", "Poison", ["Melee", "Ranged", "Initiative"]),
        ("trained", "Initiative", []),
    ],
)
def test_each_of_a_rulesets_rolls_has_one_place(ruleset, first, others):
    table = Table.of(ruleset)
    layout = layout_of(table, table.character(table.player, "Maud"))
    checks = [(attribute.short, row.skill.name) for attribute, row in layout.attributes]
    assert (checks[0], checks[-1]) == (("STR", "Strength check"), ("CHA", "Charisma check"))
    assert first in names(layout.first_rolls[1])
    assert names(layout.other_rolls) == others
    assert layout.experience.name == "XP"


def test_attribute_checks_that_lack_one_are_listed_with_the_other_rolls(x_in_six, maud):
    x_in_six.campaign.ruleset.rolls.filter(key="wisdom_check").update(retired=True)
    x_in_six.campaign.ruleset.refresh_from_db()
    layout = layout_of(x_in_six, maud)
    assert {row for _, row in layout.attributes} == {None}
    assert "Strength check" in names(layout.other_rolls)
    assert "Roll Strength check" in client_for(x_in_six.player).get(maud.get_absolute_url()).text


def test_a_stat_is_listed_only_if_nothing_else_shows_it(x_in_six, maud):
    add_list(x_in_six.player, maud.pk, "gear", "chain, rope")
    stats = {row.name: row.value for row in layout_of(x_in_six, maud).other_stats}
    assert stats == {"Ranged AC": 16, "Load": 1, "Lines": 1}


def test_an_edit_is_answered_with_the_page_that_made_it(x_in_six, maud):
    client, health = client_for(x_in_six.player), x_in_six.url("change-health", maud.pk)
    for page, is_editor in (("sheet", False), ("edit-sheet", True)):
        where = {"HX-Current-URL": f"http://testserver{x_in_six.url(page, maud.pk)}#kit"}
        answer = client.post(health, headers=where).text
        assert ("Raise Climb" in answer, "Roll Climb" in answer) == (is_editor, not is_editor)


def test_the_keypad_changes_a_count_by_its_amount_or_by_one(x_in_six, maud):
    add_list(x_in_six.player, maud.pk, "gear", "Torch x6")
    torches, client = maud.items.get(name="Torch"), client_for(x_in_six.player)
    address = x_in_six.url("count-item", maud.pk, torches.pk)
    for by, amount, left in (("-1", "", 5), ("1", "1,200", 1205), ("-1", "1205", 0)):
        client.post(address, {"by": by, "amount": amount})
        assert fresh(torches).value == left
    for amount, reason in (("1", "from 0 to -1"), ("1.5", "fraction"), ("-2", "from 1 to")):
        assert reason in client.post(address, {"by": "-1", "amount": amount}).text
        assert fresh(torches).value == 0


def test_a_page_opens_on_the_tab_that_was_left_if_it_has_that_tab(x_in_six, maud):
    player, gm = client_for(x_in_six.player), client_for(x_in_six.gm)
    for client, left, shown in (
        (player, "gear", "gear"),
        (player, '"x', "skills"),
        (gm, "gear", "table"),
    ):
        client.cookies["tab"] = left
        assert f'data-showing="{shown}"' in client.get(x_in_six.url("table")).text
