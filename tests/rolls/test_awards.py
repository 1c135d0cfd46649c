import re

import pytest
from django.core.exceptions import PermissionDenied

from characters.actions.items import count_item, edit_item
from characters.actions.sheet import set_field
from characters.campaigns.models import Seat
from characters.models import LARGEST_NUMBER
from rolls.actions.corrections import undo
from rolls.awards.actions import give_award
from rolls.awards.shares import Award
from rolls.history.verify import verify
from tests.rolls.history.reading import get, lines, words
from tests.table import client_for, everything_played, refused


@pytest.fixture
def party(x_in_six):
    seats = {"Maud": x_in_six.player, "Odo": x_in_six.teammate, "Wren": x_in_six.teammate}
    return [x_in_six.character(seat, name) for name, seat in seats.items()]


def ids(party):
    return [character.pk for character in party]


def give(table, party, *, split=False, why="", **amounts):
    give_award(table.gm, Award(amounts=amounts, who=ids(party), split=split, why=why))
    return table.last_entry()


def totals(table, party, key):
    return [table.sheet(character).counters[key].value for character in party]


def count(table, character, key, by):
    count_item(table.gm, character.pk, table.sheet(character).counters[key].pk, by)


def test_each_gets_every_amount_in_one_entry(x_in_six, party):
    before = x_in_six.last_entry().number
    entry = give(x_in_six, party[:2], xp=300, silver=20, why="The hoard")
    assert totals(x_in_six, party, "xp") == [300, 300, 0]
    assert totals(x_in_six, party, "silver") == [20, 20, 0]
    assert (entry.number, entry.event, entry.public) == (before + 1, "table.awarded", True)
    facts = entry.record.facts
    assert facts["amounts"] == [["xp", "XP", 300], ["silver", "Silver", 20]]
    assert facts["who"] == [[party[0].pk, "Maud"], [party[1].pk, "Odo"]]
    assert "300 XP and 20 Silver each to Maud and Odo The hoard" in lines(x_in_six.gm)[0]


@pytest.mark.parametrize(
    ("amount", "shares", "said"),
    [
        (99, [33, 33, 33], "33 Silver each."),
        (3002, [1001, 1001, 1000], "1,000 Silver each, and 1 more for Maud and Odo."),
        (1, [1, 0, 0], "1 Silver for Maud."),
    ],
)
def test_a_split_loses_nothing_and_goes_as_its_preview_said(x_in_six, party, amount, shares, said):
    form = {"amount-silver": amount, "split": "1", "who": ids(party)[::-1], "preview": "1"}
    assert words(get(x_in_six.gm, "award", **form).text) == said
    client_for(x_in_six.gm).post(x_in_six.url("award"), form)
    assert totals(x_in_six, party, "silver") == shares
    assert "Silver, split between Maud, Odo and Wren" in lines(x_in_six.player)[0]


def test_a_player_reads_the_change_to_their_own_sheet_alone(x_in_six, party):
    count(x_in_six, party[1], "silver", 777)
    give(x_in_six, party, silver=5)
    read = lines(x_in_six.player)[0]
    assert "Maud: " in read
    assert "Odo: " not in read
    assert "782" not in read
    assert "782" in lines(x_in_six.teammate)[0]


def test_it_is_undone_as_one_and_later_changes_stand(x_in_six, party):
    entry = give(x_in_six, party, xp=100, silver=10, split=True)
    count(x_in_six, party[0], "silver", -3)
    undo(x_in_six.gm, entry.number, "Too much")
    assert totals(x_in_six, party, "xp") == [0, 0, 0]
    assert totals(x_in_six, party, "silver") == [-3, 0, 0]
    assert x_in_six.last_entry().event == "table.award-undone"
    assert "undid an award" in lines(x_in_six.player)[0]
    assert not verify(x_in_six.campaign).faults


def test_a_debt_is_paid_off_and_not_forgiven(x_in_six, party):
    count(x_in_six, party[0], "silver", -50)
    give(x_in_six, party[:1], silver=20)
    assert totals(x_in_six, party[:1], "silver") == [-30]
    assert "20 Silver to Maud Maud: Silver -50 → -30" in lines(x_in_six.gm)[0]


@pytest.mark.parametrize("typed", ["1,200", "1 200", "1.200", "1000 + 200"])
def test_a_number_is_read_as_people_type_it_and_a_repeat_gives_once(x_in_six, party, typed):
    form = {"amount-xp": typed, "amount-silver": "", "who": ids(party), "request_key": "a"}
    for _ in range(2):
        assert client_for(x_in_six.gm).post(x_in_six.url("award"), form).status_code == 204
    assert totals(x_in_six, party, "xp") == [1200] * 3


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("", "Type an amount"), ("0", "Type an amount"), ("-5", "XP: Use a"), ("1.5", "a fraction")],
)
def test_a_bad_amount_is_refused_and_the_preview_says_so_first(x_in_six, party, typed, reason):
    form, before = {"amount-xp": typed, "who": ids(party), "preview": "1"}, everything_played()
    assert reason in get(x_in_six.gm, "award", **form).text
    assert reason in client_for(x_in_six.gm).post(x_in_six.url("award"), form).text
    assert everything_played() == before


def test_an_overflow_of_one_sheet_changes_none(x_in_six, party):
    count(x_in_six, party[2], "silver", LARGEST_NUMBER - 4)
    with refused("Wren's Silver would go from 999,999,995 to 1,000,000,000"):
        give(x_in_six, party, xp=10, silver=5)


def test_nothing_is_lost_over_a_counters_own_maximum(x_in_six, party):
    purse = x_in_six.sheet(party[0]).counters["silver"]
    edit_item(x_in_six.player, party[0].pk, purse.pk, {"maximum": 100})
    with refused("holds at most 100"):
        give(x_in_six, party, silver=101)


def test_only_the_gm_awards_and_only_to_the_party(x_in_six, party):
    with refused(error=PermissionDenied):
        give_award(x_in_six.player, Award(amounts={"xp": 1}, who=ids(party)))
    with refused("Choose who"):
        give(x_in_six, [], xp=1)
    with refused("no such counter"):
        give(x_in_six, party, fame=1)
    lich = x_in_six.npc("Lich")
    with refused("Lich is hidden"):
        give(x_in_six, party, xp=1, why="For the lich")
    set_field(x_in_six.gm, party[0].pk, "retired", True)
    for gone in (lich, party[0]):
        with refused("no longer in the party"):
            give(x_in_six, [gone, party[1]], xp=1)


def test_the_dialog_has_the_rulesets_counters_and_ticks_those_with_a_player(trained):
    trained.character(trained.player, "Isa")
    trained.character(trained.teammate, "Tam")
    Seat.objects.filter(pk=trained.teammate.pk).update(user=None)
    dialog = get(trained.gm, "award").text
    assert re.findall(r'name="amount-(\w+)"', dialog) == ["xp", "coins"]
    assert re.findall(r"( checked)?>(Isa|Tam)<", dialog) == [(" checked", "Isa"), ("", "Tam")]


def test_a_player_whose_xp_earns_a_level_is_told(x_in_six, party):
    give(x_in_six, party, xp=2000)
    assert "Enough XP for level 2" in get(x_in_six.player, "sheet", party[0].pk).text
