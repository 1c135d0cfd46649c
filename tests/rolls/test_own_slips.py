import re

import pytest

from characters.actions.creation import pass_character
from characters.actions.health import damage
from characters.actions.items import add_item, remove_item
from characters.actions.marks import add_native_tongue
from characters.actions.sheet import set_field
from rolls.history.moments import write_moment
from tests.rolls.history.reading import get, lines, words
from tests.table import client_for, everything_played, fresh


def offered(seat, character):
    """Each change that the dialog lists, with what its button posts."""
    page = get(seat, "undo-slip", character.pk).text
    return {
        words(text): at for at, text in re.findall(r'id="slip-(\d+)".*?>(.*?)</div>', page, re.S)
    }


def take_back(table, seat, character, made_at):
    return client_for(seat).post(table.url("undo-slip", character.pk), {"made_at": made_at})


def test_a_player_gets_a_removed_item_back_and_the_gm_sees_it_all(x_in_six, healer):
    bea = x_in_six.player
    for name in ("Rope", "Chalk"):
        add_item(bea, healer.pk, "gear", {"name": name, "value": 2})
    remove_item(bea, healer.pk, healer.items.get(name="Rope").pk)
    removal = offered(bea, healer)["Gear: Rope 2 → removed"]
    assert "Undone. Gear: Rope: 2." in words(take_back(x_in_six, bea, healer, removal).text)
    assert list(healer.items.values_list("name", "value")) == [("Rope", 2), ("Chalk", 2)]
    undoing, undone = lines(x_in_six.gm)[:2]
    assert "Bea undid a change to Mira Gear: Rope 2" in undoing
    assert "Gear: Rope 2 → removed Undone: a slip" in undone

    assert removal not in offered(bea, healer).values()
    again = take_back(x_in_six, bea, healer, removal)
    assert (again.status_code, "undone already" in again.text) == (422, True)


def test_only_the_last_few_are_offered(x_in_six, healer, monkeypatch):
    monkeypatch.setattr("rolls.actions.corrections.LAST_SLIPS", 5)
    for score in range(11, 18):
        set_field(x_in_six.player, healer.pk, "wisdom", score)
    slips = offered(x_in_six.player, healer)
    assert list(slips) == [f"Wisdom {score} → {score + 1}" for score in range(16, 11, -1)]
    for made_at in slips.values():
        take_back(x_in_six, x_in_six.player, healer, made_at)
    assert (fresh(healer).wisdom, offered(x_in_six.player, healer)) == (12, {})


@pytest.mark.parametrize("cause", ["the GM", "a roll", "a level that was rolled with"])
def test_a_player_cannot_undo_a_change_that_came_from(x_in_six, healer, faces, cause):
    faces(6)
    if cause == "a roll":
        x_in_six.roll(healer, "first-aid", target=healer.pk)
    elif cause == "the GM":
        damage(x_in_six.gm, healer.pk, 3)
        x_in_six.roll(healer, "climb")
    else:
        set_field(x_in_six.player, healer.pk, "level", 2)
        assert "You levelled up Mira Level 1 → 2" in offered(x_in_six.player, healer)
        x_in_six.roll(healer, "climb", by=x_in_six.gm)
    made_at, before = write_moment(x_in_six.last_change().at), everything_played()
    assert str(made_at) not in offered(x_in_six.player, healer).values()
    assert take_back(x_in_six, x_in_six.player, healer, made_at).status_code == 422
    assert everything_played() == before


def test_a_borrower_undoes_their_own_slip_and_reads_no_secret_in_it(x_in_six, healer, faces):
    cal = x_in_six.teammate
    pass_character(x_in_six.player, healer.pk, cal.pk, for_good=False)
    faces(1)
    x_in_six.roll(healer, "first-aid", by=x_in_six.gm, target=healer.pk, visibility="gm")
    damage(cal, healer.pk, 5)
    [(said, made_at)] = offered(cal, healer).items()
    assert said == "You dealt 5 damage to Mira Grit 4 → 0 Flesh 4 → 3"
    take_back(x_in_six, cal, healer, made_at)
    assert (x_in_six.pools(healer), healer.marks.get().held) == ((4, 4), True)


def test_a_level_is_undone_only_after_what_was_done_with_it(x_in_six, healer, faces):
    bea = x_in_six.player
    faces(6)
    x_in_six.roll(healer, "language", subject="Elvish")
    set_field(bea, healer.pk, "level", 2)
    add_native_tongue(bea, healer.pk, "language", "Elvish")
    [(said, made_at)] = offered(bea, healer).items()
    assert said == "Knows Elvish added"
    take_back(x_in_six, bea, healer, made_at)
    assert list(offered(bea, healer)) == ["You levelled up Mira Level 1 → 2"]


def test_an_injury_that_allowed_a_second_treatment_stays(x_in_six, healer, patient, faces):
    faces(1, 1)
    x_in_six.roll(healer, "first-aid", target=patient.pk)
    damage(x_in_six.teammate, patient.pk, 5)
    assert len(offered(x_in_six.teammate, patient)) == 1
    x_in_six.roll(healer, "first-aid", target=patient.pk)
    assert offered(x_in_six.teammate, patient) == {}


def test_a_former_gm_cannot_undo_what_only_a_gm_may_change(x_in_six, healer):
    bea = x_in_six.player
    bea.is_gm = True
    set_field(bea, healer.pk, "gm_notes", "A changeling")
    bea.is_gm = False
    assert offered(bea, healer) == {}
