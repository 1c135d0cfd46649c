"""What an edit in the admin site does to a campaign that is under way."""

import pytest

from characters.actions.sheet import set_field
from characters.models import Character
from characters.systems import sheet_of
from rolls.actions.rolling import roll
from rolls.attempts import Attempt
from skills.models import Ruleset
from skills.rules.refusal import Refusal
from tests.skills.admin_site import add, edit
from tests.table import Table, client_for, refused


def attempt(character, **details):
    """From a fresh reading of the seat, as each request makes."""
    seat = Character.objects.get(pk=character.pk).owner
    return roll(seat, character.pk, Attempt.of(**details))


def test_a_lore_skill_that_borrows_languages_effect_works_like_it(host, faces):
    table = Table.of("x-in-6")
    maud = table.character(table.player, "Maud")
    lore = {"name": "Lore", "effect": "learn", "retry_limit": "level", "subject": "Topic"}
    add(host, table.campaign.ruleset, "skills", **lore)
    with refused("needs its topic named"):
        attempt(maud, skill="lore")
    faces(6, 1, 1)
    attempt(maud, skill="lore", subject="Dragons")
    with refused("level 2"):
        attempt(maud, skill="lore", subject="dragons", elsewhere=True)
    attempt(maud, skill="lore", subject="Elves")
    with refused("already knows Elves"):
        attempt(maud, skill="lore", subject="elves")
    assert attempt(maud, skill="language", subject="Dragons").outcome == "success"


@pytest.mark.parametrize(("system", "details"), [("x-in-6", {}), ("trained", {"difficulty": 30})])
def test_a_new_skill_with_only_a_retry_limit_locks_like_search(host, faces, system, details):
    table = Table.of(system)
    maud = table.character(table.player, "Maud")
    ruleset = table.campaign.ruleset
    Ruleset.objects.filter(pk=ruleset.pk).update(starting_points=0)
    add(host, ruleset, "skills", name="Lore", retry_limit="level", subject="Topic")
    faces(6, 6)
    attempt(maud, skill="lore", subject="Dragons", **details)
    with pytest.raises(Refusal, match="level 2"):
        attempt(maud, skill="lore", subject="dragons", **details)
    assert attempt(maud, skill="lore", subject="dragons", elsewhere=True, **details).aim.elsewhere


def test_a_renamed_first_aid_still_heals_and_past_rolls_keep_the_old_name(host, faces):
    table = Table.of("x-in-6")
    maud = table.character(table.player, "Maud", ranks={"first-aid": 3}, flesh=1)
    faces(6, 2)
    past = attempt(maud, skill="first-aid", subject="A beggar")
    edit(host, table.campaign.ruleset.skills.get(key="first-aid"), name="Leechcraft")
    attempt(maud, skill="first-aid", target=maud.pk)
    for row in (maud, past):
        row.refresh_from_db()
    assert (table.flesh(maud), past.title) == (3, "First Aid")


def test_a_sheet_that_an_edit_makes_illegal_says_what_to_fix_and_loses_nothing(host):
    table = Table.of("x-in-6")
    maud = table.character(table.player, "Maud", ranks={"climb": 5})
    edit(host, table.campaign.ruleset.classes.get(key="specialist"), first_points=2)
    assert "Lower a rank" in client_for(table.player).get(maud.get_absolute_url()).text
    assert sheet_of(Character.objects.get(pk=maud.pk)).build.rank("climb") == 5


def test_the_numbers_in_the_x_in_six_rulings_are_rules_data(db, faces):
    table = Table.of("x-in-6")
    ruleset = table.campaign.ruleset
    Ruleset.objects.filter(pk=ruleset.pk).update(two_dice_harm=3, top_level=2)
    ruleset.refresh_from_db()
    maud = table.character(table.player, "Maud", level=2, ranks={"first-aid": 6})

    faces(6, 6)
    table.roll(maud, "first-aid", target=maud.pk)
    assert table.flesh(maud) == 4 - 3
    with refused("from 1 to 2"):
        set_field(table.player, maud.pk, "level", 3)


def test_points_in_a_retired_skill_can_be_taken_back(db):
    table = Table.of("x-in-6")
    maud = table.character(table.player, "Maud", ranks={"swim": 2})
    ruleset = table.campaign.ruleset
    ruleset.skills.filter(key__in=["swim", "tinker"]).update(retired=True)
    ruleset.refresh_from_db()

    page = client_for(table.player).get(table.url("edit-sheet", maud.pk)).text
    assert "Lower Swim" in page
    assert "Lower Tinker" not in page
    table.choose(maud, "rank", "swim", rank=1)
    assert table.sheet(maud).build.points_left == 4
