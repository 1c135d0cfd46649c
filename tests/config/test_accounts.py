from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from config.accounts import links
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


def device_of(user):
    client = Client()
    client.force_login(user)
    return client


def set_password(client, username, current=""):
    posted = {"username": username, "new_password": "two sixes", "current_password": current}
    return client.post("/account/password/", posted)


@pytest.mark.parametrize("typed", ["émile", "Émile", "ÉMILE "])
def test_a_username_matches_whatever_its_case(client, typed):
    user = UserFactory()
    set_password(device_of(user), "Émile")
    client.post("/sign-in/", {"username": typed, "password": "two sixes"})
    assert get_user(client) == user


def test_a_username_is_taken_whatever_its_case():
    UserFactory(username="maud")
    assert "already exists" in set_password(device_of(UserFactory()), "Maud").text


@pytest.mark.parametrize("password", ["", "!", "guess"])
def test_no_password_signs_a_guest_in(client, password):
    client.post("/sign-in/", {"username": UserFactory().username, "password": password})
    assert get_user(client).is_anonymous


def test_adding_a_first_password_keeps_other_devices_signed_in():
    user = UserFactory()
    phone, laptop = device_of(user), device_of(user)
    set_password(phone, "maud")
    assert get_user(phone) == get_user(laptop) == user


def test_changing_a_password_ends_other_sessions_and_unused_links():
    user = UserFactory(password="snake eyes")
    phone, laptop, link = device_of(user), device_of(user), links.sign_in_url(user)
    set_password(phone, "maud", current="snake eyes")
    assert get_user(phone) == user
    assert get_user(laptop).is_anonymous
    assert laptop.post(link).status_code == 404


def test_a_signed_in_device_cannot_change_a_password_without_it_even_by_its_own_link():
    client = device_of(UserFactory(password="snake eyes"))
    client.post(client.post("/account/another-device/", follow=True).context["url"])
    assert "not your current password" in set_password(client, "maud", current="guess").text
    assert get_user(client).check_password("snake eyes")


@pytest.mark.parametrize(("minutes", "replaced"), [(14, True), (16, False)])
def test_the_hosts_link_replaces_a_forgotten_password_for_a_while(
    client, monkeypatch, minutes, replaced
):
    client.post(links.sign_in_url(UserFactory(password="snake eyes")))
    later = timezone.now() + timedelta(minutes=minutes)
    monkeypatch.setattr(timezone, "now", lambda: later)
    set_password(client, "maud")
    assert get_user(client).check_password("two sixes") == replaced


def test_a_guest_can_sign_a_lost_phone_out():
    user = UserFactory()
    phone, laptop = device_of(user), device_of(user)
    link = links.url_of(links.another_device_token(user))
    laptop.post("/account/sign-out-elsewhere/")
    assert get_user(laptop) == user
    assert get_user(phone).is_anonymous
    assert phone.post(link).status_code == 404


def test_strengthening_an_old_hash_signs_nobody_out(client):
    user = UserFactory()
    user.password = weak = make_password("two sixes", salt="short")
    user.save()
    phone = device_of(user)
    client.post("/sign-in/", {"username": user.username, "password": "two sixes"})
    assert get_user(client).password != weak
    assert get_user(phone) == user


def test_a_name_is_tidied_and_saved():
    client = device_of(UserFactory())
    client.post("/account/", {"name": " Maud \n the\u200b Bold\a"})
    assert get_user(client).name == "Maud the Bold"


@pytest.mark.parametrize(("password", "warned"), [(None, True), ("two sixes", False)])
def test_only_a_guest_is_warned_before_signing_out(password, warned):
    client = device_of(UserFactory(password=password))
    assert ("You have no password" in client.get("/sign-out/").text) == warned
    assert get_user(client).is_authenticated
    client.post("/sign-out/")
    assert get_user(client).is_anonymous


def test_a_session_is_renewed_for_a_year_on_its_first_use_each_day():
    client = device_of(UserFactory())
    session = client.session
    session["renewed"] = "2020-01-01"
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))

    assert client.get("/account/").cookies["sessionid"]["max-age"] == 365 * 24 * 60 * 60
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)
    assert "sessionid" not in client.get("/account/").cookies


def test_a_passer_by_gets_no_session(client):
    client.get("/", follow=True)
    assert not Session.objects.exists()


def test_the_admin_site_has_no_door_of_its_own(client):
    host = UserFactory(password="two sixes", is_staff=True, is_superuser=True)
    credentials = {"username": host.username, "password": "two sixes"}
    door = client.post("/admin/login/", credentials).url
    assert door == "/sign-in/?next=/admin/"
    assert get_user(client).is_anonymous
    assert client.post(door, credentials).url == "/admin/"
    assert client.get(f"/admin/accounts/user/{host.pk}/change/").status_code == 200
    assert client.post("/admin/logout/").url == "/sign-out/"


def test_a_player_is_told_that_the_admin_site_is_not_theirs():
    assert device_of(UserFactory()).get("/admin/", follow=True).status_code == 403
