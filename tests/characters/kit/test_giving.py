from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.actions.giving import give_item
from characters.actions.items import add_list, count_item, edit_item, remove_item, set_item_field
from rolls.actions.corrections import slips, undo, undo_slip
from rolls.live.news import news_in
from skills.rules.refusal import Refusal
from tests.rolls.history.reading import lines
from tests.security.scene import undone
from tests.table import client_for, refused


@pytest.fixture
def give(table, maud, osric, line):
    """Maud starts with 5 Darts and a Bell."""
    add_list(table.player, maud.pk, "gear", "Darts x5, Bell")

    def give(name, count=None, *, giver=maud, to=osric, by=None):
        give_item(by or giver.owner or table.gm, giver.pk, line(giver, name).pk, to.pk, count)
        return table.last_entry()

    return give


def history(table, seat):
    return client_for(seat).get(table.url("history")).text


def test_some_or_all_of_a_line_moves_in_one_entry(table, maud, osric, give, gear, line):
    edit_item(table.player, maud.pk, line(maud, "Darts").pk, {"formula": "d4", "hit": "d20"})
    entries = table.campaign.entries.count()
    give("Darts", 2)
    assert (gear(maud), gear(osric)) == ([("Darts", 3), ("Bell", 1)], [("Darts", 2)])
    give("Darts")
    assert (gear(maud), gear(osric)) == ([("Bell", 1)], [("Darts", 5)])
    assert (line(osric, "Darts").formula, table.campaign.entries.count()) == ("1d4", entries + 2)


def test_what_was_worn_arrives_carried(table, maud, osric, give, line):
    set_item_field(table.player, maud.pk, line(maud, "Bell").pk, "worn", "true")
    give("Bell")
    assert not line(osric, "Bell").worn


def test_each_player_reads_their_own_side(table, maud, osric, give):
    add_list(table.player, maud.pk, "gear", "Darts x7310")
    add_list(table.teammate, osric.pk, "gear", "Darts x8420")
    entry = give("Darts", 2)
    giver, receiver = history(table, table.player), history(table, table.teammate)
    assert [w in giver for w in ("gave Osric gear from", ">7313<", ">8422<")] == [True, True, False]
    assert [w in receiver for w in ("gave gear to", ">7313<", ">8422<")] == [True, False, True]
    told = news_in(table.campaign, [entry]).for_seats
    assert told == {table.teammate.pk: "Bea gave Osric: Darts."}


def test_a_hidden_npc_is_neither_offered_nor_named(table, maud, give, line):
    lurker = table.npc("Lurker")
    dialog = table.url("edit-item", maud.pk, line(maud, "Bell").pk)
    assert "Lurker" not in client_for(table.player).get(dialog).text
    assert "Lurker (hidden)" in client_for(table.gm).get(dialog).text
    with refused("Choose whom"):
        give("Bell", to=lurker)
    give("Bell", to=lurker, by=table.gm)
    back = give("Bell", giver=lurker, to=maud)
    undo(table.gm, back.number, "Too soon")
    assert "gave someone gear" in history(table, table.player)
    assert "Lurker" not in history(table, table.player)
    add_list(table.gm, lurker.pk, "gear", "Lurker's diary")
    with refused("Lurker is hidden"):
        give("Lurker's diary", giver=lurker, to=maud)


def test_what_cannot_be_given(table, maud, give):
    add_list(table.player, maud.pk, "ability", "Sleep x2")
    for name, details, reason in [
        ("Darts", {"count": 6}, "Maud has 5 to give"),
        ("Darts", {"to": maud}, "Choose whom"),
        ("Darts", {"to": table.character(table.teammate, "Draft", draft=True)}, "Choose whom"),
        ("Sleep", {}, "Only gear"),
    ]:
        with refused(reason):
            give(name, **details)


@pytest.mark.parametrize("count", [2, 5])
def test_only_the_giver_undoes_it_and_both_sheets_go_back(table, maud, osric, give, gear, count):
    entry = give("Darts", count)
    assert entry not in slips(table.teammate, osric)
    undo_slip(table.player, maud.pk, entry.at)
    assert (gear(maud), gear(osric)) == ([("Darts", 5), ("Bell", 1)], [])


def test_an_undo_leaves_the_receiver_their_own(table, maud, osric, give, gear, line):
    add_list(table.teammate, osric.pk, "gear", "Darts x10")
    entry = give("Darts")
    count_item(table.teammate, osric.pk, line(osric, "Darts").pk, -1)
    undo_slip(table.player, maud.pk, entry.at)
    assert (gear(maud)[0], gear(osric)) == (("Darts", 5), [("Darts", 9)])


def test_a_gift_outlasts_the_undoing_of_the_line_that_it_joined(table, osric, give, gear):
    add_list(table.teammate, osric.pk, "gear", "Darts x10")
    own = table.last_entry()
    give("Darts", 2)
    undo_slip(table.teammate, osric.pk, own.at)
    assert gear(osric) == [("Darts", 2)]


LATER = {
    "used": lambda *line: count_item(*line, -1),
    "added to": lambda *line: count_item(*line, 4),
    "dropped": remove_item,
    "renamed": lambda *line: set_item_field(*line, "name", "Lucky darts"),
}


@pytest.mark.parametrize("change", LATER)
def test_no_undo_copies_or_destroys_what_has_changed(table, maud, osric, give, gear, line, change):
    entry = give("Darts", 2)
    LATER[change](table.teammate, osric.pk, line(osric, "Darts").pk)
    later = table.last_entry()
    with refused("Darts has been used or changed"):
        undo_slip(table.player, maud.pk, entry.at)
    with refused("Darts has been used or changed"):
        undo(table.gm, entry.number, "Slip")
    undo(table.gm, later.number, "Slip")
    undo_slip(table.player, maud.pk, entry.at)
    assert (gear(maud)[0], gear(osric)) == (("Darts", 5), [])


def test_no_undo_destroys_what_has_no_line_to_return_to(table, maud, give, line):
    entry = give("Darts", 2)
    remove_item(table.player, maud.pk, line(maud, "Darts").pk)
    with refused("used or changed"):
        undo_slip(table.player, maud.pk, entry.at)


def test_gifts_and_undos_in_any_order_keep_every_dart(table, maud, osric, give, gear):
    cast = [maud, osric, table.npc("Lurker")]

    def darts(character):
        """An undo can bring back a line beside a later one of the same name."""
        return [count for name, count in gear(character) if name == "Darts"]

    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    @given(st.data())
    def play(data):
        gifts = []
        with undone():
            for _ in range(6):
                giver = data.draw(st.sampled_from([each for each in cast if darts(each)]))
                to = data.draw(st.sampled_from([each for each in cast if each != giver]))
                count = data.draw(st.integers(1, darts(giver)[0]))
                gifts.append(give("Darts", count, giver=giver, to=to, by=table.gm))
                if data.draw(st.booleans()):
                    with suppress(Refusal), transaction.atomic():
                        undo(table.gm, data.draw(st.sampled_from(gifts)).number, "Slip")
                assert sum(sum(darts(each)) for each in cast) == 5

    play()


def test_the_receiver_finds_a_gift_by_the_words_that_they_read(table, give):
    give("Bell")
    [found] = lines(table.teammate, text="gave gear to")
    assert "Bea gave gear to Osric" in found
