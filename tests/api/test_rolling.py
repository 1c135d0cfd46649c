import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from characters.actions.items import add_item, add_list
from characters.campaigns.actions import set_gm
from tests.api.scripts import Script, refusal
from tests.table import client_for, everything_played, fresh


def test_a_skill_is_rolled_with_its_modifier_and_difficulty(trained, scout, faces):
    faces(9)
    script = Script(trained.player)
    made = script.roll(character=scout.pk, skill="open", modifier=2, difficulty=16)
    assert (made["total"], made["outcome"], made["visibility"]) == (16, "success", "everyone")
    exported = client_for(trained.player).get(trained.url("export-history", "json")).getvalue()
    assert made == json.loads(exported)["entries"][-1]


def test_a_skill_has_its_effect_on_its_target(x_in_six, healer, patient, faces):
    faces(1)
    script, aid = Script(x_in_six.player), {"character": healer.pk, "skill": "first-aid"}
    assert script.roll(**aid, target=patient.pk)["subject"] == "Osric"
    assert x_in_six.flesh(patient) == 6
    again = script.post(**aid, subject="Osric")
    assert (refusal(again), "already had First Aid" in again.text) == ((422, "refused"), True)


def test_a_skills_own_choices_reach_it(x_in_six, thief, faces):
    faces(1, 4)
    script = Script(x_in_six.player)
    assert script.roll(character=thief.pk, skill="stealth", mode="sneak")["note"] == "Sneak up"
    attack = script.roll(character=thief.pk, skill="sneak-attack", formula="d4", subject="Cook")
    assert attack["total"] == 12


def test_a_weapon_and_a_saved_formula_are_rolled_by_id(x_in_six, healer, guard, faces):
    add_list(x_in_six.player, healer.pk, "gear", "Sword")
    add_item(x_in_six.player, healer.pk, "formula", {"name": "Fall", "formula": "2d6"})
    script = Script(x_in_six.player)
    sheet = script.read(f"characters/{healer.pk}")["sheet"]
    faces(19, 6, 3, 4)
    hit = script.roll(character=healer.pk, item=sheet["weapons"][0]["id"], target=guard.pk)
    assert (hit["outcome"], hit["totals"][-1], hit["difficulty"]) == ("success", 6, None)
    fall = script.roll(character=healer.pk, item=sheet["formulas"][0]["id"])
    assert (fall["note"], fall["total"]) == ("Fall", 7)


def test_a_blind_roll_gives_no_result_however_often_it_is_sent(x_in_six, healer, faces):
    faces(1)
    script = Script(x_in_six.player)
    for _ in range(2):
        made = script.roll("a", character=healer.pk, skill="climb", visibility="gm")
        assert (made["dice"], made["total"], made["outcome"]) == ([], None, "")


def test_an_npcs_roll_is_secret_unless_the_gm_says_otherwise(x_in_six, guard, faces):
    faces(1, 1)
    script, climb = Script(x_in_six.gm), {"character": guard.pk, "skill": "climb"}
    assert script.roll(**climb)["visibility"] == "gm"
    assert script.roll(**climb, visibility="everyone")["visibility"] == "everyone"


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"formula": "d6", "visibilty": "gm"}, "visibilty"),
        ({"formula": "d6", "visibility": "GM"}, "visibility"),
        ({"formula": "d6", "visibility": ""}, "visibility"),
        ({"formula": "d6", "secret": True}, "secret"),
        ({"formula": "d6", "modifier": 21}, "modifier"),
        ({"formula": "d6", "modifier": True}, "modifier"),
        ({"formula": "d6", "difficulty": 4}, "difficulty"),
        ({"formula": "d6", "skill": "climb"}, "formula"),
        ({"formula": "\ud800"}, "formula"),
        ({"item": "axe", "skill": "climb"}, "skill"),
        ({"skill": "climb", "character": None}, "character"),
        ({}, "a skill, a formula or an item"),
    ],
)
def test_a_field_that_would_be_ignored_rolls_nothing(x_in_six, healer, body, named):
    before = everything_played()
    answer = Script(x_in_six.player).post(**{"character": healer.pk} | body)
    assert (refusal(answer), named in answer.json()["reason"]) == ((422, "invalid"), True)
    assert everything_played() == before


