"""A ruleset from release 0.1.0 gains the rest of the sheet, in a database and in a file alike."""

import pytest

from skills.documents import duplicate, faults_in, read_ruleset, write_ruleset
from skills.files.shapes import from_json
from skills.models import Ruleset
from skills.shipped import load_shipped_rulesets
from tests.characters.test_upgrading import first_release
from tests.hosting.freeze import RELEASES
from tests.skills.admin_site import latest

CLASHING = ("Melee", "Attack", "Attack stat", "Lines", "Silver", "Strength", "AC")


def gained(ruleset):
    document = write_ruleset(ruleset)
    lists = {name: document[name] for name in ("stats", "rolls", "counters", "items")}
    return lists | {row["key"]: row["levels"] for row in document["classes"]}


def released(key):
    return from_json((RELEASES / "0.1.0" / f"ruleset-{key}.json").read_bytes())


def assert_gave_way(ruleset):
    """For X-in-6 with the clashing skills, the Fighter renamed and a Monk added."""
    catalogue = latest(ruleset)
    assert {*CLASHING} <= {skill.name for skill in catalogue.skills.values()}
    melee, sword = catalogue.rolls["melee_roll"], catalogue.items["sword"]
    assert (melee.name, melee.formula) == ("Melee roll", "d20 + attack_stat_2 + STR")
    assert (sword.hit, sword.against) == ("melee_roll", "ac_stat")
    assert catalogue.items["chain"].worn_adds == (("ac_stat", 4),)
    assert "Gear lines + silver_counter / 100" in catalogue.stats["lines_stat"].formula
    knight = catalogue.classes["fighter"]
    assert (knight.name, dict(knight.at(3).stats)["attack_stat_2"]) == ("Knight", 4)
    assert catalogue.classes["monk"].levels == ()
    assert faults_in(duplicate(ruleset)) == []


@pytest.mark.parametrize("key", ["x-in-6", "trained"])
def test_a_version_1_file_gains_the_lists_of_its_system(db, key):
    assert gained(read_ruleset(released(key))) == gained(Ruleset.objects.get(key=key))


def test_new_rows_give_way_to_the_skills_of_a_version_1_file(db):
    file = released("x-in-6")
    file["skills"] += [{"name": name} for name in CLASHING]
    file["classes"] = [{"key": "fighter", "name": "Knight"}, {"name": "Monk"}]
    assert_gave_way(read_ruleset(file))


def test_a_version_2_file_gains_nothing(x_in_six):
    lists = {"stats": [], "rolls": [], "counters": [], "items": []}
    file = write_ruleset(x_in_six) | lists | {"classes": [{"name": "Fighter"}]}
    assert gained(read_ruleset(file)) == lists | {"fighter": []}


@pytest.mark.django_db(transaction=True)
def test_the_upgrade_adds_to_every_stored_ruleset_and_loses_no_edit(x_in_six, trained):
    Ruleset.objects.get(key="classic").delete()
    house = read_ruleset(write_ruleset(x_in_six) | {"key": "classic", "name": "Our classic"})
    stuck = duplicate(trained)
    shipped = {ruleset: gained(ruleset) for ruleset in (x_in_six, trained, stuck)}

    with first_release() as then:
        skills, classes, rulesets = (
            then.get_model("skills", name).objects
            for name in ("Skill", "CharacterClass", "Ruleset")
        )
        for name in CLASHING:
            skills.create(ruleset_id=house.pk, name=name, key=name.lower().replace(" ", "-"))
        classes.filter(ruleset=house.pk, key="fighter").update(name="Knight")
        classes.create(ruleset_id=house.pk, name="Monk", key="monk")
        skills.filter(ruleset=x_in_six.pk, key="climb").update(name="Scale")
        rulesets.filter(pk=stuck.pk).update(no_sure_things=True, starting_points=5)
    load_shipped_rulesets()

    assert {ruleset: gained(ruleset) for ruleset in shipped} == shipped
    assert x_in_six.skills.get(key="climb").name == "Scale"
    assert_gave_way(house)
    assert duplicate(Ruleset.objects.get(pk=stuck.pk)).starting_points == 5
    # The host's own ruleset had the key, so the shipped one arrives under another, and only once.
    load_shipped_rulesets()
    assert Ruleset.objects.get(name__startswith="Classic X-in-6").classes.count() == 7
