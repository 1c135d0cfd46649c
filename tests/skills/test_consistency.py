"""Rows that name one another: what is refused, in a file and in the admin site alike."""

import pytest

from skills.documents import duplicate, faults_in, read_ruleset, write_ruleset
from skills.models import CharacterClass, Ruleset, Stat
from skills.rules.notation import recall
from skills.rules.refusal import Refusal
from tests.skills.admin_site import act, add, edit, latest, refusal, submit, url

FAULTY = [
    ("stats", {"formula": "12 + DXE"}, "no number in play called “DXE”. Did you mean DEX"),
    ("stats", {"formula": "Attack bonus"}, "“bonus” is no part of the formula"),
    ("stats", {"formula": "d6 + 1"}, "no dice or target"),
    ("stats", {"formula": "3; 4"}, "A stat is one number"),
    ("stats", {"formula": "12 / STR"}, "divide by zero"),
    ("stats", {"formula": "New + 1"}, "circle: New needs New"),
    ("stats", {"formula": "Climb"}, "called “Climb”"),
    ("stats", {"name": "climb"}, "and the skill Climb share a name"),
    ("stats", {"key": "climb"}, "share the key “climb”"),
    ("stats", {"name": "Dex score"}, "DEX score already has a meaning"),
    ("stats", {"key": "level"}, "Level already has a meaning"),
    ("stats", {"key": "to-hit"}, "could not read the key “to-hit”"),
    ("counters", {"name": "Gear lines"}, "Gear lines already has a meaning"),
    ("counters", {"name": "Melee"}, "and the roll Melee share a name"),
    ("counters", {"advances": True}, "Only one counter"),
    ("rolls", {"formula": "AC + 1"}, "no dice in it"),
    ("rolls", {"formula": "d20 > 5"}, "disagree"),
    ("items", {"adds": "Clim +1"}, "Did you mean Climb"),
    ("items", {"adds": "Silver +1"}, "nothing called “Silver”"),
    ("items", {"worn_adds": "AC +1, ac +2"}, "AC is given twice"),
    ("items", {"adds": "AC"}, "a name and then a whole number"),
    ("items", {"hit": "Mele"}, "“Mele” is neither a roll nor a formula"),
    ("items", {"hit": "d20 >= 12"}, "one total with no target"),
    ("items", {"hit": "melee", "against": "Armour"}, "no stat in play is called that"),
    ("items", {"against": "AC"}, "Only a roll to hit"),
    ("items", {"formula": "d6; d8", "does": "damage"}, "Damage is one total"),
    ("items", {"uses": 2}, "Only a spell or ability has uses"),
    ("items", {"name": "A" * 61}, "at most 60"),
]


def with_rows(ruleset, name, *rows):
    document = write_ruleset(ruleset)
    return document | {name: [*document[name], *rows]}


@pytest.mark.parametrize(("name", "values", "reason"), FAULTY, ids=lambda each: str(each)[:30])
def test_a_faulty_row_is_refused_in_a_file_and_in_a_form(host, x_in_six, name, values, reason):
    row, before = {"name": "New"} | values, write_ruleset(x_in_six)
    with pytest.raises(Refusal, match=reason):
        read_ruleset(with_rows(x_in_six, name, row))
    response = add(host, x_in_six, name, **row)
    assert reason in refusal(response)
    assert response.context["adminform"].form["name"].value() == row["name"]
    assert "successfully" not in response.text + host.get("/admin/").text
    assert write_ruleset(x_in_six) == before


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ([{"level": 1}, {"level": 1}], "Level 1 is listed twice"),
        ([{"level": 0}], "from 1 to 99"),
        ([{"level": 1, "stats": "Climb 3"}], "Monk, at level 1: .* nothing called “Climb”"),
        ([{"level": 1, "ranks": "Climb 7"}], "A rank is from 1 to 6"),
        ([{"level": 1, "hit_die": "d6 + CN"}], "called “CN”"),
        ([{"level": 3, "needs": 5}, {"level": 2, "needs": 9}], "less than an earlier level's 9"),
    ],
)
def test_a_faulty_class_table_is_refused(x_in_six, lines, reason):
    with pytest.raises(Refusal, match=reason):
        read_ruleset(with_rows(x_in_six, "classes", {"name": "Monk", "levels": lines}))


