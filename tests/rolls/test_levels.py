import pytest

from characters.actions.creation import finish
from characters.actions.health import damage
from characters.actions.items import count_item
from characters.actions.sheet import set_field
from characters.files.arrival import import_character
from rolls.actions.corrections import slips, undo, void
from rolls.actions.creation import choose_the_rest, random_character
from rolls.actions.levels import change_level, roll_health
from rolls.actions.table import allow_real_dice
from tests.rolls.history.reading import get, lines, words
from tests.table import Table, client_for, fresh, refused


def of_class(table, key, **details):
    return table.choose(table.character(table.player, "Brand", **details), "class", key)


@pytest.fixture
def fighter(x_in_six):
    """With +1 for Constitution, and 4 Grit and 4 Flesh that were not rolled."""
    return of_class(x_in_six, "fighter", constitution=13)


@pytest.fixture
def draft(x_in_six):
    return of_class(x_in_six, "fighter", constitution=13, level=3, draft=True)


def health(table, character):
    return [f"{pool.value}/{pool.maximum}" for pool in table.sheet(character).pools]


def level_up(table, character, **details):
    level = fresh(character).level
    change_level(table.player, character.pk, level + 1, level, **details)
    return table.campaign.rolls.order_by("number").last()


def question(seat, character, level):
    return words(get(seat, "change-level", character.pk, level=level).text)


def test_the_sheet_says_how_far_off_the_next_level_is_and_when_it_is_reached(x_in_six, fighter):
    xp = x_in_six.sheet(fighter).counters["xp"]
    count_item(x_in_six.player, fighter.pk, xp.pk, 1999)
    page = words(get(x_in_six.player, "sheet", fighter.pk).text)
    assert "Level 2 needs 2,000 XP: 1 to go." in page
    assert "Enough XP" not in page
    count_item(x_in_six.player, fighter.pk, xp.pk, 1)
    assert "Enough XP for level 2." in words(get(x_in_six.player, "sheet", fighter.pk).text)


def test_levelling_first_shows_what_changes(x_in_six, fighter):
    set_field(x_in_six.gm, fighter.pk, "level", 3)
    asked = question(x_in_six.player, fighter, 4)
    for said in ("Attack 4 → 5", "Poison save 12 → 10", "d8 + CON), added to Grit", "8,000 to go"):
        assert said in asked
    assert "Move" not in asked
    assert fresh(fighter).level == 3


def test_trained_d20_shows_bonuses_points_and_choices_and_rolls_nothing(trained, scout, faces):
    set_field(trained.gm, scout.pk, "level", 4)
    asked = question(trained.player, scout, 5)
    for said in ("Trained bonus +8 → +9", "Skill Points 3 → 4", "a category for level 5"):
        assert said in asked
    assert (level_up(trained, scout), health(trained, scout)) == (None, ["10/10"])
    assert fresh(scout).level == 5


def test_the_hit_die_is_rolled_in_the_open_and_adds_to_the_first_pool(x_in_six, fighter, faces):
    damage(x_in_six.gm, fighter.pk, 5)
    faces(5)
    level_up(x_in_six, fighter)
    assert health(x_in_six, fighter) == ["6/10", "3/4"]
    [card] = [line for line in lines(x_in_six.teammate) if "Hit die for level 2" in line]
    assert "Maximum Grit rises by 6." in card
    assert get(x_in_six.gm, "verify").context["report"].faults == []


def test_a_flat_hit_die_needs_no_dice(x_in_six, fighter, faces):
    set_field(x_in_six.gm, fighter.pk, "level", 9)
    assert level_up(x_in_six, fighter).faces == []
    assert health(x_in_six, fighter) == ["7/7", "4/4"]
    for page in ("history", "statistics"):
        assert get(x_in_six.player, page).status_code == 200


def test_real_dice_are_taken_where_allowed_and_bad_faces_cost_no_level(x_in_six, fighter):
    with refused("not allowed real dice"):
        level_up(x_in_six, fighter, faces=[7])
    allow_real_dice(x_in_six.gm, allowed=True)
    for typed, reason in (([9], "cannot show 9"), ([1, 2], "Type 1 face, in order: d8")):
        with refused(reason):
            level_up(x_in_six, fighter, faces=typed)
    assert level_up(x_in_six, fighter, faces=[7]).entered
    assert health(x_in_six, fighter) == ["12/12", "4/4"]


