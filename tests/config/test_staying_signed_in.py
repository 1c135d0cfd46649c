"""A guest has only a cookie, so nothing but signing out may cost them it."""

import re
import shutil
from datetime import timedelta
from types import SimpleNamespace

import httpx
import pytest
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.utils import timezone

from config import housekeeping
from tests.factories import UserFactory
from tests.server import Server

YEAR = 366 * housekeeping.DAY


@pytest.fixture
def web():
    """Like a browser, it keeps cookies by host and takes no notice of the port."""
    with httpx.Client(trust_env=False, timeout=20) as client:
        yield client


@pytest.fixture
def other(prepared_data, tmp_path):
    """A second installation, with a secret key of its own."""
    server = Server(tmp_path / "other")
    shutil.copytree(prepared_data, server.data)
    server.shell("from config.models import SecretKey; SecretKey.objects.all().delete()")
    server.start()
    yield server
    server.stop()


def send_form(web, url, **fields):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', web.get(url).text)[1]
    return web.post(url, data={**fields, "csrfmiddlewaretoken": token})


def name_at(web, server):
    found = re.search(r'name="name" value="(\w+)"', web.get(f"{server.url}/account/").text)
    return found and found[1]


def test_two_installations_on_one_host_leave_each_others_cookies_alone(server, other, web):
    send_form(web, server.host_link, name="Ada")
    send_form(web, f"{server.url}/account/", name="Ada")
    first = dict(web.cookies)
    assert {name.split("-", 2)[2] for name in first} == {
        "sessionid",
        "csrftoken",
        "known-browser",
        "messages",
    }

    send_form(web, other.host_link, name="Bea")
    assert name_at(web, other) == "Bea"
    send_form(web, f"{other.url}/sign-out/")
    assert first.items() <= dict(web.cookies).items()
    assert name_at(web, server) == "Ada"


def test_a_restore_brings_back_those_who_visited_the_empty_installation(server, other, web):
    send_form(web, server.host_link, name="Ada")
    backup = str(server.data.parent / "backup.sqlite3")
    server.run("backup", backup)
    assert name_at(web, other) is None
    send_form(web, other.host_link, name="Bea")

    other.stop()
    other.run("restore", backup)
    other.start()
    assert name_at(web, other) == "Ada"


def test_a_cookie_from_the_first_release_is_carried_over(game, other, web):
    player = game.person("player")
    web.cookies.set("sessionid", player.cookies["sessionid"])
    assert name_at(web, other) is None
    assert web.get(player.table).status_code == 200
    del web.cookies["sessionid"]
    assert web.get(player.table).status_code == 200


def test_a_session_that_the_first_release_renewed_today_gets_its_new_cookie(db, client):
    client.force_login(UserFactory())
    session = client.session
    session["renewed"] = timezone.localdate().isoformat()
    session.save()
    assert "sessionid" in client.get("/account/").cookies


def test_a_cookie_whose_session_is_missing_is_kept_in_case_of_a_restore(db, client):
    client.force_login(UserFactory())
    stored = Session.objects.get()
    Session.objects.all().delete()
    assert client.get("/account/").status_code == 302
    stored.save()
    assert client.get("/account/").status_code == 200


@pytest.mark.parametrize("days_out", [400, -400])
def test_a_wrong_clock_signs_nobody_out_then_or_afterwards(db, client, monkeypatch, days_out):
    client.force_login(UserFactory())
    wrong = timezone.now() + timedelta(days=days_out)
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: wrong)
        assert client.get("/account/").status_code == 200
    assert client.get("/account/").status_code == 200


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("nights", "kept"),
    [
        ([], True),
        ([housekeeping.DAY] * 29, True),
        ([housekeeping.DAY] * 30, False),
        ([housekeeping.DAY] * 29 + [YEAR, housekeeping.DAY], True),
        ([housekeeping.DAY] * 29 + [-YEAR, housekeeping.DAY], True),
    ],
    ids=["a start", "29 days", "30 days", "a jump forward", "a jump back"],
)
def test_expired_sessions_go_only_after_a_month_of_steady_clock(client, monkeypatch, nights, kept):
    client.force_login(UserFactory())
    Session.objects.update(expire_date=timezone.now())
    to_come, passed = iter(nights), []
    clock = SimpleNamespace(time=lambda: sum(passed), sleep=lambda _: passed.append(next(to_come)))
    monkeypatch.setattr(housekeeping, "time", clock)
    with pytest.raises(StopIteration):
        housekeeping._every_day()
    assert get_user(client).is_authenticated == kept
