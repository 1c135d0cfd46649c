import pytest
from django.contrib.auth import get_user
from django.test import Client

from config.accounts.allowances import Allowance, Allowances
from tests.factories import UserFactory

RIGHT = "two sixes"


@pytest.fixture
def ada(db, clock):
    return UserFactory(username="ada", password=RIGHT)


def attempt(username, password, address="table", client=None):
    posted = {"username": username, "password": password}
    response = (client or Client()).post("/sign-in/", posted, REMOTE_ADDR=address)
    if response.status_code == 302:
        return "in"
    return "wait" if "too many wrong passwords" in response.text else "wrong"


def test_after_ten_wrong_passwords_there_is_one_try_a_minute(ada, clock):
    assert [attempt(name, "guess") for name in ("ada", "ADA") * 5] == ["wrong"] * 10
    assert attempt("ada", RIGHT) == "wait"
    clock(59)
    assert attempt("ada", RIGHT) == "wait"
    clock(1)
    assert [attempt("ada", "guess"), attempt("ada", "guess")] == ["wrong", "wait"]
    clock(60)
    assert attempt("ada", RIGHT) == "in"


def test_a_name_that_nobody_has_is_answered_in_the_same_way(ada):
    assert [attempt("nobody", "guess") for _ in range(11)] == ["wrong"] * 10 + ["wait"]


def test_right_passwords_are_not_counted(ada):
    assert {attempt("ada", RIGHT) for _ in range(40)} == {"in"}


def test_hammering_one_name_shuts_out_neither_the_table_nor_its_owner_elsewhere(ada, clock):
    UserFactory(username="bea", password=RIGHT)
    for _ in range(150):
        attempt("ada", "guess")
        clock(5)
    assert attempt("bea", RIGHT) == attempt("ada", RIGHT, "home") == "in"


def test_guesses_from_many_addresses_are_slowed_but_a_known_browser_gets_in(ada):
    own, strangers = Client(), Client()
    UserFactory(username="eve", password=RIGHT)
    for name, client in (("ada", own), ("eve", strangers)):
        attempt(name, RIGHT, client=client)
        del client.cookies["sessionid"]
    assert [attempt("ada", "guess", f"far {n}") for n in range(31)] == ["wrong"] * 30 + ["wait"]
    assert attempt("ada", RIGHT, client=strangers) == "wait"
    assert attempt("ada", RIGHT, client=own) == "in"


def test_one_address_cannot_try_name_after_name(ada):
    assert [attempt(f"name{n}", "guess") for n in range(101)] == ["wrong"] * 100 + ["wait"]


def test_behind_a_proxy_guesses_count_against_the_visitors_own_address(game):
    web = game.person("outsider").web

    def must_wait(address):
        posted, headers = {"username": "ada", "password": "guess"}, {"X-Forwarded-For": address}
        return (
            "too many" in web.post(f"{game.server.url}/sign-in/", data=posted, headers=headers).text
        )

    assert any(must_wait("127.0.0.2") for _ in range(15))
    assert not must_wait("127.0.0.3")


def test_the_current_password_cannot_be_guessed_on_a_signed_in_device(ada, client):
    client.force_login(ada)
    for password in ["guess"] * 10 + [RIGHT]:
        response = client.post("/account/delete/", {"current_password": password, "sure": "on"})
    assert "too many wrong passwords" in response.text
    assert get_user(client) == ada


def test_a_flood_of_names_does_not_wipe_the_count(clock):
    turns, spent = Allowances(), Allowance("ada", 1, 60)
    turns.take(spent)
    for number in range(5000):
        turns.take(Allowance(str(number), 1, 1))
    assert turns.take(spent) == 60
