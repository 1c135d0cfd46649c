import pytest

from characters.actions.languages import remove_language, set_language
from characters.actions.marks import add_native_tongue, lift_mark
from characters.actions.sheet import set_field
from characters.visibility import known_languages
from rolls.actions.rulings import reveal
from rolls.actions.table import new_encounter, rest
from rolls.visibility import recent_subjects, seen_by
from tests.table import client_for, refused

BOTH = pytest.mark.parametrize("skill", ["language", "search"])


@pytest.fixture
def sage(x_in_six):
    return x_in_six.character(x_in_six.player, "Edda", ranks={"language": 3, "search": 3})


def met(table):
    return [language.name for language in known_languages(table.teammate)]


def test_a_language_won_is_known_for_good(x_in_six, sage, faces):
    faces(3)
    x_in_six.roll(sage, "language", subject="Elvish")
    set_field(x_in_six.player, sage.pk, "level", 2)
    assert x_in_six.marks(sage) == [("known", "Elvish")]
    with refused("already knows Elvish"):
        x_in_six.roll(sage, "language", subject="elvish")


@pytest.mark.parametrize(
    ("kind", "total", "outcome"),
    [("common", 2, "success"), ("exotic", 4, "failure"), ("obscure", 5, "failure")],
)
def test_an_exotic_language_has_penalty_two_and_an_obscure_one_three(
    x_in_six, sage, faces, kind, total, outcome
):
    set_language(x_in_six.gm, "language", "Old Tongue", kind, met=False)
    faces(2)
    roll = x_in_six.roll(sage, "language", subject="old tongue", kind="common")
    assert (roll.result.total, roll.outcome) == (total, outcome)


def test_players_see_a_language_only_once_it_is_met(x_in_six, sage, faces):
    set_language(x_in_six.gm, "language", "Deep Speech", "obscure", met=False)
    assert met(x_in_six) == []
    faces(6)
    x_in_six.roll(sage, "language", subject="deep speech")
    assert met(x_in_six) == ["Deep Speech"]


@pytest.mark.parametrize("visibility", ["private", "gm"])
def test_a_language_rolled_out_of_sight_is_met_when_revealed(x_in_six, sage, faces, visibility):
    faces(1)
    roll = x_in_six.roll(sage, "language", subject="Cant", visibility=visibility)
    assert met(x_in_six) == []
    reveal(x_in_six.gm, roll.pk)
    assert (met(x_in_six), x_in_six.marks(sage)) == (["Cant"], [("known", "Cant")])


def test_a_sheet_keeps_a_language_that_leaves_the_list(x_in_six, sage, faces):
    faces(1)
    x_in_six.roll(sage, "language", subject="Cant")
    remove_language(x_in_six.gm, x_in_six.campaign.languages.get().pk)
    assert (met(x_in_six), x_in_six.marks(sage)) == ([], [("known", "Cant")])


def test_native_tongues_are_entered_without_a_roll(x_in_six, sage):
    add_native_tongue(x_in_six.player, sage.pk, "language", "Common")
    assert x_in_six.marks(sage) == [("known", "Common")]
    assert not x_in_six.campaign.rolls.exists()


def test_a_failed_language_has_no_way_round_but_the_gm(x_in_six, sage, faces):
    faces(6)
    x_in_six.roll(sage, "language", subject="Elvish")
    with refused("level 2"):
        x_in_six.roll(sage, "language", subject="Elvish", elsewhere=True)
    with refused("only the GM"):
        add_native_tongue(x_in_six.player, sage.pk, "language", "elvish")
    add_native_tongue(x_in_six.gm, sage.pk, "language", "Elvish")
    assert x_in_six.marks(sage) == [("known", "Elvish")]


