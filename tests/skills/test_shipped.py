from itertools import product

from skills.catalogues import catalogue_of
from skills.models import Ruleset
from skills.rules.resolver import SYSTEMS
from skills.shipped import load_shipped_rulesets
from skills.systems import BY_KEY


def test_x_in_6_has_the_twelve_skills_with_their_attributes(x_in_six):
    assert {key: skill.attributes for key, skill in catalogue_of(x_in_six).skills.items()} == {
        "bushcraft": ("wisdom",),
        "climb": ("strength",),
        "first-aid": ("intelligence",),
        "language": ("intelligence",),
        "navigation": ("intelligence",),
        "search": (),
        "sleight-of-hand": ("dexterity",),
        "sneak-attack": (),
        "stealth": ("dexterity", "intelligence"),
        "streetwise": ("intelligence", "charisma"),
        "swim": (),
        "tinker": ("dexterity",),
    }


def test_what_makes_a_skill_special_is_data(x_in_six):
    catalogue = catalogue_of(x_in_six)
    assert {
        key: (skill.effect, skill.retry_limit, skill.subject, skill.minutes)
        for key, skill in catalogue.skills.items()
        if skill.effect or skill.retry_limit
    } == {
        "first-aid": ("heal", "encounter", "Patient", 0),
        "language": ("learn", "level", "Language", 0),
        "search": (None, "level", "Area", 10),
        "sneak-attack": ("sneak_attack", None, "Target", 0),
        "stealth": ("stealth", None, "", 0),
    }
    assert (catalogue.observer_skill, catalogue.no_sure_things) == ("search", False)


def test_x_in_6_modifiers_points_and_language_penalties(x_in_six):
    catalogue = catalogue_of(x_in_six)
    modifiers = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    assert catalogue.modifiers == dict(zip(range(3, 19), modifiers, strict=True))
    assert {
        key: (row.first_points, row.later_points) for key, row in catalogue.classes.items()
    } == {
        "specialist": (4, 2),
        "fighter": (0, 0),
        "cleric": (0, 0),
        "magic-user": (0, 0),
    }
    penalties = {key: row.penalty for key, row in catalogue.language_kinds.items()}
    assert penalties == {"common": 0, "exotic": 2, "obscure": 3}


def test_trained_modifiers_points_and_difficulties(trained):
    catalogue = catalogue_of(trained)
    assert catalogue.modifiers == {score: (score - 10) // 2 for score in range(1, 31)}
    assert (catalogue.starting_points, catalogue.difficulties) == (3, (10, 15, 20, 25, 30))
    assert {key: (feat.effect, feat.points) for key, feat in catalogue.feats.items()} == {
        "increased-skill-points": ("points", 2),
        "recover-lost": ("recover", 0),
    }


def test_the_starter_catalogue_has_the_skills_that_the_book_names(trained):
    catalogue = catalogue_of(trained)
    skills = catalogue.skills.values()
    assert {skill.name for skill in skills if skill.passive} == {
        *("Strength Training 1", "Strength Training 2", "Melee Smash", "Melee Slash", "Running"),
        *("Physical Training 1", "Physical Training 2", "Awake", "Poison Resistance"),
        "Resist Elements",
    }
    assert {skill.key for skill in skills if skill.free_when_asked} == {"listen", "spot"}
    assert not catalogue.skills["open"].trained_only
    assert "starter catalogue" in catalogue.notice


def test_every_starter_skill_can_be_trained(trained):
    catalogue = catalogue_of(trained)
    categories = catalogue.categories.values()
    assert {key for category in categories for key in category.skills} == set(catalogue.skills)
    assert sum(not category.prerequisite for category in categories) >= 8
    assert sum(bool(category.prerequisite) for category in categories) >= 6


def test_every_sign_and_social_class_leaves_room_to_trade_and_to_advance(trained):
    catalogue = catalogue_of(trained)
    signs, classes = (
        [origin for origin in catalogue.origins.values() if origin.kind == kind]
        for kind in ("sign", "social_class")
    )
    assert (len(signs), len(classes)) == (6, 4)
    basic = {key for key, row in catalogue.categories.items() if not row.prerequisite}
    for sign, social_class in product(signs, classes):
        held = {*sign.categories, *social_class.categories}
        assert len({skill for key in held for skill in catalogue.categories[key].skills}) >= 6
        assert held <= basic
        assert len(basic - held) >= 3


def test_loading_again_keeps_edits_and_costs_one_query(x_in_six, django_assert_num_queries):
    x_in_six.skills.filter(key="swim").delete()
    with django_assert_num_queries(1):
        load_shipped_rulesets()
    assert "swim" not in catalogue_of(Ruleset.objects.get(key="x-in-6")).skills


def test_a_missing_ruleset_is_put_back(trained):
    trained.delete()
    load_shipped_rulesets()
    assert set(Ruleset.objects.values_list("key", flat=True)) == {*SYSTEMS, "classic"}
    assert set(SYSTEMS) == set(BY_KEY)
