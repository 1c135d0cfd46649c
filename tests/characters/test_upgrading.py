"""Health as release 0.1.0 held it becomes pools, in a database and in a file alike."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from characters.files.arrival import import_character
from skills.catalogues import catalogue_of
from skills.documents import duplicate
from skills.files.shapes import from_json
from skills.models import Ruleset
from tests.hosting.freeze import RELEASES
from tests.table import Table, fresh

# A counter's name, value and maximum; the pool that it sets; and whether the counter stays.
COUNTERS = [
    ("Hit points", 7, 12, [7, 12], False),
    ("Hit points", 0, 1, [0, 1], False),
    ("Hit points", 9999, 9999, [9999, 9999], False),
    ("Vigour", 7, 12, [7, 12], True),
    ("Hit points", -3, 12, [0, 12], True),
    ("Hit points", 15, 12, [12, 12], True),
    ("Hit points", 7, None, [7, 7], True),
    ("Hit points", 0, 0, [0, 1], True),
    ("Hit points", 20_000, 30_000, [9999, 9999], True),
]


@contextmanager
def first_release():
    """The block works on the models of that release, and the upgrade follows it."""
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    first = [("characters", "0001_initial"), ("skills", "0001_initial")]
    try:
        yield MigrationExecutor(connection).migrate(first).apps
    finally:
        MigrationExecutor(connection).migrate(latest)


def counters_around(name, value, maximum):
    """The health counter, after one that is not health and before a second one that is."""
    return [
        {"kind": "counter", "name": "Arrows", "value": 3, "maximum": 20, "is_health": False},
        {"kind": "counter", "name": name, "value": value, "maximum": maximum, "is_health": True},
        {"kind": "counter", "name": "Sanity", "value": 5, "maximum": 9, "is_health": True},
    ]


def assert_moved(character, name, value, maximum, pool, stays):
    assert fresh(character).pools == {"hit-points": pool}
    assert list(character.items.values_list("name", "value", "maximum", "is_health")) == [
        ("Arrows", 3, 20, False),
        *([(name, value, maximum, False)] if stays else []),
        ("Sanity", 5, 9, True),
    ]


def pools_of(ruleset):
    return list(catalogue_of(fresh(ruleset)).pools.values())


@pytest.mark.django_db(transaction=True)
def test_the_upgrade_moves_health_to_pools_and_keeps_edited_rules():
    x_in_six, trained = Table.of("x-in-6"), Table.of("trained")
    Ruleset.objects.get(key="classic").delete()  # The first release had none.
    house = duplicate(x_in_six.campaign.ruleset)
    house.skills.filter(key="climb").update(name="Scale")
    shipped = {ruleset: pools_of(ruleset) for ruleset in Ruleset.objects.all()}
    maud, uncounted = x_in_six.character(x_in_six.player, "Maud"), trained.npc("Ghost")
    odo = x_in_six.character(x_in_six.teammate, "Odo", colour="rust")
    counted = [trained.npc(f"Guard {n}") for n in range(len(COUNTERS))]

    with first_release() as then:
        items = then.get_model("characters", "Item").objects
        characters = then.get_model("characters", "Character").objects
        characters.filter(pk=maud.pk).update(grit=2, max_grit=14, flesh=5, max_flesh=6)
        items.create(character_id=maud.pk, kind="counter", name="Hit points", is_health=True)
        for character, case in zip(counted, COUNTERS, strict=True):
            for position, counter in enumerate(counters_around(*case[:3])):
                items.create(character_id=character.pk, position=position, **counter)

    # Catalogues are cached by revision, and an upgrade is a fresh start.
    for ruleset in shipped:
        ruleset.save()
    assert {ruleset: pools_of(ruleset) for ruleset in shipped} == shipped
    assert house.skills.get(key="climb").name == "Scale"
    assert fresh(maud).pools == {"grit": [2, 14], "flesh": [5, 6]}
    assert [fresh(each).colour for each in (maud, odo, uncounted)] == ["teal", "ochre", ""]
    assert maud.items.get().is_health
    assert trained.pools(uncounted) == (10,)
    for character, case in zip(counted, COUNTERS, strict=True):
        assert_moved(character, *case)


def released(system):
    return from_json((RELEASES / "0.1.0" / f"character-{system}.json").read_bytes())


@pytest.mark.parametrize("case", COUNTERS, ids=str)
def test_a_version_1_file_follows_the_same_rule(trained, case):
    file = released("trained") | {"items": counters_around(*case[:3])}
    assert_moved(import_character(trained.gm, file), *case)


def test_health_that_a_version_1_file_leaves_out_is_full(x_in_six):
    file = released("x-in-6") | {"max_grit": None, "grit": 1, "max_flesh": 6, "flesh": None}
    assert import_character(x_in_six.gm, file).pools == {"grit": [1, 4], "flesh": [6, 6]}
