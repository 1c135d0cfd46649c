"""A ruleset always has a health pool, however it is made or edited."""

import pytest

from skills.documents import duplicate, read_ruleset, write_ruleset
from skills.models import Pool, Ruleset
from skills.rules.refusal import Refusal
from tests.skills.admin_site import act, add, edit, latest, refusal, submit, url


def pools(ruleset):
    offered = (pool for pool in latest(ruleset).pools.values() if not pool.retired)
    return [(pool.name, pool.start, pool.refills) for pool in offered]


def test_each_system_ships_its_pools(x_in_six, trained):
    assert pools(x_in_six) == [("Grit", 4, True), ("Flesh", 4, False)]
    assert pools(trained) == [("Hit points", 10, False)]


def test_a_pool_added_in_the_admin_site_takes_damage_first_and_is_duplicated(host, trained):
    add(host, trained, "pools", name="Stamina", start=6, refills=True)
    expected = [("Stamina", 6, True), ("Hit points", 10, False)]
    assert pools(trained) == pools(duplicate(trained)) == expected


def test_a_pool_starts_no_higher_than_a_sheet_can_hold(host, trained):
    assert "from 0 to 9999" in refusal(add(host, trained, "pools", name="Ward", start=10_000))


def test_the_last_pool_cannot_be_retired_or_deleted(host, x_in_six):
    grit, flesh = x_in_six.pools.all()
    assert "no health pool" in act(host, "retire", grit, flesh).text
    edit(host, grit, retired=True)
    assert "no health pool" in refusal(edit(host, flesh, retired=True))
    assert "no health pool" in host.post(url(Pool, "delete", flesh.pk), {"post": "yes"}).text
    assert pools(x_in_six) == [("Flesh", 4, False)]


def test_a_ruleset_made_from_nothing_has_the_pools_of_its_system(host, trained):
    band = {"bands-0-lowest": 3, "bands-0-highest": 18, "bands-0-modifier": 0}
    submit(host, url(Ruleset, "add"), name="Ours", system="trained", **band)
    assert pools(Ruleset.objects.get(name="Ours")) == pools(trained)


@pytest.mark.parametrize("listed", [None, []])
def test_a_file_with_no_pools_gets_those_of_its_system(x_in_six, listed):
    assert pools(read_ruleset(write_ruleset(x_in_six) | {"pools": listed})) == pools(x_in_six)


def test_pools_with_no_position_keep_the_order_of_the_file(x_in_six):
    listed = [{"name": "Ward"}, {"name": "Body", "start": 8}]
    ruleset = read_ruleset(write_ruleset(x_in_six) | {"pools": listed})
    assert pools(ruleset) == [("Ward", 1, False), ("Body", 8, False)]


def test_a_file_whose_pools_are_all_retired_is_refused(x_in_six):
    with pytest.raises(Refusal, match="every health pool is retired"):
        read_ruleset(write_ruleset(x_in_six) | {"pools": [{"name": "Ward", "retired": True}]})