def test_a_circle_is_named_in_full(host, x_in_six):
    reason = refusal(edit(host, x_in_six.stats.get(key="uncounted"), formula="Load"))
    assert all(
        step in reason
        for step in ("Uncounted needs Load", "Load needs Lines", "Lines needs Uncounted")
    )


def test_a_chain_too_long_for_a_sheet_to_follow_is_refused(x_in_six):
    chain = [{"name": f"Step {n}", "formula": f"step_{n + 1}"} for n in range(12)]
    with pytest.raises(Refusal, match="Step 0 rests on too long a chain"):
        read_ruleset(with_rows(x_in_six, "stats", *chain, {"name": "Step 12"}))


@pytest.mark.parametrize(
    ("name", "key", "needed_by"),
    [
        ("stats", "attack", "the roll Melee"),
        ("counters", "silver", "the stat Lines"),
        ("rolls", "ranged", "the item Bow"),
        ("stats", "ranged_ac", "the item Bow"),
    ],
)
def test_a_row_that_another_needs_is_neither_retired_nor_deleted(
    host, x_in_six, name, key, needed_by
):
    row, before = getattr(x_in_six, name).get(key=key), write_ruleset(x_in_six)
    assert needed_by in refusal(edit(host, row, retired=True))
    assert needed_by in act(host, "retire", row).text
    assert needed_by in host.post(url(row, "delete", row.pk), {"post": "yes"}).text
    assert needed_by in act(host, "delete_selected", row, post="yes").text
    assert write_ruleset(x_in_six) == before


def test_a_row_that_nothing_needs_is_deleted_only_once_that_is_confirmed(host, x_in_six):
    move = x_in_six.stats.get(key="move")
    host.get(url(move, "delete", move.pk))
    assert "move" in latest(x_in_six).stats
    host.post(url(move, "delete", move.pk), {"post": "yes"})
    assert "move" not in latest(x_in_six).stats


def test_a_skill_with_free_ranks_can_be_retired_but_not_deleted(host):
    classic = Ruleset.objects.get(key="classic")
    stealth = classic.skills.get(key="stealth")
    assert "Halfling" in host.post(url(stealth, "delete", stealth.pk), {"post": "yes"}).text
    act(host, "retire", stealth)
    assert latest(duplicate(classic)).skills["stealth"].retired


def test_renaming_breaks_nothing_that_was_typed_by_name(host, x_in_six):
    add(host, x_in_six, "stats", name="Nerve", key="morale", formula="7")
    add(host, x_in_six, "rolls", name="Stand firm", key="rally", formula="2d6 <= nerve # Steady")
    names = {"adds": "Nerve +1, Stand firm −1", "hit": "Stand firm", "against": "Nerve"}
    add(host, x_in_six, "items", name="Banner", formula="d4 + Nerve", **names)
    line = {"levels-0-level": 1, "levels-0-stats": "Nerve 9", "levels-0-hit_die": "d4 + Nerve"}
    add(host, x_in_six, "classes", name="Monk", **line)

    assert edit(host, x_in_six.stats.get(key="morale"), name="Pluck").status_code == 302
    assert edit(host, x_in_six.rolls.get(key="rally"), name="Hold").status_code == 302
    catalogue = latest(duplicate(x_in_six))
    banner, monk = catalogue.items["banner"], catalogue.classes["monk"].at(1)
    assert catalogue.rolls["rally"].formula == "2d6 ≤ morale # Steady"
    assert banner.adds == (("morale", 1), ("rally", -1))
    assert (banner.hit, banner.against, banner.formula) == ("rally", "morale", "1d4 + morale")
    assert (monk.stats, monk.hit_die) == ((("morale", 9),), "1d4 + morale")


