import pytest

from characters.actions.creation import create_character, duplicate_npc, finish
from characters.actions.health import damage
from characters.actions.sheet import set_field
from rolls.actions.creation import choose_the_rest, random_character, roll_attributes
from tests.table import Table, client_for, refused


def test_six_attributes_are_rolled_on_3d6_and_recorded(x_in_six, faces):
    draft = x_in_six.character(x_in_six.player, "Mira", draft=True)
    faces(*(face for face in range(1, 7) for _ in range(3)))
    roll = roll_attributes(x_in_six.player, draft.pk)
    assert {key: each.score for key, each in x_in_six.sheet(draft).attributes.items()} == {
        "strength": 3,
        "dexterity": 6,
        "constitution": 9,
        "intelligence": 12,
        "wisdom": 15,
        "charisma": 18,
    }
    assert len(x_in_six.campaign.rolls.get(pk=roll.pk).faces) == 18
    finish(x_in_six.player, draft.pk)
    with refused("rolled at creation"):
        roll_attributes(x_in_six.player, draft.pk)


def test_a_draft_needs_its_first_choices_and_cannot_roll_skills(trained):
    draft = create_character(trained.player, "Isa")
    with refused("an Ancient Sign and a Social Class"):
        finish(trained.player, draft.pk)
    with refused("not finished"):
        trained.roll(draft, "climb")


def test_a_draft_keeps_the_choices_of_later_levels_until_it_is_finished(trained):
    draft = trained.character(trained.player, "Isa", draft=True, level=3)
    for name in ("Lucky", "Quick", "Tough"):
        trained.choose(draft, "feat", name=name)
    before = trained.sheet(draft).build
    for level in (1, 3):
        set_field(trained.player, draft.pk, "level", level)
    assert trained.sheet(draft).build == before

    set_field(trained.player, draft.pk, "level", 1)
    [warning] = trained.sheet(draft).build.problems()
    assert "2 choices came with a level above 1" in warning
    finish(trained.player, draft.pk)
    assert [feat.name for feat in trained.sheet(draft).build.chosen("feat")] == ["Lucky"]


def test_a_draft_keeps_its_ranks_at_a_lower_level_and_chooses_which_to_give_up(x_in_six):
    draft = x_in_six.character(x_in_six.player, "Mira", draft=True, level=2)
    for skill, rank in (("climb", 5), ("swim", 3)):
        x_in_six.choose(draft, "rank", skill, rank=rank)
    set_field(x_in_six.player, draft.pk, "level", 1)
    with refused("2 skill points more than were earned"):
        finish(x_in_six.player, draft.pk)
    x_in_six.choose(draft, "rank", "climb", rank=3)
    finish(x_in_six.player, draft.pk)
    assert x_in_six.sheet(draft).build.rank("swim") == 3


@pytest.mark.django_db
@pytest.mark.parametrize(("system", "dice"), [("x-in-6", 18 + 1), ("trained", 24)])
@pytest.mark.parametrize("place", [0, -1])
def test_random_choices_make_a_legal_character_at_any_level(
    system, dice, place, faces, monkeypatch
):
    monkeypatch.setattr("rolls.dice.pick_one", lambda options: options[place])
    table = Table.of(system)
    faces(*[3] * dice)
    veteran = table.character(table.player, "Osric", level=20)
    novice, veteran = (
        table.sheet(character).build
        for character in (random_character(table.player), choose_the_rest(table.player, veteran.pk))
    )
    assert novice.finished
    assert novice.missing() + novice.owed() + novice.problems() == []
    assert veteran.missing() + veteran.problems() == []
    # The catalogue has one feat that a character with no trade can take, and it is taken once.
    assert veteran.owed() == {"x-in-6": [], "trained": ["19 feats"]}[system]


def test_an_npc_takes_any_numbers_and_its_copies_are_numbered_and_unhurt(x_in_six):
    dragon = x_in_six.npc("Dragon", level=40, strength=30, ranks={"search": 6})
    damage(x_in_six.gm, dragon.pk, 6)
    second = duplicate_npc(x_in_six.gm, dragon.pk)
    third = x_in_six.sheet(duplicate_npc(x_in_six.gm, second.pk))
    assert (second.name, x_in_six.flesh(second), third.character.name) == (
        "Dragon 2",
        4,
        "Dragon 3",
    )
    assert (third.build.rank("search"), third.attributes["strength"].modifier) == (6, 3)


def test_a_draft_that_breaks_the_rules_is_not_called_ready(x_in_six):
    draft = x_in_six.character(x_in_six.player, "Mira", draft=True, ranks={"climb": 5})
    client = client_for(x_in_six.player)
    assert "Everything is chosen" in client.get(draft.get_absolute_url()).text
    x_in_six.choose(draft, "class", "fighter")
    page = client.get(draft.get_absolute_url()).text
    assert "To fix:" in page
    assert "Everything is chosen" not in page


def test_on_a_finished_sheet_only_the_gm_types_a_level(x_in_six):
    url = x_in_six.url("edit-sheet", x_in_six.character(x_in_six.player, "Mira").pk)
    players, gms = (client_for(seat).get(url).text for seat in (x_in_six.player, x_in_six.gm))
    assert "Level up to 2" in players
    assert ['aria-label="Level"' in page for page in (players, gms)] == [False, True]