@BOTH
def test_a_failure_locks_that_name_until_the_next_level(x_in_six, sage, faces, skill):
    faces(4, 1)
    x_in_six.roll(sage, skill, subject="King's Hall")
    new_encounter(x_in_six.gm)
    rest(x_in_six.gm)
    with refused("can try again at level 2"):
        x_in_six.roll(sage, skill, subject="kíngs  HALL.")
    set_field(x_in_six.player, sage.pk, "level", 2)
    assert x_in_six.roll(sage, skill, subject="King's Hall").outcome == "success"


@BOTH
def test_a_lock_binds_only_that_character_and_that_name(x_in_six, sage, patient, faces, skill):
    faces(6, 1, 1)
    x_in_six.roll(sage, skill, subject="North")
    assert x_in_six.roll(patient, skill, subject="North").outcome == "success"
    assert x_in_six.roll(sage, skill, subject="South").outcome == "success"


@BOTH
@pytest.mark.parametrize("face", [1, 6])
def test_a_blind_try_cannot_be_repeated_and_leaves_no_sign(x_in_six, sage, faces, skill, face):
    faces(face)
    x_in_six.roll(sage, skill, subject="North", visibility="gm")
    assert x_in_six.marks(sage) == []
    with refused("has already tried North"):
        x_in_six.roll(sage, skill, subject="North")


def test_a_blind_failure_revealed_a_level_later_locks_nothing(x_in_six, sage, faces):
    faces(6)
    roll = x_in_six.roll(sage, "search", subject="Crypt", visibility="gm")
    set_field(x_in_six.player, sage.pk, "level", 2)
    assert reveal(x_in_six.gm, roll.pk).effects == []
    assert x_in_six.marks(sage) == []


def test_a_lock_returns_when_a_level_is_taken_back_and_the_gm_can_lift_it(x_in_six, sage, faces):
    faces(6)
    x_in_six.roll(sage, "search", subject="Crypt")
    for level in (2, 1):
        set_field(x_in_six.gm, sage.pk, "level", level)
    assert x_in_six.marks(sage) == [("locked", "Crypt")]
    lift_mark(x_in_six.gm, sage.pk, sage.marks.get().pk)
    assert x_in_six.marks(sage) == []


def test_a_search_takes_ten_minutes(x_in_six, sage, faces):
    faces(1)
    assert "took 10 minutes" in seen_by(x_in_six.player, x_in_six.roll(sage, "search")).notes


def test_an_unnamed_or_successful_search_locks_nothing(x_in_six, sage, faces):
    faces(6, 1)
    x_in_six.roll(sage, "search")
    x_in_six.roll(sage, "search", subject="Crypt")
    assert x_in_six.marks(sage) == []


def test_recent_areas_are_offered(x_in_six, sage, faces):
    faces(1, 1)
    for area in ("Crypt", "Well"):
        x_in_six.roll(sage, "search", subject=area)
    assert recent_subjects(x_in_six.player, "search") == ["Well", "Crypt"]


def test_a_locked_name_may_be_called_a_different_place_which_is_recorded(x_in_six, sage, faces):
    faces(6, 6)
    x_in_six.roll(sage, "search", subject="Corridor")
    roll = x_in_six.roll(sage, "search", subject="Corridor", elsewhere=True)
    assert "said to be a different place" in seen_by(x_in_six.gm, roll).notes
    assert x_in_six.marks(sage) == [("locked", "Corridor")]
    lift_mark(x_in_six.gm, sage.pk, x_in_six.sheet(sage).marks[0].pk)
    assert x_in_six.marks(sage) == []


def test_a_recent_area_is_marked_as_locked_for_whoever_failed_there(x_in_six, faces):
    mira, odo = (x_in_six.character(x_in_six.player, name) for name in ("Mira", "Odo"))
    faces(6)
    x_in_six.roll(mira, "search", subject="The Altar")
    for character, offer in (
        (mira, "The Altar <small>Locked</small>"),
        (odo, "The Altar</button>"),
    ):
        url = x_in_six.url("skill-panel", character.pk)
        assert offer in client_for(x_in_six.player).get(url, {"skill": "search"}).text
