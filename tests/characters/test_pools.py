"""Health under house rules: more pools, other names, and pools that come and go."""

import pytest

from characters.actions.creation import duplicate_npc
from characters.actions.health import damage, heal
from characters.actions.items import add_item
from characters.actions.moving import check_move
from characters.actions.sheet import set_field
from characters.files.arrival import import_character
from characters.files.documents import write_character
from rolls.actions.rulings import declare
from rolls.actions.table import rest
from rolls.fragments.page import Page
from skills.documents import duplicate
from skills.models import Ruleset
from tests.rolls.history.reading import words
from tests.table import Table, client_for, fresh, refused


@pytest.fixture
def table(db):
    """Ward 2 and Grit 4, which a Rest refills, and then Flesh 4 under the name of Wounds."""
    ruleset = duplicate(Ruleset.objects.get(key="x-in-6"))
    ruleset.pools.create(name="Ward", start=2, refills=True, position=5)
    ruleset.pools.filter(key="flesh").update(name="Wounds")
    return Table.of(fresh(ruleset))


@pytest.fixture
def mira(table):
    return table.character(table.player, "Mira", ranks={"first-aid": 3, "sneak-attack": 2})


def edit_pool(table, key, **values):
    table.campaign.ruleset.pools.filter(key=key).update(**values)
    table.campaign.ruleset.refresh_from_db()


def test_damage_goes_through_three_pools_in_order_and_healing_in_reverse(table, mira):
    hurt = [table.pools(damage(table.gm, mira.pk, by)) for by in (1, 2, 4, 99)]
    assert hurt == [(1, 4, 4), (0, 3, 4), (0, 0, 3), (0, 0, 0)]
    assert table.sheet(mira).is_down
    healed = [table.pools(heal(table.gm, mira.pk, by)) for by in (3, 2, 4, 99)]
    assert healed == [(0, 0, 3), (0, 1, 4), (1, 4, 4), (2, 4, 4)]


def test_a_rest_refills_only_the_pools_that_say_so(table, mira):
    damage(table.gm, mira.pk, 7)
    rest(table.gm)
    assert table.pools(mira) == (2, 4, 3)


def test_a_sneak_attack_and_first_aid_act_on_the_last_pool_by_its_name(table, mira, faces):
    osric = table.character(table.teammate, "Osric", max_flesh=9)
    attack = table.roll(mira, "sneak-attack", target=osric.pk, formula="3")
    declare(table.gm, attack.pk, "success")
    assert table.pools(osric) == (2, 4, 3)
    faces(2)
    assert table.roll(mira, "first-aid", target=osric.pk).effects == ["Osric regains 2 Wounds."]
    assert table.pools(osric) == (2, 4, 5)


def test_every_page_uses_the_name_that_the_ruleset_gives(table, mira):
    table.campaign.ruleset.skills.update(description="")
    pages = [
        mira.get_absolute_url(),
        table.url("edit-sheet", mira.pk),
        table.campaign.get_absolute_url(),
        table.url("print-character", mira.pk),
        table.url("print-blank"),
        table.url("campaign-rules"),
    ]
    for page in pages:
        text = client_for(table.gm).get(page).text
        assert ("Ward" in text, "Wounds" in text, "Flesh" in text) == (True, True, False), page


def test_only_the_last_pool_needs_a_maximum_of_one(table, mira):
    set_field(table.player, mira.pk, "max-grit", 0)
    with refused("Maximum Wounds: Use a whole number from 1 to 9,999"):
        set_field(table.player, mira.pk, "max-flesh", 0)
    edit_pool(table, "flesh", retired=True)
    assert table.pools(heal(table.gm, mira.pk, 5)) == (2, 1)


def test_a_new_start_changes_new_sheets_and_those_that_never_held_the_pool(table, mira):
    table.campaign.ruleset.pools.create(name="Luck", start=3, position=1)
    edit_pool(table, "ward", start=6)
    assert table.pools(mira) == (3, 2, 4, 4)
    assert table.pools(table.npc("Guard")) == (3, 6, 4, 4)


def test_a_retired_pool_takes_no_damage_and_comes_back_as_it_was(table, mira):
    damage(table.gm, mira.pk, 1)
    edit_pool(table, "ward", retired=True)
    assert table.pools(damage(table.gm, mira.pk, 1)) == (3, 4)
    with refused("no such field"):
        set_field(table.player, mira.pk, "pool-ward", 2)
    copy = import_character(table.player, write_character(table.player, fresh(mira)))
    edit_pool(table, "ward", retired=False)
    assert table.pools(mira) == table.pools(copy) == (1, 3, 4)


def test_a_duplicate_npc_has_every_pool_full(table):
    guard = damage(table.gm, table.npc("Guard", max_ward=5).pk, 11)
    assert table.pools(duplicate_npc(table.gm, guard.pk)) == (5, 4, 4)


def test_a_campaign_cannot_move_to_a_ruleset_that_lacks_a_pool(table, mira):
    with refused("Mira would lose Ward, which the new rules lack"):
        check_move(table.campaign, Ruleset.objects.get(key="x-in-6"))


def test_trained_d20_has_hit_points_that_a_rest_leaves_alone(trained):
    isa = trained.character(trained.player, "Isa")
    assert (trained.pools(isa), isa.items.count()) == ((10,), 0)
    damage(trained.gm, isa.pk, 12)
    rest(trained.gm)
    assert (trained.pools(isa), trained.sheet(isa).is_down) == ((0,), True)


def test_a_counter_named_like_a_pool_does_not_hide_it_from_the_gm(trained):
    isa = trained.character(trained.player, "Isa", hit_points=7)
    counter = {"name": "Hit points", "value": 3, "maximum": 5, "is_health": True}
    add_item(trained.player, isa.pk, "counter", counter)
    assert "7 / 10" in words(Page(trained.gm, is_screen=True).render("roster"))
