import pytest

from characters.actions.items import add_item, add_list
from characters.actions.sheet import set_field
from tests.api.scripts import Script, refusal


def sheet(seat, character):
    return Script(seat).read(f"characters/{character.pk}")["sheet"]


def by(field, rows):
    return {row[field]: row for row in rows}


def test_an_x_in_six_sheet_has_its_derived_numbers_and_exact_odds(x_in_six):
    bea = x_in_six.player
    maud = x_in_six.character(bea, "Maud", ranks={"climb": 4}, charisma=18, max_flesh=10, flesh=5)
    add_list(bea, maud.pk, "gear", "Sword")
    add_item(bea, maud.pk, "formula", {"name": "Fall", "formula": "2d6"})
    add_item(bea, maud.pk, "counter", {"name": "Luck", "value": 2})
    read = sheet(bea, maud)
    skills = by("key", read["skills"])
    assert skills["climb"]["odds"] == {"fraction": "2/3", "probability": 2 / 3, "difficulty": None}
    assert (skills["climb"]["number"], skills["climb"]["figure"]) == (4, "4 in 6")
    assert skills["stealth"]["odds"] is skills["sneak-attack"]["odds"] is None
    assert read["attributes"][-1] == {"key": "charisma", "score": 18, "modifier": 3}
    assert read["pools"][-1] == {"key": "flesh", "name": "Flesh", "value": 5, "maximum": 10}
    assert by("name", read["counters"])["Luck"]["value"] == 2
    assert by("key", read["stats"])["ac"]["value"] == 12
    poison = by("name", read["rolls"])["Poison"]
    assert (poison["figure"], poison["odds"]["fraction"]) == ("16+", "1/4")
    assert [(each["name"], each["figures"][-1]) for each in read["weapons"]] == [("Sword", "d8")]
    assert [each["figures"] for each in read["formulas"]] == [["2d6"]]


def test_trained_odds_say_what_they_are_against(trained, scout):
    read = sheet(trained.player, scout)
    skills = by("key", read["skills"])
    assert (skills["spot"]["number"], skills["spot"]["trained"]) == (5, True)
    assert skills["spot"]["odds"] == {"fraction": "11/20", "probability": 0.55, "difficulty": 15}
    assert read["skill_points"] == 3
    unusable = [skill for skill in skills.values() if not skill["rollable"]]
    assert {skill["odds"] for skill in unusable} == {None}


@pytest.mark.parametrize("system", ["x_in_six", "trained"])
def test_a_draft_can_be_read_by_its_player_and_no_other(request, db, system):
    table = request.getfixturevalue(system)
    draft = table.character(table.player, "Maud", draft=True)
    assert sheet(table.player, draft)["finished"] is False
    assert Script(table.teammate).read("characters") == []
    assert refusal(Script(table.teammate).get(f"characters/{draft.pk}")) == (403, "forbidden")


def test_a_player_gets_of_others_only_what_the_party_list_shows(x_in_six, healer, patient, guard):
    x_in_six.npc("Assassin")
    script = Script(x_in_six.player)
    own, teammate, npc = script.read("characters")
    assert [(each["name"], each["can_roll"]) for each in (own, teammate, npc)] == [
        ("Mira", True),
        ("Osric", False),
        ("Guard", False),
    ]
    assert teammate["health"][-1] == {"name": "Flesh", "value": 5, "maximum": 10}
    assert (npc["npc"], npc["level"], npc["health"]) == (True, None, [])
    for other in (teammate, npc):
        assert script.read(f"characters/{other['id']}") == other | {"sheet": None}


def test_a_gm_gets_everyone_who_is_not_retired(x_in_six, healer, patient):
    hidden = x_in_six.npc("Assassin")
    set_field(x_in_six.gm, patient.pk, "retired", True)
    listed = Script(x_in_six.gm).read("characters")
    assert [(each["name"], each["npc"]) for each in listed] == [("Mira", False), ("Assassin", True)]
    assert sheet(x_in_six.gm, hidden)["skills"]
    assert sheet(x_in_six.gm, patient)["retired"]


def test_a_hidden_npc_is_like_an_id_that_was_made_up(x_in_six, healer):
    script = Script(x_in_six.player)

    def answers(pk):
        sent = [
            script.get(f"characters/{pk}"),
            script.post(character=pk, formula="d6"),
            script.post(character=healer.pk, skill="first-aid", target=pk),
        ]
        return [(answer.status_code, answer.text) for answer in sent]

    hidden = answers(x_in_six.npc("Assassin").pk)
    assert hidden == answers("0123456789abcdef")
    assert [status for status, _ in hidden] == [404, 404, 422]
