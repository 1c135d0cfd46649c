import pytest
from django.core.exceptions import PermissionDenied

from characters.actions.staging import stage
from characters.usables import usables
from characters.visibility import glimpses, keep_names_hidden
from rolls.actions.corrections import undo
from rolls.fights import monsters as actions
from rolls.models import Monster
from tests.rolls.fights.conftest import monsters
from tests.table import client_for, fresh, refused


def names(characters):
    return [fresh(character).name for character in characters]


def attacks(table, text):
    [monster] = monsters(table, attacks=text)
    return [(each.item.name, each.figure) for each in usables(table.sheet(monster))]


def test_each_is_numbered_and_rolls_its_own_health_in_one_entry(x_in_six, faces):
    before = x_in_six.campaign.entries.count()
    faces(1, 1, 3, 4, 8, 8)
    goblins = monsters(x_in_six, count=3, health="2d8 - 2", stats={"ac": 13})
    assert names(goblins) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert [x_in_six.pools(goblin) for goblin in goblins] == [(0, 1), (0, 5), (0, 14)]
    assert {x_in_six.sheet(goblin).stats["ac"].value for goblin in goblins} == {13}
    assert x_in_six.campaign.entries.count() == before + 1


def test_one_alone_has_no_number_and_later_ones_carry_on(x_in_six):
    assert names(monsters(x_in_six, "Ogre")) == ["Ogre"]
    assert names(monsters(x_in_six, "Ogre", 2)) == ["Ogre 2", "Ogre 3"]


def test_numbers_start_again_once_the_last_lot_is_cleared_away(x_in_six):
    first = monsters(x_in_six, count=2)
    stage(x_in_six.gm, [goblin.pk for goblin in first], "retired", to=True)
    cleared = x_in_six.last_entry()
    assert names(monsters(x_in_six, count=2)) == ["Goblin 1", "Goblin 2"]
    undo(x_in_six.gm, cleared.number, "They were only asleep")
    assert not any(fresh(goblin).retired for goblin in first)
    assert names(first) == ["Goblin 3", "Goblin 4"]


def test_hidden_ones_make_way_so_that_no_gap_in_the_numbers_tells_of_them(x_in_six):
    hidden = monsters(x_in_six, count=2, shown=False)
    monsters(x_in_six, count=2)
    assert [each.name for each in glimpses(x_in_six.player)] == ["Goblin 1", "Goblin 2"]
    assert names(hidden) == ["Goblin 3", "Goblin 4"]


def test_the_name_of_a_hidden_kind_is_kept_from_players_until_one_is_shown(x_in_six):
    first, _ = monsters(x_in_six, count=2, shown=False)
    with refused("hidden from them"):
        keep_names_hidden(x_in_six.gm, "The goblins creep closer")
    stage(x_in_six.gm, [first.pk], "shown", to=True)
    keep_names_hidden(x_in_six.gm, "The goblins creep closer")
    with refused("Goblin 2 is hidden"):
        keep_names_hidden(x_in_six.gm, "Goblin 2 creeps closer")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Spear +2 d8", [("Spear", "+2, d8")]),
        ("spear +2 (1d8)", [("Spear", "+2, d8")]),
        ("Spear (+2, d8)", [("Spear", "+2, d8")]),
        ("Spear: +2 to hit, 1d8 damage", [("Spear", "+2, d8")]),
        ("Spear", [("Spear", "+1, d6")]),
        ("Bite −1 2d4+1.", [("Bite", "−1, 2d4+1")]),
        ("Bite 3", [("Bite", "+1, 3")]),
        ("Cold grasp d6", [("Cold grasp", "+1, d6")]),
        ("+3 d10", [("Attack", "+3, d10")]),
        ("Sword or short bow", [("Sword", "+1, d8"), ("Short bow", "+1, d6")]),
        ("2 claws +3 d4; bite +3 d8", [*[("Claws", "+3, d4")] * 2, ("Bite", "+3, d8")]),
        ("2 × claw (1d3), 1 × bite (1d6)", [*[("Claw", "+1, d3")] * 2, ("Bite", "+1, d6")]),
        ("Claw x2 d3", [("Claw", "+1, d3")] * 2),
        ("2 claws +9 melee (1d6+6)", [("Claws", "+9, d6+6")] * 2),
        ("Rusty two-handed sword +9 (1d10)", [("Rusty two-handed sword", "+9, d10")]),
        ("Bite 1-6", [("Bite", "+1, d6")]),
        ("Bite (2–8), tail 2-7", [("Bite", "+1, 2d4"), ("Tail", "+1, d6+1")]),
        ("Longsword +3 (1d8+1/19-20)", [("Longsword", "+3, d8+1")]),
        ("claw (1d3 + paralysis)", [("Claw", "+1, d3")]),
        ("Club d6 + 2", [("Club", "+1, d6+2")]),
        ("Touch + 2", [("Touch", "+2")]),
        ("Bite (1d6 poison)", [("Bite", "+1, d6")]),
    ],
)
def test_attacks_are_read_as_books_write_them(x_in_six, typed, expected):
    assert attacks(x_in_six, typed) == expected


def test_an_attack_in_trained_d20_is_against_defence(trained):
    [wolf] = monsters(trained, "Wolf", attacks="Bite +4 d6", stats={"defence": 12})
    assert wolf.items.get().against == "defence"
    assert trained.pools(wolf) == (5,)