def test_a_weapon_follows_its_ammunition_through_a_renaming(host, x_in_six):
    edit(host, x_in_six.items.get(key="arrows"), name="Shafts")
    items = latest(x_in_six).items
    assert (items["bow"].ammunition, items["heavy-crossbow"].ammunition) == ("Shafts", "Bolts")


@pytest.mark.parametrize(
    ("typed", "sides", "span"), [("d66", (6, 6), (11, 66)), ("d20 + Attack vs 9", (20,), (3, 22))]
)
def test_a_stored_formula_means_what_the_dice_field_would(host, x_in_six, typed, sides, span):
    add(host, x_in_six, "rolls", name="Omen", formula=typed)
    formula = recall(latest(x_in_six).rolls["omen"].formula, {"Attack": 2})
    assert (formula.sides, formula.span) == (sides, span)


def test_a_retired_stat_keeps_its_name_from_other_numbers_only(host, x_in_six):
    x_in_six.stats.filter(key="move").update(retired=True)
    assert "share a name" in refusal(add(host, x_in_six, "counters", name="Move"))
    assert add(host, x_in_six, "skills", name="Move").status_code == 302


@pytest.mark.parametrize("name", ["To hit", "2nd wind", "D6 bonus", "X", "Dis", "士気"])
def test_a_key_made_from_any_name_can_be_read_in_a_formula(host, x_in_six, name):
    add(host, x_in_six, "stats", name=name)
    key = x_in_six.stats.get(name=name).key
    assert add(host, x_in_six, "rolls", name="Try", formula=f"d20 + {key}").status_code == 302


def test_a_new_row_may_take_the_name_of_a_retired_one_in_another_list(host, x_in_six):
    x_in_six.skills.filter(key="swim").update(retired=True)
    add(host, x_in_six, "rolls", name="Swim", formula="d20")
    add(host, x_in_six, "items", name="Fins", adds="Swim +1")
    assert latest(x_in_six).items["fins"].adds == (("swim-2", 1),)


def test_older_faults_can_be_mended_one_at_a_time(host, x_in_six):
    Stat.objects.filter(ruleset=x_in_six, key__in=["ac", "move"]).update(formula="gone")
    edit(host, x_in_six.stats.get(key="ac"), formula="10")
    [fault] = faults_in(x_in_six)
    assert "the stat Move" in fault


def test_a_class_table_is_edited_with_its_class_and_refused_whole(host, x_in_six):
    fighter = CharacterClass.objects.get(ruleset=x_in_six, key="fighter")
    edit(host, fighter, **{"levels-1-needs": 1800, "levels-19-DELETE": True})
    faulty = edit(host, fighter, name="Knight", **{"levels-0-stats": "Atack 5"})
    assert "Did you mean Attack" in refusal(faulty)
    assert "Atack 5</textarea>" in faulty.text
    now = latest(x_in_six).classes["fighter"]
    assert (now.name, now.at(2).needs, len(now.levels)) == ("Fighter", 1800, 19)


@pytest.mark.parametrize(
    ("system", "hidden"),
    [
        ("trained", {"top_level": 10}),
        ("trained", {"no_sure_things": True}),
        ("x-in-6", {"starting_points": 3}),
        ("x-in-6", {"difficulties": "10, 15"}),
    ],
)
def test_a_new_ruleset_cannot_save_a_field_that_its_system_hides(host, system, hidden):
    values = {"bands-0-lowest": 3, "bands-0-highest": 18, "bands-0-modifier": 0}
    values |= {"name": "Ours", "system": system, "difficulties": ""}
    assert "has no use for this" in refusal(submit(host, url(Ruleset, "add"), **values | hidden))
    submit(host, url(Ruleset, "add"), **values)
    assert duplicate(Ruleset.objects.get(name="Ours")).system == system


def test_a_line_keeps_its_level_and_no_level_has_two(host, x_in_six):
    fighter, before = x_in_six.classes.get(key="fighter"), write_ruleset(x_in_six)
    edit(host, fighter, **{"levels-0-level": 2, "levels-1-level": 1})
    assert "Level already exists" in refusal(edit(host, fighter, **{"levels-20-level": 3}))
    assert write_ruleset(x_in_six) == before
