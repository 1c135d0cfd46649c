"""Every route and socket, tried by everyone."""

import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.test import Client

from characters.campaigns import actions
from config.accounts import links
from config.accounts.models import User
from rolls.live.hub import UNWELCOME
from rolls.live.routing import websocket_urlpatterns
from tests.factories import UserFactory
from tests.game import Person
from tests.security.routes import ADMIN, BOTH, IN_A_CAMPAIGN, POST, ROLES, RULES, SITE, SOCKETS
from tests.security.scene import undone
from tests.table import everything_played


def send(scene, client, method, address):
    """With enough filled in that no form is refused before its sender's rights are looked at."""
    fields = {"skill": "climb", "name": "Edda", "value": "Edda", "by": 1, "reason": "A slip"}
    fields |= {"character": scene.maud.pk, "who": scene.maud.pk, "to": scene.table.teammate.pk}
    if method == "GET":
        return client.get(address, {"skill": "climb"})
    return client.post(address, fields)


def admin_address(route):
    pattern = re.sub(r"\(\?P<app_label>(\w+).*?\)", r"\1", route.pattern)
    return "/" + re.sub(r"\(\?P<.*?\)|<.*?>", "1", pattern).replace("^", "").rstrip("$")


def asks_to_sign_in(response):
    return response.get("Location", "").startswith("/sign-in/?next=")


def test_every_route_and_socket_has_one_rule():
    assert sorted(route.name or route.pattern for route in SITE) == sorted(RULES)
    assert [str(route.pattern) for route in websocket_urlpatterns] == list(SOCKETS)


@pytest.mark.parametrize("role", ROLES)
def test_each_route_admits_exactly_those_that_its_rule_names(scene, role):
    token = links.sign_in_url(UserFactory()).split("/")[-2]
    before, pages = everything_played(), ("/", scene.table.url("table"))
    for route in SITE:
        roles, methods = RULES[route.name]
        address = scene.address(route, **({"token": token} if route.name == "link" else {}))
        for method in BOTH:
            with undone():
                response = send(scene, scene.client(role), method, address)
                status, where = response.status_code, f"{method} {route.name}"
                if status == 405:
                    assert method not in methods, where
                elif response.get("Location") in pages and method not in methods:
                    assert method == "GET", where
                elif role in roles:
                    assert method in methods, where
                    assert status in (200, 204, 302, 422), where
                    assert not asks_to_sign_in(response), where
                elif role == "anonymous":
                    assert asks_to_sign_in(response), where
                else:
                    assert status == (404 if role == "outsider" else 403), where
                if method == "GET" or role not in roles:
                    assert everything_played() == before, where


def test_a_device_has_the_rights_of_its_seat_and_none_once_it_is_cut_off(scene):
    seat, device = scene.table.player, Client()
    user = seat.devices.create(user=UserFactory(), code=456).user
    device.force_login(user)
    owner = scene.client("owner")
    tries = [(method, scene.address(route)) for route in IN_A_CAMPAIGN for method in BOTH]

    def status(client, method, address):
        with undone():
            return send(scene, client, method, address).status_code

    for each in tries:
        assert status(device, *each) == status(owner, *each), each
    actions.cut_off(scene.table.gm, seat.pk, user.pk)
    for route in IN_A_CAMPAIGN:
        for method in RULES[route.name][1]:
            response = send(scene, device, method, scene.address(route))
            assert (response.status_code, "cut off" in response.text) == (403, True), route.name


@pytest.mark.parametrize("role", ["anonymous", "teammate", "gm", "host"])
def test_no_answer_may_be_stored_but_the_manifest(scene, role):
    addresses = [scene.address(route) for route in SITE if route.name != "manifest"]
    for address in [*addresses, *map(admin_address, ADMIN), "/nowhere/"]:
        for method in BOTH:
            with undone():
                client = scene.client("gm" if role == "host" else role)
                if role == "host":
                    User.objects.update(is_staff=True, is_superuser=True)
                allowed = send(scene, client, method, address)["Cache-Control"].split(", ")
                assert {"private", "no-store"} <= set(allowed), (method, address)


def test_signing_in_after_any_post_leads_to_a_page_and_repeats_nothing(scene):
    gm = scene.table.gm.user
    gm.set_password("two sixes")
    gm.save()
    before, credentials = everything_played(), {"username": gm.username, "password": "two sixes"}
    for route in SITE:
        if RULES[route.name][1] == POST:
            client = scene.client("anonymous")
            door = send(scene, client, "POST", scene.address(route)).url
            page = client.post(door, credentials, follow=True)
            assert page.status_code == 200, route.name
            assert "press it again" in page.text, route.name
    assert everything_played() == before


def test_no_post_is_heard_without_its_csrf_token(scene):
    client = scene.client("outsider")
    client.handler.enforce_csrf_checks = True
    for route in SITE:
        assert client.post(scene.address(route)).status_code == 403, route.name


def test_an_archived_campaign_can_be_read_and_not_changed(scene):
    actions.archive(scene.table.gm)
    client, before = scene.client("gm"), everything_played()
    for route in IN_A_CAMPAIGN:
        if "GET" in RULES[route.name][1]:
            assert send(scene, client, "GET", scene.address(route)).status_code == 200, route.name
        if route.name not in ("reopen", "leave", "give-up-device", "cut-off"):
            response = send(scene, client, "POST", scene.address(route))
            assert response.status_code == 405 or "is archived" in response.text, route.name
    assert everything_played() == before


@pytest.mark.parametrize("role", ROLES)
def test_the_admin_site_is_shut_to_everyone_at_a_table(scene, role):
    client = scene.client(role)
    for route in ADMIN:
        address = admin_address(route)
        for method in BOTH:
            location = send(scene, client, method, address).get("Location")
            if address == "/admin/login/":
                assert location == ("/sign-in/?next=/admin/" if role == "anonymous" else None)
            else:
                assert re.match("/admin/login/|/sign-out/$|/account/$", location), address


def test_the_admin_site_has_no_page_for_the_history():
    assert not any(map(admin.site.is_registered, apps.get_app_config("rolls").get_models()))


def test_no_permission_lets_an_editor_change_accounts_or_erase_campaigns(scene, client):
    editor = UserFactory(is_staff=True)
    editor.user_permissions.set(Permission.objects.all())
    client.force_login(editor)
    for page in (
        f"accounts/user/{editor.pk}/change/",
        f"accounts/user/{scene.table.gm.user_id}/password/",
        f"accounts/user/{scene.table.gm.user_id}/delete/",
        f"campaigns/campaign/{scene.campaign.pk}/delete/",
    ):
        assert client.post(f"/admin/{page}", {"post": "yes"}).status_code == 403, page


def test_each_socket_admits_exactly_those_that_its_rule_names(game):
    people = {role: game.person("player" if role == "owner" else role) for role in ROLES[1:]}
    people["anonymous"] = Person(game, game.server.url, None, None, "none", None)
    [rules] = SOCKETS.values()
    for query, roles in rules.items():
        for role, person in people.items():
            socket = person.connect(query.format(character=people["owner"].character))
            if role in roles:
                assert 'id="prompts"' in socket.frame(), (query, role)
            else:
                assert socket.to_the_end() == ("", UNWELCOME), (query, role)
