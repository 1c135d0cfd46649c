import pytest

from characters.actions.health import damage
from characters.actions.languages import set_language
from characters.actions.marks import add_native_tongue
from characters.actions.sheet import set_field
from rolls.actions.corrections import undo, void
from rolls.actions.creation import roll_attributes
from rolls.actions.points import spend_point
from rolls.actions.rulings import declare, reveal
from rolls.actions.table import new_encounter, rest
from rolls.visibility import seen_by
from tests.rolls.history.reading import get, lines
from tests.table import fresh, refused


def strike(table, roll):
    return void(table.gm, roll.pk, "Cocked die")


@pytest.fixture
def ambush(x_in_six, thief, guard, faces):
    """The guard is Surprised, and then loses 6 of 20 Flesh."""
    faces(1, 6)
    sneak = x_in_six.roll(thief, "stealth", mode="sneak", target=guard.pk)
    return sneak, x_in_six.roll(thief, "sneak-attack", target=guard.pk, formula="2")


def test_a_void_roll_stays_visible_with_its_reason_and_takes_no_more_rulings(trained, scout, faces):
    faces(9)
    roll = trained.roll(scout, "track")
    with refused("Say why"):
        void(trained.gm, roll.pk, "")
    told = seen_by(trained.teammate, strike(trained, roll))
    assert (told.total, told.void_reason) == (14, "Cocked die")
    with refused("is void"):
        strike(trained, roll)
    with refused("is void"):
        declare(trained.gm, roll.pk, "success")
    with refused("Too late"):
        spend_point(trained.player, roll.pk)


@pytest.mark.parametrize("face", [2, 5])
@pytest.mark.parametrize("story", ["public", "blind", "revealed"])
def test_voiding_first_aid_returns_the_flesh_and_the_treatment(
    x_in_six, healer, patient, faces, face, story
):
    faces(face)
    visibility = "everyone" if story == "public" else "gm"
    roll = x_in_six.roll(healer, "first-aid", target=patient.pk, visibility=visibility)
    if story == "revealed":
        reveal(x_in_six.gm, roll.pk)
    strike(x_in_six, roll)
    assert (x_in_six.flesh(patient), patient.marks.count()) == (5, 0)


def test_voiding_leaves_later_damage_alone(x_in_six, healer, patient, faces):
    faces(3)
    roll = x_in_six.roll(healer, "first-aid", target=patient.pk)
    damage(x_in_six.gm, patient.pk, 4 + 1)
    strike(x_in_six, roll)
    assert x_in_six.flesh(patient) == 4


def test_an_effect_already_undone_is_not_returned_twice(x_in_six, guard, ambush):
    undo(x_in_six.gm, x_in_six.last_change().number, "Armour")
    damage(x_in_six.gm, guard.pk, 4 + 10)
    strike(x_in_six, ambush[1])
    assert x_in_six.flesh(guard) == 10


@pytest.mark.parametrize("face", [1, 6])
def test_voiding_a_language_roll_allows_another(x_in_six, healer, faces, face):
    faces(face)
    strike(x_in_six, x_in_six.roll(healer, "language", subject="Elvish"))
    assert x_in_six.marks(healer) == []


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_a_name_stays_locked_until_every_failed_search_of_it_is_void(
    x_in_six, healer, faces, order
):
    faces(6, 6, 6)
    rolls = [x_in_six.roll(healer, "search", subject="Hall", elsewhere=True) for _ in range(3)]
    for place in order:
        assert x_in_six.marks(healer) == [("locked", "Hall")]
        strike(x_in_six, rolls[place])
    assert x_in_six.marks(healer) == []


def test_voiding_an_attack_returns_the_flesh_and_the_surprise(x_in_six, thief, guard, ambush):
    strike(x_in_six, ambush[1])
    assert (x_in_six.flesh(guard), x_in_six.marks(thief)) == (20, [("surprised", "Guard")])