def test_a_visibility_in_the_query_rolls_nothing(x_in_six, faces):
    script = Script(x_in_six.player)
    address = f"{script.table}rolls?visibility=gm"
    answer = script.client.post(address, {"formula": "d6"}, "application/json")
    assert refusal(answer) == (422, "invalid")


def test_an_ambiguous_formula_lists_readings_that_can_be_rolled(x_in_six):
    script = Script(x_in_six.player)
    answer = script.post(formula="4d6>3")
    assert refusal(answer) == (422, "ambiguous")
    assert not x_in_six.campaign.rolls.exists()
    rolled = {script.roll(formula=each["text"])["formula"] for each in answer.json()["readings"]}
    assert len(rolled) == len(answer.json()["readings"]) > 1


def test_a_key_rolls_once_for_each_seat(x_in_six, faces):
    faces(1, 2, 3, 4, 5)
    bea, again, cal = (Script(seat) for seat in (*[x_in_six.player] * 2, x_in_six.teammate))
    first = bea.roll("a", formula="d6", visibility="private")
    assert again.roll("a", visibility="private", formula="d6") == first
    assert refusal(bea.post("a", formula="d6")) == (422, "key_reused")
    others = ((bea, "b"), (cal, "a"), (bea, None), (bea, None))
    assert [script.roll(key, formula="d6")["total"] for script, key in others] == [2, 3, 4, 5]


def test_a_refused_roll_does_not_use_up_its_key(x_in_six, faces):
    faces(3)
    script = Script(x_in_six.player)
    assert refusal(script.post("a", formula="d")) == (422, "refused")
    assert script.roll("a", formula="d6")["total"] == 3
    for key in ("", "a" * 256):
        assert refusal(script.post(key, formula="d6")) == (422, "invalid")


def test_a_key_does_not_show_a_former_gm_their_secret_roll(x_in_six, faces):
    faces(3)
    set_gm(x_in_six.gm, x_in_six.player.pk, True)
    script = Script(x_in_six.gm)
    script.roll("a", formula="d6", visibility="gm")
    set_gm(fresh(x_in_six.player), x_in_six.gm.pk, False)
    assert refusal(script.post("a", formula="d6", visibility="gm")) == (404, "not_found")


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("formulas", "statuses"), [(["d6"] * 4, [200] * 4), (["d6", "d8", "d10"], [200, 422, 422])]
)
def test_one_key_sent_several_times_at_once_makes_one_roll(x_in_six, faces, formulas, statuses):
    faces(3)
    start, scripts = Barrier(len(formulas)), [Script(x_in_six.player) for _ in formulas]

    def send(script, formula):
        try:
            start.wait()
            return script.post("a", formula=formula).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(formulas)) as threads:
        assert sorted(threads.map(send, scripts, formulas)) == statuses
    assert x_in_six.campaign.rolls.get().faces == [3]


def test_tokens_and_pages_share_their_owners_pace(x_in_six, settings, clock):
    settings.WRITES_PER_MINUTE = 3
    bea, page = x_in_six.player, client_for(x_in_six.player)
    assert page.post(x_in_six.url("new-roll"), {"formula": "d6"}).status_code == 200
    assert refusal(Script(bea, read_only=True).post(formula="d6")) == (403, "read_only")
    *made, excess = (Script(bea).post(formula="d6") for _ in range(3))
    assert [answer.status_code for answer in made] == [200, 200]
    assert (refusal(excess), excess["Retry-After"]) == ((429, "too_often"), "20")
    assert page.post(x_in_six.url("new-roll"), {"formula": "d6"}).status_code == 429
    assert Script(bea).read("history")
    assert Script(x_in_six.teammate).roll(formula="d6")
