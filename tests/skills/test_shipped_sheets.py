"""The shipped class tables, rolls and items, against figures written out from the rules."""

import pytest

from skills.catalogues import catalogue_of
from skills.models import Ruleset
from skills.rules.catalogue import ATTRIBUTES
from skills.rules.notation import parse
from skills.rules.vocabulary import attribute_names

SAVES = ("paralysis", "poison", "breath", "device", "magic")
# XP for level 2; the first hit die and later ones; the least at level 1; each level past 9.
CLASSES = {
    "cleric": (1750, 6, 6, 4, 2),
    "fighter": (2000, 8, 8, 8, 3),
    "magic-user": (2250, 6, 4, 3, 1),
    "specialist": (1500, 6, 6, 4, 2),
    "dwarf": (2200, 10, 10, 6, 3),
    "elf": (3000, 6, 6, 4, 2),
    "halfling": (2000, 6, 6, 4, 2),
}
# Each run is the level that it starts at, and then the five saves.
SAVES_FROM = {
    "cleric": "1 14 11 16 12 15 · 5 12 9 14 10 12 · 9 10 7 12 8 9 · 13 8 3 8 4 6 · 17 6 2 6 4 5",
    "fighter": "1 14 12 15 13 16 · 4 12 10 13 11 14 · 7 10 8 9 9 12 · 10 8 6 7 7 10 · 13 6 4 5 5 8",
    "magic-user": "1 13 13 16 13 14 · 6 11 11 14 11 12 · 11 9 9 12 9 8 · 16 6 7 8 5 6"
    " · 19 5 6 7 4 4",
    "specialist": "1 14 16 15 14 14 · 5 11 12 14 13 12 · 9 9 10 12 11 10 · 13 7 8 10 9 8"
    " · 17 5 6 8 7 6",
    "dwarf": "1 10 8 13 9 12 · 4 8 6 10 7 10 · 7 6 4 7 5 8 · 10 4 2 4 3 6 · 12 2 2 2 2 4",
    "elf": "1 13 12 15 13 15 · 4 11 10 13 11 13 · 7 9 8 9 9 11 · 10 7 6 7 7 9 · 13 5 4 5 5 7"
    " · 17 3 3 3 3 5",
    "halfling": "1 10 8 13 9 12 · 2 8 6 10 7 10 · 4 6 4 7 5 8 · 6 4 2 4 3 6 · 8 2 2 2 2 4",
}
LEVELS = range(1, 21)
# Every modifier differs, so that a formula with the wrong attribute gives the wrong total.
SCORES = dict(zip(ATTRIBUTES, ((13, 1), (16, 2), (9, 0), (6, -1), (18, 3), (4, -2)), strict=True))
NAMES = {n: v for key, pair in SCORES.items() for n, v in attribute_names(key, *pair).items()}

each_class = pytest.mark.parametrize(
    ("ruleset", "key"),
    [*(("x-in-6", key) for key in [*CLASSES][:4]), *(("classic", key) for key in CLASSES)],
)
both = pytest.mark.parametrize("ruleset", ["x-in-6", "classic"])
pytestmark = pytest.mark.django_db


def shipped(key):
    return catalogue_of(Ruleset.objects.get(key=key))


def rolled(roll, face, **stats):
    """The dice, and then the total, the target and the verdict on that face."""
    formula = parse(roll.formula, NAMES | stats)
    return (formula.sides, *formula.scores([face])[0])


@each_class
def test_saves_at_every_level(ruleset, key):
    runs = [[int(n) for n in run.split()] for run in SAVES_FROM[key].split("·")]
    for level in LEVELS:
        stats = dict(shipped(ruleset).classes[key].at(level).stats)
        _, *expected = max(run for run in runs if run[0] <= level)
        assert [stats[f"{save}_save"] for save in SAVES] == expected


@each_class
def test_xp_doubles_up_to_level_9_and_then_grows_by_the_total_for_level_8(ruleset, key):
    needs = {level: shipped(ruleset).classes[key].at(level).needs for level in LEVELS}
    assert needs[2] == CLASSES[key][0]
    assert all(needs[level] == 2 * needs[level - 1] for level in range(3, 10))
    assert all(needs[level] == needs[level - 1] + needs[8] for level in range(10, 21))


def test_a_fighter_needs_128_256_and_384_thousand():
    fighter = shipped("x-in-6").classes["fighter"]
    assert [fighter.at(level).needs for level in (8, 9, 10)] == [128_000, 256_000, 384_000]


