"""Whose characters the People page lists, and for whom."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.actions.sheet import set_field
from characters.models import Character
from tests.factories import SeatFactory
from tests.rolls.history.reading import get, words
from tests.table import Table


@pytest.fixture
def table(db):
    return Table.of("x-in-6")


def people(seat):
    return get(seat, "people")


def test_each_seat_has_its_characters_in_their_colours(table):
    maud = table.character(table.player, "Maud")
    table.character(table.player, "Pip")
    page = people(table.teammate).text
    assert "Bea Player Maud Pip Cal Player · you Go to your sheet" in words(page)
    assert f'data-colour="{maud.colour}" data-initial="M"' in page


def test_a_name_is_a_link_only_for_those_who_may_open_the_sheet(table):
    maud = table.character(table.player, "Maud")

    def readers():
        seats = (table.gm, table.player, table.teammate)
        return [seat.name for seat in seats if maud.get_absolute_url() in people(seat).text]

    assert readers() == ["Ada", "Bea"]
    Character.objects.update(borrower=table.teammate)
    assert readers() == ["Ada", "Bea", "Cal"]
    assert "Maud lent to Cal" in words(people(table.player).text)


def test_npcs_the_retired_and_other_players_drafts_are_left_out(table):
    before = people(table.teammate).context["edition"]
    table.npc("Lurker")
    table.character(table.player, "Sketch", draft=True)
    Character.objects.filter(pk=table.character(table.player, "Elder").pk).update(retired=True)

    page = people(table.teammate)
    assert not [name for name in ("Lurker", "Sketch", "Elder") if name in page.text]
    assert page.context["edition"] == before
    assert "Sketch unfinished" in words(people(table.player).text)
    assert "Lurker" not in people(table.gm).text


def test_an_open_page_learns_of_a_new_name_but_not_of_every_wound(table):
    maud = table.character(table.player, "Maud", max_flesh=6, flesh=6)
    seen = people(table.teammate).context["edition"]
    set_field(table.player, maud.pk, "pool-flesh", 1)
    assert get(table.teammate, "people-news", seen=seen).status_code == 204
    set_field(table.player, maud.pk, "name", "Maud the Bold")
    assert get(table.teammate, "people-news", seen=seen).headers["HX-Refresh"] == "true"


def test_more_seats_and_characters_take_no_more_queries(table):
    def queries():
        with CaptureQueriesContext(connection) as made:
            people(table.gm)
        return len(made)

    table.character(table.player, "Maud")
    queries()  # The first visit also records the sign-in.
    few = queries()
    for number in range(4):
        seat = SeatFactory(campaign=table.campaign, is_gm=number > 1)
        table.character(seat, f"Hireling {number}")
    Character.objects.update(borrower=table.teammate)
    assert queries() == few
