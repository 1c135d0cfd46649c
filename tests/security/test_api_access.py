"""Every address of the API, tried by everyone. A new one fails the tests until it has a rule."""

import pytest
from django.test import Client

from characters.campaigns import actions
from config.api.views import api
from tests.api.scripts import Script, refusal
from tests.factories import SeatFactory, UserFactory
from tests.security.routes import BOTH, OWNER, ROLES, SIGNED_IN, SITE, TABLE
from tests.security.scene import Scene, undone
from tests.security.test_access import send
from tests.table import everything_played

API_RULES = {
    ("GET", "campaigns"): SIGNED_IN,
    ("GET", "campaigns/{slug}/characters"): TABLE,
    ("GET", "campaigns/{slug}/characters/{id}"): TABLE,
    ("GET", "campaigns/{slug}/history"): TABLE,
    ("POST", "campaigns/{slug}/rolls"): OWNER,
}
AT_A_TABLE = [route for route in API_RULES if "{slug}" in route[1]]


def bearer(scene, role, **options):
    seat = getattr(scene.table, "player" if role == "owner" else role, None)
    return Script(seat, **options).client if seat else Client()


def call(scene, client, method, path):
    address = "/api/v1/" + path.format(slug=scene.campaign.slug, id=scene.maud.pk)
    if method == "GET":
        return client.get(address)
    return client.post(address, {"character": scene.maud.pk, "skill": "climb"}, "application/json")


def test_every_operation_has_one_rule(db):
    paths = Client().get("/api/v1/openapi.json").json()["paths"]
    found = [(way.upper(), path.removeprefix("/api/v1/")) for path in paths for way in paths[path]]
    assert sorted(found) == sorted(API_RULES)
    # Beside those are only the document, and the root that django-ninja adds, which is a 404.
    assert len(api.urls[0]) == len(paths) + 2


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize("role", ROLES)
def test_each_operation_admits_exactly_those_that_its_rule_names(scene, role, read_only):
    client, before = bearer(scene, role, read_only=read_only), everything_played()
    for (method, path), roles in API_RULES.items():
        with undone():
            answer = call(scene, client, method, path)
            if role == "anonymous":
                assert refusal(answer) == (401, "no_token"), path
                assert answer["WWW-Authenticate"] == "Bearer"
            elif read_only and method == "POST":
                assert refusal(answer) == (403, "read_only"), path
            elif role in roles:
                assert answer.status_code == 200, path
            else:
                expected = (404, "not_found") if role == "outsider" else (403, "forbidden")
                assert refusal(answer) == expected, path
            has_rolled = method == "POST" and answer.status_code == 200
            assert (everything_played() != before) == has_rolled, path
            assert {"private", "no-store"} <= set(answer["Cache-Control"].split(", ")), path


@pytest.mark.parametrize("role", ROLES[2:])
def test_only_its_player_and_the_gm_get_a_sheet(scene, role):
    answer = call(scene, bearer(scene, role), "GET", "campaigns/{slug}/characters/{id}")
    assert bool(answer.json()["sheet"]) == (role in OWNER)


def test_a_browsers_sign_in_opens_no_operation(scene):
    for route in API_RULES:
        answer = call(scene, scene.client("gm"), *route)
        assert (refusal(answer), bool(answer.cookies)) == ((401, "no_token"), False), route


def test_a_token_opens_no_page(scene):
    token = Script(scene.table.gm).token
    for route in SITE:
        for method in BOTH:
            answers = []
            for headers in ({}, {"Authorization": f"Bearer {token}"}):
                with undone():
                    answer = send(scene, Client(headers=headers), method, scene.address(route))
                    answers.append((answer.status_code, answer.get("Location")))
            assert answers[0] == answers[1], route.name


@pytest.mark.parametrize("how", ["cut off", "removed"])
def test_a_token_has_its_owners_seat_until_they_lose_it(scene, how):
    gm, seat = scene.table.gm, scene.table.player
    user = seat.devices.create(user=UserFactory(), code=456).user
    client = Script(seat, user).client
    assert {call(scene, client, *route).status_code for route in API_RULES} == {200}
    if how == "cut off":
        actions.cut_off(gm, seat.pk, user.pk)
    else:
        actions.remove_player(gm, seat.pk)
    for route in AT_A_TABLE:
        answer = call(scene, client, *route)
        assert (refusal(answer), how in answer.text) == ((403, "seat_lost"), True), route
    assert call(scene, client, "GET", "campaigns").json() == []


def test_an_archived_campaign_can_be_read_and_not_rolled_in(scene):
    actions.archive(scene.table.gm)
    client, before = bearer(scene, "gm"), everything_played()
    for method, path in API_RULES:
        answer = call(scene, client, method, path)
        assert (
            answer.status_code == 200 if method == "GET" else refusal(answer) == (422, "archived")
        )
    assert everything_played() == before


def test_an_id_or_a_cursor_must_be_of_its_campaign(scene):
    elsewhere, maud = Scene(), scene.maud.pk
    there = SeatFactory(campaign=elsewhere.campaign, user=scene.table.gm.user, is_gm=True)
    script, before = Script(scene.table.gm), everything_played()
    answers = [
        script.get(f"characters/{elsewhere.maud.pk}"),
        script.post(character=elsewhere.maud.pk, formula="d6"),
        script.post(character=maud, item=elsewhere.saved.pk),
        script.post(character=maud, skill="hide", opposed=True, target=elsewhere.npc.pk),
        script.get("history", cursor=Script(there).read("history")["cursor"]),
    ]
    assert [answer.status_code for answer in answers] == [404, 404, 404, 422, 422]
    assert everything_played() == before
