import re
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from characters.campaigns.leaving import delete_account
from config.accounts import tokens
from config.accounts.models import Token, User
from tests.api.scripts import Script, refusal
from tests.factories import SeatFactory, UserFactory

pytestmark = pytest.mark.django_db


@pytest.fixture
def seat(client):
    seat = SeatFactory(user__username="sam", user__name="Sam", user__password="two sixes")
    client.force_login(seat.user)
    return seat


def make(client, name="Overlay", **fields):
    return client.post("/account/make-token/", {"token-name": name, **fields}, follow=True)


def shown(page):
    return re.findall(r"boxcars_\w+", page.text)


def campaigns(token, **options):
    return Client().get(
        "/api/v1/campaigns", headers={"Authorization": f"Bearer {token}"}, **options
    )


def test_a_token_is_shown_once_and_stored_nowhere(client, seat):
    [token] = shown(make(client))
    assert [each["slug"] for each in campaigns(token).json()] == [seat.campaign.slug]
    assert not shown(client.get("/account/"))
    stored = [*Token.objects.values(), *(each.get_decoded() for each in Session.objects.all())]
    assert token.split("_")[-1] not in f"{stored} {client.cookies}"


def test_the_form_sent_again_makes_no_second_token(client, seat):
    make(client, **{"token-read_only": "on"})
    again = make(client)
    assert (shown(again), "already have a token called “Overlay”" in again.text) == ([], True)
    assert Token.objects.get().read_only


def test_a_token_on_its_way_is_not_shown_to_whoever_signs_in_next(client, seat):
    client.post("/account/make-token/", {"token-name": "Overlay"})
    client.force_login(UserFactory())
    assert client.cookies["new-token"].value
    assert not shown(client.get("/account/"))


def test_an_account_has_at_most_twenty(client, seat):
    for number in range(20):
        tokens.issue(seat.user, str(number))
    assert "can have 20 tokens" in make(client).text
    assert Token.objects.count() == 20


def test_only_its_owner_revokes_a_token(client, seat):
    own, kept, others = Script(seat), Script(seat), Script(SeatFactory())
    for script in (own, own, others):
        client.post("/account/revoke-token/", {"token": script.token.split("_")[1]})
    assert refusal(own.get("history")) == (401, "bad_token")
    assert [script.get("history").status_code for script in (kept, others)] == [200, 200]


def test_its_use_is_noted_with_one_write_an_hour(client, seat):
    script = Script(seat)

    def writes():
        with CaptureQueriesContext(connection) as queries:
            script.read("history")
        return sum(query["sql"].startswith("UPDATE") for query in queries)

    assert "never used" in client.get("/account/").text
    assert [writes(), writes()] == [1, 0]
    assert "used in the last hour" in client.get("/account/").text
    Token.objects.update(used=timezone.now() - timedelta(hours=2))
    assert "last used 2\xa0hours ago" in client.get("/account/").text
    assert [writes(), writes()] == [1, 0]


@pytest.mark.parametrize("how", ["sign out elsewhere", "new password", "shut", "deleted"])
def test_a_token_ends_with_its_owners_other_sign_ins(client, seat, how):
    script = Script(seat)
    if how == "sign out elsewhere":
        client.post("/account/sign-out-elsewhere/")
    elif how == "new password":
        posted = {"username": "sam", "current_password": "two sixes", "new_password": "snake eyes!"}
        client.post("/account/password/", posted)
    elif how == "shut":
        User.objects.update(is_active=False)
    else:
        delete_account(seat.user)
    assert refusal(script.get("history")) == (401, "bad_token")


def test_a_token_outlives_a_first_password_and_a_plain_sign_out(client):
    seat = SeatFactory()
    script = Script(seat)
    client.force_login(seat.user)
    client.post("/account/password/", {"username": "sam", "new_password": "snake eyes!"})
    assert client.login(username="sam", password="snake eyes!")
    client.post("/sign-out/")
    assert script.get("history").status_code == 200


def test_wrong_tokens_are_slowed_and_hold_up_no_other(seat, clock):
    token = Script(seat).token
    assert [campaigns(f"guess{n}").status_code for n in range(21)] == [401] * 20 + [429]
    assert campaigns("guess")["Retry-After"] == "6"
    assert [campaigns(token).status_code for _ in range(25)] == [200] * 25
    clock(6)
    assert [campaigns("guess").status_code for _ in range(2)] == [401, 429]


def test_guesses_at_one_token_stop_being_checked(seat, clock):
    token = Script(seat).token
    assert {campaigns(f"{token[:-48]}{n:048x}").status_code for n in range(20)} == {401}
    assert refusal(campaigns(token)) == (429, "too_often")
    assert campaigns(token, REMOTE_ADDR="127.0.0.2").status_code == 200


def test_the_command_prints_a_new_token_alone(seat, monkeypatch, capsys):
    monkeypatch.setattr("config.management.people.prepare", lambda: None)
    call_command("token", "Sam")
    call_command("token", "sam", "--read-only")
    printed = capsys.readouterr().out.splitlines()
    assert [campaigns(token).status_code for token in printed] == [200, 200]
    assert [tokens.named_by(token).read_only for token in printed] == [False, True]
    SeatFactory(name="Sam")
    with pytest.raises(CommandError, match="boxcars token --username"):
        call_command("token", "Sam")
    monkeypatch.setattr(tokens, "MOST_TOKENS", 2)
    with pytest.raises(CommandError, match="can have 2 tokens"):
        call_command("token", "--username", "sam")