def test_two_devices_level_once(x_in_six, fighter, faces):
    faces(5)
    url, answer = x_in_six.url("change-level", fighter.pk), {"level": 2, "was": 1}
    posts = [client_for(seat).post(url, answer) for seat in (x_in_six.player, x_in_six.gm)]
    assert [post.status_code for post in posts] == [200, 422]
    assert (fresh(fighter).level, health(x_in_six, fighter)) == (2, ["10/10", "4/4"])
    with refused("is level 2 now"):
        change_level(x_in_six.gm, fighter.pk, 3, 1)


def test_a_player_goes_up_one_level_at_a_time_and_never_past_the_top(x_in_six, fighter):
    set_field(x_in_six.gm, fighter.pk, "level", 20)
    for level, reason in ((21, "from 1 to 20"), (19, "Only the GM")):
        with refused(reason):
            change_level(x_in_six.player, fighter.pk, level, 20)
    set_field(x_in_six.gm, fighter.pk, "level", 1)
    with refused("Only the GM"):
        change_level(x_in_six.player, fighter.pk, 3, 1)


def test_a_void_takes_the_health_back_and_only_the_gm_rolls_again(x_in_six, fighter, faces):
    faces(5, 2)
    void(x_in_six.gm, level_up(x_in_six, fighter).pk, "Cocked")
    assert (fresh(fighter).level, health(x_in_six, fighter)) == (2, ["4/4", "4/4"])
    with refused("Ask the GM"):
        roll_health(x_in_six.player, fighter.pk)
    roll_health(x_in_six.gm, fighter.pk)
    assert health(x_in_six, fighter) == ["7/7", "4/4"]
    with refused("already rolled"):
        roll_health(x_in_six.gm, fighter.pk)


def test_undoing_a_level_leaves_no_health_even_if_its_roll_is_then_void(x_in_six, fighter, faces):
    faces(5)
    roll = level_up(x_in_six, fighter)
    undo(x_in_six.gm, x_in_six.campaign.entries.get(event="sheet.levelled-up").number, "Too soon")
    assert (fresh(fighter).level, health(x_in_six, fighter)) == (1, ["4/4", "4/4"])
    void(x_in_six.gm, roll.pk, "Too soon")
    assert health(x_in_six, fighter) == ["4/4", "4/4"]


def test_a_level_taken_back_takes_its_health_and_an_undo_returns_it(x_in_six, fighter, faces):
    faces(5, 2)
    change_level(x_in_six.gm, fighter.pk, 3, 1)
    damage(x_in_six.gm, fighter.pk, 2)
    assert "Maximum Grit 13 → 10" in question(x_in_six.gm, fighter, 2)
    change_level(x_in_six.gm, fighter.pk, 2, 3)
    assert health(x_in_six, fighter) == ["8/10", "4/4"]
    undo(x_in_six.gm, x_in_six.last_change().number, "A slip")
    assert health(x_in_six, fighter) == ["11/13", "4/4"]


def test_a_file_remembers_what_each_level_gave(x_in_six, fighter, faces):
    faces(5)
    level_up(x_in_six, fighter)
    file = get(x_in_six.player, "export-character", fighter.pk).json()
    copy = import_character(x_in_six.player, file)
    assert health(x_in_six, copy) == ["10/10", "4/4"]
    change_level(x_in_six.gm, copy.pk, 1, 2)
    assert health(x_in_six, copy) == ["4/4", "4/4"]


def test_a_player_cannot_undo_a_level_whose_die_anyone_has_rolled(x_in_six, fighter, faces):
    def can_undo_a_level():
        return "sheet.levelled-up" in [e.event for e in slips(x_in_six.player, fresh(fighter))]

    faces(1, 1)
    level_up(x_in_six, fighter)
    assert not can_undo_a_level()
    set_field(x_in_six.player, fighter.pk, "level", 3)
    assert can_undo_a_level()
    roll_health(x_in_six.gm, fighter.pk)
    assert not can_undo_a_level()


def test_a_lower_level_names_the_feats_that_it_costs_and_asks_first(trained, scout):
    set_field(trained.gm, scout.pk, "level", 3)
    for name in ("Lucky", "Quick", "Tough"):
        trained.choose(scout, "feat", name=name)
    with refused("would lose choices"):
        set_field(trained.gm, scout.pk, "level", 1)
    asked = question(trained.gm, scout, 1)
    assert "Level 2 feat Quick → removed Level 3 feat Tough → removed" in asked
    assert "Lucky" not in asked
    assert "Only the GM" in question(trained.player, scout, 1)


