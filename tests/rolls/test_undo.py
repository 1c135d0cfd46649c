from characters.actions.health import damage
from characters.actions.items import add_item, count_item, remove_item
from characters.actions.sheet import set_field
from rolls.actions.corrections import undo
from rolls.actions.levels import change_level
from rolls.actions.table import new_encounter, rest
from rolls.history.verify import verify
from tests.rolls.history.reading import lines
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
    assert (correction.undoes, correction.record.facts["reason"]) == (entry.number, "A slip")
    with refused("already been undone"):
        take_back(x_in_six, entry)
    with refused("cannot be undone"):
        take_back(x_in_six, correction)


def test_a_field_changed_again_since_is_not_overwritten(x_in_six, healer):
    set_field(x_in_six.player, healer.pk, "name", "Myra")
    first = x_in_six.last_change()
    set_field(x_in_six.player, healer.pk, "name", "Moira")
    second = x_in_six.last_change()
    take_back(x_in_six, first)
    assert fresh(healer).name == "Moira"
    take_back(x_in_six, second)
    assert fresh(healer).name == "Mira"


def test_later_damage_falls_where_it_would_have(x_in_six, patient):
    damage(x_in_six.gm, patient.pk, 6)
    first = x_in_six.last_change()
    damage(x_in_six.gm, patient.pk, 1)
    take_back(x_in_six, first)
    assert x_in_six.pools(patient) == (3, 5)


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
    take_back(x_in_six, bought)
    assert fresh(torch).value == 0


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
    change_level(x_in_six.gm, thief.pk, 1, 2)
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
    take_back(trained, dropped)
    assert trained.sheet(scout).build.chosen("category") == []


def test_a_rank_does_not_come_back_without_its_point(x_in_six, thief):
    set_field(x_in_six.player, thief.pk, "level", 2)
    for rank in (3, 1):
        x_in_six.choose(thief, "rank", "swim", rank=rank)
    lowered = x_in_six.last_change()
    set_field(x_in_six.gm, thief.pk, "level", 1)
    take_back(x_in_six, lowered)
    build = x_in_six.sheet(thief).build
    assert (build.rank("swim"), build.problems()) == (1, [])


def test_a_choice_does_not_come_back_once_another_has_its_point(x_in_six, thief):
    x_in_six.choose(thief, "rank", "stealth", rank=2)
    lowered = x_in_six.last_change()
    x_in_six.choose(thief, "rank", "swim", rank=2)
    raised = x_in_six.last_change()
    with refused("Undo the later one first"):
        take_back(x_in_six, lowered)
    take_back(x_in_six, raised)
    take_back(x_in_six, lowered)
    assert x_in_six.sheet(thief).build.rank("stealth") == 3


def test_a_feat_does_not_come_back_once_another_has_its_level(trained, scout):
    trained.choose(scout, "feat", name="Brawler")
    trained.choose(scout, "drop", trained.sheet(scout).build.chosen("feat")[0].token, by=trained.gm)
    dropped = trained.last_change()
    trained.choose(scout, "feat", name="Archer")
    with refused("Undo the later one first"):
        take_back(trained, dropped)


def test_a_choice_made_at_creation_stays(x_in_six, healer):
    chosen = x_in_six.campaign.entries.filter(event="sheet.edited").earliest("number")
    with refused("chosen at creation"):
        take_back(x_in_six, chosen)


def test_an_earlier_edit_of_a_note_is_undone_around_later_ones(x_in_six, healer):
    entries = []
    for text in ("Owes Odo. Fears bats.", "Fears bats.", "Fears bats. Has a map."):
        set_field(x_in_six.player, healer.pk, "notes", text)
        entries.append(x_in_six.last_change())
    take_back(x_in_six, entries[1])
    assert fresh(healer).notes == "Owes Odo. Fears bats. Has a map."
    take_back(x_in_six, entries[2])
    assert fresh(healer).notes == "Owes Odo. Fears bats."


def test_an_edit_to_the_rules_disturbs_nothing_that_the_undone_change_did_not_touch(
    x_in_six, patient
):
    set_field(x_in_six.gm, patient.pk, "wisdom", 15)
    raised = x_in_six.last_change()
    damage(x_in_six.gm, patient.pk, 6)
    rest(x_in_six.gm)
    flesh = x_in_six.campaign.ruleset.pools.get(key="flesh")
    flesh.refills = True
    flesh.save()
    x_in_six.campaign.ruleset.refresh_from_db()
    assert x_in_six.sheet(patient).catalogue.pools["flesh"].refills
    take_back(x_in_six, raised)
    assert (fresh(patient).wisdom, x_in_six.pools(patient)) == (10, (4, 3))


def test_a_rest_is_one_entry_in_which_each_player_reads_only_their_own_sheet(
    x_in_six, healer, patient
):
    for character in (healer, patient):
        damage(x_in_six.gm, character.pk, 3)
    before = x_in_six.last_entry().number
    rest(x_in_six.gm)
    assert x_in_six.last_entry().number == before + 1
    assert "Ada called a Rest Mira: Grit 1 → 4 Osric: Grit 1 → 4" in lines(x_in_six.gm)[0]
    assert "Ada called a Rest Mira: Grit 1 → 4" in lines(x_in_six.player)[0]
    assert "Osric" not in lines(x_in_six.player)[0]
    assert "called a Rest" in lines(x_in_six.player, character=healer.pk)[0]
    assert not lines(x_in_six.player, character=patient.pk)

    take_back(x_in_six, x_in_six.last_entry())
    assert (x_in_six.grit(healer), x_in_six.grit(patient)) == (1, 1)
    undoing, undone = lines(x_in_six.player)[:2]
    assert "Ada undid a Rest Mira: Grit 4 → 1 Reason: A slip" in undoing
    assert "Undone: A slip" in undone


def test_undoing_a_new_encounter_brings_back_its_treatments(x_in_six, healer, patient, faces):
    faces(1)
    x_in_six.roll(healer, "first-aid", target=patient.pk)
    new_encounter(x_in_six.gm)
    take_back(x_in_six, x_in_six.last_entry())
    assert x_in_six.marks(patient) == [("treated", "Osric")]


def test_an_undone_effect_leaves_its_card(x_in_six, healer, patient, faces):
    faces(2)
    roll = x_in_six.roll(healer, "first-aid", target=patient.pk)
    take_back(x_in_six)
    assert (x_in_six.flesh(patient), x_in_six.marks(patient)) == (5, [])
    assert fresh(roll).effects == ["Its effect was undone."]
    assert verify(x_in_six.campaign).faults == []
