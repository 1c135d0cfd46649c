from characters.actions.health import damage
from characters.actions.items import add_item, count_item, remove_item
from characters.actions.sheet import set_field
from rolls.actions.rulings import undo
from rolls.actions.table import new_encounter, rest
from tests.table import fresh, refused


def take_back(table, entry=None):
    return undo(table.gm, (entry or table.last_change()).number, "A slip")


def test_an_undo_is_a_new_entry_with_a_reason_and_happens_once(x_in_six, healer):
    set_field(x_in_six.player, healer.pk, "strength", 18)
    entry = x_in_six.last_change()
    with refused("Say why"):
        undo(x_in_six.gm, entry.number, "")
    take_back(x_in_six)
    correction = x_in_six.last_change()
    assert (fresh(healer).strength, fresh(entry).text) == (10, entry.text)
    assert (correction.undoes, correction.record["data"]["reason"]) == (entry.number, "A slip")
    with refused("already been undone"):
        take_back(x_in_six, entry)
    with refused("cannot be undone"):
        take_back(x_in_six, correction)


def test_a_field_changed_again_since_is_not_overwritten(x_in_six, healer):
    set_field(x_in_six.player, healer.pk, "name", "Myra")
    first = x_in_six.last_change()
    set_field(x_in_six.player, healer.pk, "name", "Moira")
    with refused("changed again since"):
        take_back(x_in_six, first)


def test_damage_is_undone_by_its_difference(x_in_six, patient):
    damage(x_in_six.gm, patient.pk, 6)
    first = x_in_six.last_change()
    damage(x_in_six.gm, patient.pk, 1)
    take_back(x_in_six, first)
    assert x_in_six.pools(patient) == (4, 4)


def test_grit_that_a_rest_has_returned_is_not_returned_again(x_in_six, patient):
    damage(x_in_six.gm, patient.pk, 6)
    first = x_in_six.last_change()
    rest(x_in_six.gm)
    damage(x_in_six.gm, patient.pk, 1)
    take_back(x_in_six, first)
    assert x_in_six.pools(patient) == (3, 5)


def test_undoing_an_injury_restores_a_treatment_only_within_its_encounter(
    x_in_six, healer, patient, faces
):
    faces(1)
    x_in_six.roll(healer, "first-aid", target=patient.pk)
    damage(x_in_six.gm, patient.pk, 5)
    take_back(x_in_six)
    assert x_in_six.marks(patient) == [("treated", "Osric")]
    damage(x_in_six.gm, patient.pk, 5)
    new_encounter(x_in_six.gm)
    take_back(x_in_six)
    assert (x_in_six.flesh(patient), x_in_six.marks(patient)) == (6, [])


def test_lines_are_removed_restored_and_recounted(x_in_six, healer):
    add_item(x_in_six.player, healer.pk, "gear", {"name": "Torch", "value": 5})
    added, torch = x_in_six.last_change(), healer.items.get()
    count_item(x_in_six.player, healer.pk, torch.pk, -2)
    counted = x_in_six.last_change()
    remove_item(x_in_six.player, healer.pk, torch.pk)
    take_back(x_in_six)
    assert fresh(torch).value == 3
    take_back(x_in_six, counted)
    assert fresh(torch).value == 5
    take_back(x_in_six, added)
    assert not healer.items.exists()


def test_an_undo_cannot_leave_less_than_no_gear(x_in_six, healer):
    add_item(x_in_six.player, healer.pk, "gear", {"name": "Torch"})
    torch = healer.items.get()
    count_item(x_in_six.player, healer.pk, torch.pk, 5)
    bought = x_in_six.last_change()
    count_item(x_in_six.player, healer.pk, torch.pk, -6)
    with refused("from 0"):
        take_back(x_in_six, bought)


def test_undoing_a_level_takes_what_was_chosen_for_it(trained, scout):
    set_field(trained.player, scout.pk, "level", 5)
    levelled = trained.last_change()
    trained.choose(scout, "category", "arms")
    take_back(trained, levelled)
    build = trained.sheet(scout).build
    assert (build.level, build.max_points, build.chosen("category")) == (1, 3, [])


def test_undoing_a_level_taken_back_restores_its_choices(x_in_six, thief):
    set_field(x_in_six.player, thief.pk, "level", 2)
    x_in_six.choose(thief, "rank", "swim", rank=3)
    set_field(x_in_six.gm, thief.pk, "level", 1)
    take_back(x_in_six)
    build = x_in_six.sheet(thief).build
    assert (build.level, build.rank("swim")) == (2, 3)


def test_a_category_does_not_come_back_without_its_level(trained, scout):
    set_field(trained.player, scout.pk, "level", 5)
    trained.choose(scout, "category", "arms")
    token = trained.sheet(scout).build.chosen("category")[0].token
    trained.choose(scout, "drop", token, by=trained.gm)
    dropped = trained.last_change()
    set_field(trained.gm, scout.pk, "level", 4)
    with refused("changed again since"):
        take_back(trained, dropped)


def test_a_rank_does_not_come_back_without_its_point(x_in_six, thief):
    set_field(x_in_six.player, thief.pk, "level", 2)
    for rank in (3, 1):
        x_in_six.choose(thief, "rank", "swim", rank=rank)
    lowered = x_in_six.last_change()
    set_field(x_in_six.gm, thief.pk, "level", 1)
    with refused("changed again since"):
        take_back(x_in_six, lowered)