def test_an_overwhelming_attack_returns_only_the_flesh_it_took(x_in_six, thief, patient):
    roll = x_in_six.roll(thief, "sneak-attack", target=patient.pk, formula="30")
    assert declare(x_in_six.gm, roll.pk, "success").effects == [
        "Osric loses 90 Flesh, and is down."
    ]
    strike(x_in_six, roll)
    assert x_in_six.flesh(patient) == 5


@pytest.mark.parametrize("order", [1, -1])
def test_voiding_sneak_and_attack_in_either_order_leaves_no_surprise(
    x_in_six, thief, guard, ambush, order
):
    for roll in ambush[::order]:
        strike(x_in_six, roll)
    assert (x_in_six.flesh(guard), thief.marks.count()) == (20, 0)


def test_a_surprise_is_not_returned_once_its_encounter_is_over(x_in_six, thief, guard, ambush):
    new_encounter(x_in_six.gm)
    strike(x_in_six, ambush[1])
    assert (x_in_six.flesh(guard), x_in_six.marks(thief)) == (20, [])


@pytest.mark.parametrize("order", [1, -1])
def test_a_surprise_won_twice_lasts_until_both_are_void(x_in_six, thief, guard, faces, order):
    faces(1, 6, 1, 6)
    rolls = [x_in_six.roll(thief, "stealth", mode="sneak", target=guard.pk) for _ in range(2)]
    one, other = rolls[::order]
    strike(x_in_six, one)
    assert x_in_six.marks(thief) == [("surprised", "Guard")]
    strike(x_in_six, other)
    assert x_in_six.marks(thief) == []


def test_voiding_returns_the_points_of_both_sides(trained, scout, ranger, faces):
    faces(10, 10, 1, 1)
    actor = trained.roll(scout, "open", opposed=True, target=ranger.pk)
    spend_point(trained.player, actor.pk)
    spend_point(trained.teammate, actor.opponent_id)
    strike(trained, actor.opponent)
    assert fresh(actor).is_void
    assert (trained.points(scout), trained.points(ranger)) == (3, 3)


def test_a_point_that_a_rest_has_returned_is_not_returned_again(trained, scout, faces):
    faces(1, 1, 1, 1)
    before = spend_point(trained.player, trained.roll(scout, "track").pk)
    rest(trained.gm)
    after = spend_point(trained.player, trained.roll(scout, "track").pk)
    strike(trained, before)
    assert trained.points(scout) == 2
    strike(trained, after)
    assert trained.points(scout) == 3


def test_voiding_a_second_roll_of_attributes_brings_back_the_first(x_in_six, faces):
    draft = x_in_six.character(x_in_six.player, "Mira", draft=True)
    faces(*[2] * 18, *[6] * 18)
    roll_attributes(x_in_six.player, draft.pk)
    strike(x_in_six, roll_attributes(x_in_six.player, draft.pk))
    assert fresh(draft).strength == 6


def test_voiding_a_first_roll_of_attributes_leaves_the_second_and_never_comes_back(x_in_six, faces):
    draft = x_in_six.character(x_in_six.player, "Mira", draft=True)
    faces(*[2] * 18, *[2] * 3, *[6] * 15)
    first, second = [roll_attributes(x_in_six.player, draft.pk) for _ in range(2)]
    strike(x_in_six, first)
    assert (fresh(draft).strength, fresh(draft).wisdom) == (6, 18)
    strike(x_in_six, second)
    assert (fresh(draft).strength, fresh(draft).wisdom) == (10, 10)


def test_voiding_a_roll_of_attributes_leaves_a_score_typed_since(x_in_six, faces):
    draft = x_in_six.character(x_in_six.player, "Mira", draft=True)
    faces(*[2] * 18)
    roll = roll_attributes(x_in_six.player, draft.pk)
    set_field(x_in_six.player, draft.pk, "strength", 15)
    strike(x_in_six, roll)
    assert (fresh(draft).strength, fresh(draft).wisdom) == (15, 10)