def test_a_hidden_npcs_hit_die_tells_players_nothing(x_in_six, faces):
    ogre = x_in_six.choose(x_in_six.npc("Ogre"), "class", "fighter")
    before = lines(x_in_six.player)
    faces(8)
    change_level(x_in_six.gm, ogre.pk, 2, 1)
    assert (health(x_in_six, ogre), lines(x_in_six.player)) == (["12/12", "4/4"], before)


def test_a_draft_rolls_every_level_from_nothing_and_may_roll_again(x_in_six, draft, faces):
    faces(2, 3, 4)
    roll_health(x_in_six.player, draft.pk)
    assert health(x_in_six, draft) == ["9/9", "9/9"]  # A Fighter's first die counts as 8.
    faces(2, 1, 1)
    roll_health(x_in_six.player, draft.pk)
    assert health(x_in_six, draft) == ["4/4", "9/9"]


def test_a_drafts_health_follows_its_level_down_and_back(x_in_six, draft, faces):
    faces(2, 3, 4)
    roll_health(x_in_six.player, draft.pk)
    for level, grit in ((1, "0/0"), (4, "9/9")):
        set_field(x_in_six.player, draft.pk, "level", level)
        assert health(x_in_six, draft) == [grit, "9/9"]
    assert "Roll it again" in get(x_in_six.player, "sheet", draft.pk).text
    set_field(x_in_six.player, draft.pk, "level", 2)
    finish(x_in_six.player, draft.pk)
    set_field(x_in_six.gm, draft.pk, "level", 3)
    assert health(x_in_six, draft) == ["4/4", "9/9"]


def test_a_roll_from_creation_can_be_voided_later(x_in_six, draft, faces):
    faces(2, 3, 4)
    roll_health(x_in_six.player, draft.pk)
    finish(x_in_six.player, draft.pk)
    void(x_in_six.gm, x_in_six.campaign.rolls.earliest("number").pk, "Cocked")
    assert health(x_in_six, draft) == ["9/9", "4/4"]


def test_one_pool_takes_every_die(db, faces):
    table = Table.of("classic")
    dwarf = of_class(table, "dwarf", level=2, draft=True)
    faces(7, 3, 10)
    roll_health(table.player, dwarf.pk)
    assert health(table, dwarf) == ["10/10"]
    level_up(table, finish(table.player, dwarf.pk))
    assert health(table, dwarf) == ["20/20"]


def test_chance_rolls_health_unless_it_was_typed_or_rolled(x_in_six, draft, faces, monkeypatch):
    monkeypatch.setattr("rolls.dice.pick_one", lambda options: options[0])
    faces(2, 3, 4)
    for _ in range(2):
        assert health(x_in_six, choose_the_rest(x_in_six.player, draft.pk)) == ["9/9", "9/9"]
    typed = of_class(x_in_six, "fighter", constitution=13, max_flesh=7, draft=True)
    assert health(x_in_six, choose_the_rest(x_in_six.player, typed.pk)) == ["4/4", "7/7"]
    x_in_six.campaign.ruleset.classes.exclude(key="cleric").update(retired=True)
    faces(*[3] * 18, 5)
    assert health(x_in_six, random_character(fresh(x_in_six.player))) == ["0/0", "5/5"]


def test_with_no_hit_die_there_is_no_health_to_roll(trained):
    isa = trained.character(trained.player, "Isa", draft=True)
    assert "Roll health" not in get(trained.player, "sheet", isa.pk).text
    with refused("no class with a hit die"):
        roll_health(trained.player, isa.pk)


def test_a_hit_die_leaves_the_pool_that_it_went_into(x_in_six, fighter, faces):
    faces(5, 2)
    level_up(x_in_six, fighter)
    ruleset = x_in_six.campaign.ruleset
    ruleset.pools.filter(key="grit").update(retired=True)
    ruleset.refresh_from_db()
    level_up(x_in_six, fighter)
    assert health(x_in_six, fighter) == ["7/7"]
    change_level(x_in_six.gm, fighter.pk, 1, 3)
    assert health(x_in_six, fighter) == ["4/4"]
