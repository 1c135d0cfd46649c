import pytest

from characters.actions.sheet import set_field
from rolls.actions.levels import change_level
from tests.table import refused

PASSIVE = {
    "Strength Training 1",
    "Strength Training 2",
    "Melee Smash",
    "Melee Slash",
    "Physical Training 1",
    "Physical Training 2",
    "Running",
    "Awake",
    "Poison Resistance",
    "Resist Elements",
}


@pytest.fixture
def isa(trained):
    """A Fox and a Peasant, so she holds Vigilance, Wilds and Labour."""
    return trained.character(trained.player, "Isa")


def rows(table, character):
    return {row.skill.key: row for row in table.sheet(character).rows}


def test_the_first_categories_come_from_ancient_sign_and_social_class(trained, isa):
    held = trained.sheet(isa).build.held()
    assert set(held) == {"vigilance", "wilds", "labour"}
    assert held["vigilance"] == held["wilds"] != held["labour"]


def test_a_skill_in_a_held_category_is_trained_and_any_other_is_untrained(trained, isa):
    set_field(trained.player, isa.pk, "level", 7)
    set_field(trained.player, isa.pk, "strength", 14)
    listed = rows(trained, isa)
    assert (listed["open"].status, listed["open"].number) == ("trained", 11 + 2)
    assert (listed["climb"].status, listed["climb"].number) == ("untrained", 3 + 2)


def test_a_modifier_is_half_the_score_less_ten_for_scores_one_to_thirty(trained, isa):
    modifiers = dict(trained.sheet(isa).catalogue.modifiers)
    assert modifiers == {score: (score - 10) // 2 for score in range(1, 31)}


def test_the_suggested_difficulties(trained, isa):
    assert trained.sheet(isa).catalogue.difficulties == (10, 15, 20, 25, 30)


def test_anyone_may_try_open_but_not_a_trained_only_skill(trained, isa, faces):
    trained.choose(isa, "social_class", "noble")
    faces(10)
    assert trained.roll(isa, "open").result.total == 10
    with refused("cannot be tried untrained"):
        trained.roll(isa, "alchemy")


def test_the_ten_passive_skills_are_in_effect_or_give_nothing_and_are_never_rolled(trained, isa):
    passive = [row for row in rows(trained, isa).values() if row.skill.passive]
    assert {row.skill.name for row in passive} == PASSIVE
    in_effect = {row.skill.name for row in passive if row.figure == "in effect"}
    assert in_effect == {"Awake", "Strength Training 1", "Physical Training 1"}
    for row in passive:
        with refused("never rolled" if row.skill.name in in_effect else "nothing untrained"):
            trained.roll(isa, row.skill.key)


def test_three_points_to_start_and_a_point_and_a_category_at_five_ten_and_fifteen(trained, isa):
    builds = [trained.sheet(isa).build.at_level(level) for level in range(1, 21)]
    extra = [0] * 4 + [1] * 5 + [2] * 5 + [3] * 6
    assert [build.max_points - 3 for build in builds] == extra
    assert [len(build.levels_without("category")) for build in builds] == extra


def test_the_category_is_any_basic_one_or_an_advanced_one_whose_basic_is_held(trained, isa):
    set_field(trained.player, isa.pk, "level", 10)
    basic = {"arms", "athletics", "commerce", "courtesy", "learning", "shadows"}
    offered = {option.row.key for option in trained.sheet(isa).category_options}
    assert offered == basic | {"might", "survival"}
    with refused("must hold Shadows first"):
        trained.choose(isa, "category", "burglary")
    trained.choose(isa, "category", "shadows")
    trained.choose(isa, "category", "burglary")
    assert rows(trained, isa)["pick-locks"].status == "trained"
    with refused("No category is owed"):
        trained.choose(isa, "category", "arms")


def test_a_change_of_origin_may_not_take_away_an_advanced_categorys_basic(trained, isa):
    set_field(trained.player, isa.pk, "level", 5)
    trained.choose(isa, "category", "might")
    with refused("would break the sheet"):
        trained.choose(isa, "social_class", "noble")


def test_one_feat_per_level_from_level_one_and_any_other_is_a_name_and_a_note(trained, isa):
    trained.choose(isa, "feat", name="Cleave", note="Two foes")
    assert trained.sheet(isa).build.summary()["Level 1 feat"] == "Cleave: Two foes"
    assert trained.points(isa) == 3
    with refused("No feat is owed"):
        trained.choose(isa, "feat", name="Dodge")


def test_increased_skill_points_gives_two_and_can_be_taken_again(trained, isa):
    set_field(trained.player, isa.pk, "level", 2)
    trained.choose(isa, "feat", "increased-skill-points")
    trained.choose(isa, "feat", name="increased skill points")
    assert trained.points(isa) == 7


def test_the_gm_grants_a_category_a_skill_or_points_and_they_use_nothing_up(trained, isa):
    set_field(trained.player, isa.pk, "level", 5)
    trained.choose(isa, "grant_category", "burglary", by=trained.gm)
    trained.choose(isa, "grant_skill", "swim", by=trained.gm)
    set_field(trained.gm, isa.pk, "granted_points", 2)
    listed, build = rows(trained, isa), trained.sheet(isa).build
    assert listed["pick-locks"].status == listed["swim"].status == "trained"
    assert (build.max_points, build.levels_without("category"), build.problems()) == (6, [5], [])


def test_a_level_taken_back_takes_its_point_category_and_feat(trained, isa):
    set_field(trained.player, isa.pk, "level", 5)
    trained.choose(isa, "category", "arms")
    for _ in range(5):
        trained.choose(isa, "feat", "increased-skill-points")
    change_level(trained.gm, isa.pk, 4, 5)
    assert (trained.points(isa), rows(trained, isa)["ride"].status) == (3 + 4 * 2, "untrained")


def test_an_npc_has_only_granted_points(trained):
    assert trained.points(trained.npc("Ogre", level=15, granted_points=1)) == 1