@each_class
@pytest.mark.parametrize("con", [-3, 2])
def test_hit_dice_at_every_level(ruleset, key, con):
    _, first, later, least, flat = CLASSES[key]

    def gains(level):
        die = parse(shipped(ruleset).classes[key].at(level).hit_die, {"CON": con}, allow_flat=True)
        throws = [[face] for face in range(1, die.sides[0] + 1)] if die.sides else [[]]
        return [die.evaluate(faces).total for faces in throws]

    assert gains(1) == [max(least, face) + con for face in range(1, first + 1)]
    for level in range(2, 10):
        assert gains(level) == [max(1, face + con) for face in range(1, later + 1)]
    for level in range(10, 21):
        assert gains(level) == [max(1, flat + con) if key == "dwarf" else flat]


@both
def test_a_save_adds_wisdom_or_for_magic_intelligence(ruleset):
    rolls = shipped(ruleset).rolls
    for save in SAVES[:4]:
        assert rolled(rolls[save], 9, **{f"{save}_save": 12}) == ((20,), 12, 12, True)
    assert rolled(rolls["magic"], 12, magic_save=12) == ((20,), 11, 12, False)


@both
def test_melee_adds_strength_and_ranged_dexterity(ruleset):
    rolls = shipped(ruleset).rolls
    assert rolled(rolls["melee"], 10, attack=4) == ((20,), 15, None, None)
    assert rolled(rolls["ranged"], 10, attack=4) == ((20,), 16, None, None)


@both
def test_naturals_decide_only_saves_and_attacks(ruleset):
    rolls = shipped(ruleset).rolls
    assert {key for key, roll in rolls.items() if roll.naturals} == {*SAVES, "melee", "ranged"}


@both
def test_initiative_is_a_d6_and_an_attribute_is_rolled_at_or_under_its_score(ruleset):
    rolls = shipped(ruleset).rolls
    assert rolled(rolls["initiative"], 4) == ((6,), 4, None, None)
    for key, (score, _) in SCORES.items():
        assert rolled(rolls[f"{key}_check"], score) == ((20,), score, score, True)
        assert not rolled(rolls[f"{key}_check"], score + 1)[-1]


@both
def test_weapons_have_their_dice_and_add_nothing_to_damage(ruleset):
    weapons = {item.name: item for item in shipped(ruleset).items.values() if item.hit}
    dice = {
        "d4": ("Dagger", "Club", "Staff", "Sling"),
        "d6": (
            "Short sword",
            "Hand axe",
            "Spear",
            "Bow",
            "Short bow",
            "Long bow",
            "Light crossbow",
        ),
        "d8": ("Sword", "Mace", "Battle axe", "Rapier", "Polearm", "Heavy crossbow"),
        "d10": ("Great sword", "Great axe", "Maul"),
    }
    assert {name: (item.formula, item.does) for name, item in weapons.items()} == {
        name: (die, "damage") for die, names in dice.items() for name in names
    }
    gear = {item.name for item in shipped(ruleset).items.values()}
    for name, item in weapons.items():
        if name == "Sling" or name.lower().endswith("bow"):
            assert (item.hit, item.against) == ("ranged", "ranged_ac")
            assert item.ammunition in gear
        else:
            assert (item.hit, item.against, item.ammunition) == ("melee", "ac", "")


@both
def test_xp_counts_towards_levels_and_silver_does_not(ruleset):
    counters = shipped(ruleset).counters.values()
    assert [(c.name, c.start, c.advances) for c in counters] == [
        ("XP", 0, True),
        ("Silver", 0, False),
    ]


def test_trained_d20_invents_no_combat_rules():
    catalogue = shipped("trained")
    assert [(stat.name, stat.formula) for stat in catalogue.stats.values()] == [("Defence", "")]
    assert [counter.name for counter in catalogue.counters.values()] == ["XP", "Coins"]
    assert {key: rolled(roll, 10) for key, roll in catalogue.rolls.items()} == {
        "initiative": ((20,), 12, None, None),
        **{f"{key}_check": ((20,), 10 + by, None, None) for key, (_, by) in SCORES.items()},
    }
    items = catalogue.items.values()
    assert {item.hit for item in items} == {"", "d20"}
    assert not any(item.formula or item.adds or item.worn_adds for item in items)


def test_classic_has_ten_plain_skills_seven_classes_and_one_pool():
    catalogue = shipped("classic")
    skills = catalogue.skills.values()
    assert {skill.name: skill.attributes for skill in skills} == {
        **dict.fromkeys(("Architecture", "Bushcraft", "Climb", "Search", "Sleight of Hand"), ()),
        **dict.fromkeys(("Sneak Attack", "Stealth", "Tinker"), ()),
        "Languages": ("intelligence",),
        "Open Doors": ("strength",),
    }
    assert not any(s.retry_limit or s.opposed_by or s.is_always_opposed for s in skills)
    assert catalogue.skills["sneak-attack"].multiplies_damage
    assert set(catalogue.classes) == set(CLASSES)
    assert [pool.name for pool in catalogue.pools.values()] == ["Hit points"]
    assert catalogue.modifiers == shipped("x-in-6").modifiers