def test_undoing_damage_and_voiding_its_first_aid_leaves_a_sheet_unhurt(x_in_six, healer, faces):
    osric = x_in_six.character(x_in_six.teammate, "Osric")
    damage(x_in_six.gm, osric.pk, 7)
    wound = x_in_six.last_change()
    faces(2)
    roll = x_in_six.roll(healer, "first-aid", target=osric.pk)
    undo(x_in_six.gm, wound.number, "Missed")
    strike(x_in_six, roll)
    assert x_in_six.pools(osric) == (4, 4)


def test_a_later_attack_takes_what_a_void_one_had_taken_first(x_in_six, healer):
    osric = x_in_six.character(x_in_six.teammate, "Osric")
    attacks = [x_in_six.roll(healer, "sneak-attack", target=osric.pk, formula=n) for n in "39"]
    for attack in attacks:
        declare(x_in_six.gm, attack.pk, "success")
    effect = attacks[0].entries.get(event="sheet.affected")
    strike(x_in_six, attacks[0])
    assert x_in_six.flesh(osric) == 0
    assert f"/{effect.number}/undo/" not in get(x_in_six.gm).text
    with refused("already been undone"):
        undo(x_in_six.gm, effect.number, "Free Flesh")
    strike(x_in_six, attacks[1])
    assert x_in_six.flesh(osric) == 4


def test_a_point_is_returned_once_the_rest_that_had_returned_it_is_undone(trained, scout, faces):
    faces(1, 1)
    roll = spend_point(trained.player, trained.roll(scout, "track").pk)
    rest(trained.gm)
    undo(trained.gm, trained.last_entry().number, "No time")
    assert trained.points(scout) == 2
    strike(trained, roll)
    assert trained.points(scout) == 3


def listed(table):
    return list(table.campaign.languages.values_list("name", "met"))


@pytest.mark.parametrize(
    ("by_the_gm", "after"), [(None, []), (False, [("Elvish", False)]), (True, [("Elvish", True)])]
)
def test_a_language_is_met_only_while_a_roll_for_it_stands(
    x_in_six, healer, patient, faces, by_the_gm, after
):
    if by_the_gm is not None:
        set_language(x_in_six.gm, "language", "Elvish", "common", met=by_the_gm)
    faces(1, 6)
    first, second = (x_in_six.roll(c, "language", subject="Elvish") for c in (healer, patient))
    strike(x_in_six, first)
    assert listed(x_in_six) == [("Elvish", True)]
    strike(x_in_six, second)
    assert listed(x_in_six) == after


def test_a_secret_roll_keeps_a_language_listed_but_not_met(x_in_six, healer, patient, faces):
    faces(1, 6)
    x_in_six.roll(healer, "language", subject="Elvish", visibility="gm")
    strike(x_in_six, x_in_six.roll(patient, "language", subject="Elvish"))
    assert listed(x_in_six) == [("Elvish", False)]


def test_a_treatment_that_an_injury_cut_short_is_back_once_that_is_undone(
    x_in_six, healer, patient, faces
):
    faces(1)
    roll = x_in_six.roll(healer, "first-aid", target=patient.pk, visibility="gm")
    damage(x_in_six.gm, patient.pk, 5)
    injury = x_in_six.last_change()
    reveal(x_in_six.gm, roll.pk)
    assert x_in_six.marks(patient) == []
    undo(x_in_six.gm, injury.number, "Missed")
    assert [(mark.kind, mark.held) for mark in patient.marks.all()] == [("treated", False)]


def test_voiding_a_roll_that_was_kept_from_a_player_tells_them_nothing(x_in_six, patient, faces):
    faces(1)
    roll = x_in_six.roll(x_in_six.npc("Lurker"), "first-aid", target=patient.pk)
    add_native_tongue(x_in_six.teammate, patient.pk, "language", "Orcish")
    before = lines(x_in_six.teammate)
    strike(x_in_six, roll)
    assert lines(x_in_six.teammate) == before
