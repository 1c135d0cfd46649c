import pytest

from characters.actions.items import add_item
from characters.actions.sheet import set_field
from rolls.actions import corrections, points
from rolls.history.filters import Filters
from rolls.history.search import Search, _in_an_entry, _on_a_card
from rolls.visibility.redacted import SeenRoll
from tests.rolls.history.reading import lines, roll, roll_ids


@pytest.mark.parametrize(
    ("formula", "found_by", "missed_by"),
    [
        ("d8 + 2", ["1d8+2", "d8+2", "1D8 + 2"], ["1d8-2", "1d82", "1d8+3"]),
        ("2d6-1", ["2d6-1", "2d6 − 1", "2d6–1"], ["2d6+1"]),
        ("3d6*10", ["3d6x10", "3d6*10", "3d6×10"], ["3d6+10"]),
        ("d6 # Château", ["chateau", "CHÂTEAU", "cha\u0302teau"], ["chateaux"]),
        ("d6 # Chateau", ["château"], []),
        ("d6 # The King’s Œuvre", ["King's", "kings", "King´s", "“oeuvre the”"], ["thek"]),
        ("d6 # Скрытность, Straße, Łódź", ["скрытность", "STRASSE", "lodz"], ["%", "_"]),
        ("d6 # Adam", ["adam"], ["eve"]),
    ],
)
def test_a_roll_is_found_as_people_type_it(x_in_six, faces, formula, found_by, missed_by):
    faces(*[1] * (int(formula[0]) if formula[0].isdigit() else 1))
    made = roll(x_in_six.player, formula=formula)
    for text in found_by:
        assert roll_ids(x_in_six.teammate, text=text) == [made.pk], text
    for text in missed_by:
        assert roll_ids(x_in_six.teammate, text=text) == [], text


def test_a_roll_is_found_by_its_terms_verdict_and_total(x_in_six, faces):
    maud = x_in_six.character(x_in_six.player, "Maud")
    faces(6, 1, 5, 97, 98)
    laden, plain, fell = (
        roll(x_in_six.player, maud, skill="climb", quick=quick).pk
        for quick in (("Heavy load",), (), ())
    )
    low, high = (roll(x_in_six.player, formula="d100").pk for _ in range(2))
    for text, found in [
        ("heavy load", [laden]),
        ("climb success", [plain]),
        ("climb failure", [fell, laden]),
        ("97", [low]),
        ("d100 98", [high]),
    ]:
        assert roll_ids(x_in_six.teammate, text=text) == found, text


def test_an_observer_is_found_by_the_word_on_their_card(x_in_six, faces):
    maud = x_in_six.character(x_in_six.player, "Maud")
    odo = x_in_six.character(x_in_six.teammate, "Odo")
    faces(1, 6)
    sneak = roll(x_in_six.player, maud, skill="stealth", target=odo.pk)
    assert roll_ids(x_in_six.player, text="lost") == [sneak.opponent_id]


def test_a_sheet_change_is_found_as_people_type_it(x_in_six):
    maud = x_in_six.character(x_in_six.player, "Maud")
    set_field(x_in_six.player, maud.pk, "notes", 'Met at\nthe "Château" of the King’s cook')
    for text in ("chateau", "king's", '"the chateau"'):
        assert len(lines(x_in_six.player, text=text)) == 1, text


def test_terms_that_a_player_cannot_read_find_nothing(x_in_six, faces):
    gm, player = x_in_six.gm, x_in_six.player
    maud, guard = x_in_six.character(player, "Maud"), x_in_six.npc("Guard")
    faces(3, 3)
    roll(gm, guard, skill="climb", quick=("Heavy load",), visibility="everyone")
    roll(player, maud, skill="climb", quick=("Heavy load",), visibility="gm")
    assert len(roll_ids(player, text="climb")) == len(roll_ids(gm, text="heavy load")) == 2
    assert roll_ids(player, text="heavy load") == []


def test_the_quick_look_passes_over_nothing_that_a_seat_can_read(trained, faces):
    gm, player = trained.gm, trained.player
    maud, guard = trained.character(player, "Maud"), trained.npc("Guard")
    add_item(player, maud.pk, "modifier", {"name": "Gêne", "value": -2})
    faces(9, 4, 12, 3, 5)
    door = roll(player, maud, skill="open", difficulty=18)
    points.spend_point(player, door.pk)
    corrections.void(gm, door.pk, "Wrong door")
    roll(gm, guard, skill="open", difficulty=5, visibility="everyone")
    for _ in range(2):
        roll(player, formula="d6-9")

    def read(seat, text):
        filters = Filters(seat, {"text": text})
        assert filters.is_valid()
        return list(filters.selection().read())

    for seat in (gm, player):
        items = read(seat, "")
        shown = (_on_a_card(i) if isinstance(i, SeenRoll) else _in_an_entry(i) for i in items)
        words = {word for texts in shown for text in texts for word in text.split()}
        assert {"Gêne", "Maud’s", "Someone" if seat is player else "Guard", "-4"} <= words
        for word in words:
            assert read(seat, word) == list(filter(Search(seat, word).finds, items)), word