def test_anything_else_goes_where_the_sheet_keeps_it(x_in_six):
    others = "Morale 7, dex: 16; Saves 15+, Poison 9, Move 90 ft, Stealth 3 in 6, sees in the dark"
    [goblin] = monsters(x_in_six, others=others)
    sheet = x_in_six.sheet(goblin)
    stats = {key: sheet.stats[key].value for key in ("magic_save", "poison_save", "move", "ac")}
    assert stats == {"magic_save": 15, "poison_save": 9, "move": 90, "ac": 14}
    assert (sheet.vocabulary["Morale"], sheet.build.rank("stealth")) == (7, 3)
    assert goblin.gm_notes == "sees in the dark"


def test_a_skill_in_trained_d20_is_the_whole_bonus(trained):
    [wolf] = monsters(trained, "Wolf", others="Spot +6, level 4, WIS 14")
    sheet = trained.sheet(wolf)
    assert sheet.row(sheet.catalogue.skills["spot"]).figure == "+6"


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        ({"health": "lots"}, "Health"),
        ({"health": "d8; d8"}, "Health"),
        ({"attacks": "2 claws/1 bite 1-3/1-3/1-6"}, "not clear"),
        ({"attacks": "Fist +5 (1d12), save vs poison"}, "“Save vs poison” is not clear"),
        ({"attacks": "Bite +4 to hit, reach 5 ft., one target"}, "“reach 5 ft” is not clear"),
        ({"attacks": "Bite 1d6 plus 1d4 fire"}, "not clear"),
        ({"attacks": "Bite d6 damage, +2 to hit"}, "not clear"),
        ({"attacks": "Tail (1d6) +3"}, "not clear"),
        ({"others": "DEX +9"}, "no score gives"),
        ({"attacks": "13 tentacles d4"}, "12 at most"),
        ({"attacks": "(" * 399}, "too long"),
        ({"others": "DEX 200"}, "DEX"),
        ({"others": "Stealth 9"}, "Ranks run"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(x_in_six, details, reason):
    with refused(reason):
        monsters(x_in_six, **details)


def test_the_stage_has_a_limit(x_in_six, monkeypatch):
    monkeypatch.setattr(actions, "MOST_ON_STAGE", 3)
    monsters(x_in_six, count=2)
    with refused("The stage holds 3"):
        monsters(x_in_six, count=2)


def test_a_kind_is_remembered_as_it_was_last_typed(x_in_six):
    gm, url = client_for(x_in_six.gm), x_in_six.url
    typed = {"name": "Goblin 1", "count": "2", "health": "4", "stat-ac": "13", "attacks": "Spear"}
    gm.post(url("add-monsters"), typed)
    gm.post(url("add-monsters"), typed | {"count": "3", "shown": "1"})
    remembered = x_in_six.campaign.monsters.get()
    assert "3 × Goblin" in gm.get(url("add-monsters")).text
    for _ in range(2):
        gm.post(url("earlier-monster", remembered.pk), {"request_key": "once"})
    assert len(glimpses(x_in_six.player)) == 6
    assert {
        x_in_six.sheet(npc).stats["ac"].value for npc in x_in_six.campaign.characters.all()
    } == {13}
    gm.post(url("earlier-monster", remembered.pk), {"forget": "1"})
    assert not x_in_six.campaign.monsters.exists()


def test_only_the_gm_adds_monsters_and_only_npcs_are_staged(x_in_six, party):
    with refused(error=PermissionDenied):
        actions.add_monsters(x_in_six.player, Monster(name="Pet", health="4"))
    with refused("Only an NPC"):
        stage(x_in_six.gm, [party[0].pk], "retired", to=True)


@pytest.mark.parametrize(("typed", "health"), [("1-4", 3), ("15 (1d8 + 6)", 9), ("4-9", 6)])
def test_health_is_read_as_books_write_it(x_in_six, faces, typed, health):
    faces(3)
    assert x_in_six.flesh(*monsters(x_in_six, health=typed)) == health


def test_a_signed_attribute_is_its_modifier_and_remarks_are_kept(x_in_six):
    [ghoul] = monsters(x_in_six, others="DEX +2, STR 16 (+3)", attacks="bite (1d6) plus poison")
    assert (x_in_six.sheet(ghoul).attributes["dexterity"].modifier, ghoul.strength) == (2, 16)
    assert ghoul.gm_notes == "Bite: plus poison"


def test_one_that_is_shown_takes_the_lowest_number_of_its_hidden_kin(x_in_six):
    ninjas = monsters(x_in_six, "Ninja", 3, shown=False)
    stage(x_in_six.gm, [ninjas[2].pk], "shown", to=True)
    assert names(ninjas) == ["Ninja 2", "Ninja 3", "Ninja 1"]


@pytest.mark.parametrize(("kind", "said"), [("Werewolf", "werewolves"), ("Harpy", "Harpies")])
def test_a_hidden_kind_is_known_by_its_plural(x_in_six, kind, said):
    monsters(x_in_six, kind, 2, shown=False)
    with refused("hidden from them"):
        keep_names_hidden(x_in_six.gm, f"Two {said} wait")
