import io
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from config.accounts import actions, links
from config.accounts.models import Link, User
from tests.factories import SeatFactory, UserFactory

pytestmark = pytest.mark.django_db


def test_the_host_link_creates_a_signed_in_host_with_no_default_password(client):
    assert client.post(links.host_url(), {"name": "Ada Byron"}).url == "/"
    host = get_user(client)
    assert (host.name, host.username, host.is_superuser) == ("Ada Byron", "adabyron", True)
    assert not host.has_usable_password()


@pytest.mark.parametrize(("typed", "username"), [("", "adabyron"), ("Countess", "countess")])
def test_the_host_may_choose_a_username_and_is_told_it(client, typed, username):
    form = {"name": "Ada Byron", "username": typed, "password": "two sixes"}
    assert f"Your username is {username}." in client.post(links.host_url(), form, follow=True).text
    assert Client().login(username=username, password="two sixes")


@pytest.mark.parametrize(
    ("typed", "fault"), [("Maud", "already exists"), ("a b", "valid username")]
)
def test_a_bad_username_leaves_the_host_link_unused(client, typed, fault):
    UserFactory(username="maud")
    url = links.host_url()
    assert fault in client.post(url, {"name": "Ada", "username": typed}).text
    assert client.get(url).status_code == 200


def test_a_weak_password_leaves_the_host_link_unused(client):
    url = links.host_url()
    assert "too common" in client.post(url, {"name": "Ada", "password": "password"}).text
    client.post(url, {"name": "Ada", "password": "two sixes"})
    assert get_user(client).check_password("two sixes")


def test_a_new_host_link_replaces_the_old_one(client):
    old, new = links.host_url(), links.host_url()
    assert [client.get(url).status_code for url in (old, new)] == [404, 200]


def test_a_host_link_is_dead_once_there_is_a_host(client):
    url = links.host_url()
    UserFactory(is_superuser=True)
    assert client.post(url, {"name": "Eve"}).status_code == 404


def test_two_requests_that_both_found_the_host_link_make_one_host():
    token = links.host_url().split("/")[-2]
    first, second = links.find(token), links.find(token)
    assert actions.create_host(first, "Ada", "")
    assert actions.create_host(second, "Eve", "") is None
    assert User.objects.count() == 1


def test_a_chat_preview_does_not_use_a_link_up(client):
    user = UserFactory()
    url = links.sign_in_url(user)
    assert ">Sign in</button>" in client.get(url).text
    assert get_user(client).is_anonymous
    client.post(url)
    assert get_user(client) == user


def test_a_link_works_once(client):
    url = links.sign_in_url(UserFactory())
    Client().post(url)
    assert client.post(url).status_code == 404
    assert get_user(client).is_anonymous


def test_an_expired_link_does_not_work(client):
    assert client.post(links.sign_in_url(UserFactory(), timedelta(0))).status_code == 404


def test_a_link_does_not_let_in_someone_who_was_shut_out(client):
    assert client.post(links.sign_in_url(UserFactory(is_active=False))).status_code == 404


def test_the_database_holds_no_token():
    token = links.sign_in_url(UserFactory()).split("/")[-2]
    assert token not in str(Link.objects.values().get())


def test_a_guest_is_warned_before_a_link_replaces_them(client):
    client.force_login(UserFactory())
    assert "has no password" in client.get(links.sign_in_url(UserFactory())).text


def test_going_back_to_a_link_for_another_device_shows_it_until_it_is_used(client):
    client.force_login(UserFactory())
    page = client.post("/account/another-device/").url
    link = client.get(page).context["url"]
    assert link in client.get(page).text
    Client().post(link)
    assert link not in client.get(page).text
    assert "Make a new link" in client.get(page).text


def test_another_persons_link_is_not_shown_as_ones_own(client):
    client.force_login(UserFactory())
    token = links.another_device_token(UserFactory())
    assert client.get(f"/link/{token}/show/").context["url"] is None


@pytest.fixture
def link(monkeypatch, capsys):
    """Runs the command, at a terminal if given an answer. Returns a username and what it said."""
    monkeypatch.setattr("config.management.people.prepare", lambda: None)

    def run(*arguments, answer=None):
        keyboard = io.StringIO(answer)
        keyboard.isatty = lambda: answer is not None
        monkeypatch.setattr("sys.stdin", keyboard)
        call_command("link", *arguments)
        url, words = capsys.readouterr()
        return links.find(url.split("/")[-2]).user.username, words

    return run


@pytest.fixture(params=["Sam", "Sam B"])
def two_sams(request):
    SeatFactory(user__username="sam", user__name="Sam", campaign__name="The Keep")
    SeatFactory(user__username="sam2", user__name=request.param, campaign__name="The Tower")


@pytest.mark.parametrize("typed", ["Sam", "sam"])
def test_link_does_not_guess_between_two_people(link, two_sams, typed):
    with pytest.raises(CommandError, match=r"(?s)sam .*The Keep.*sam2 .*The Tower.*--username"):
        link(typed)
    for answer in ("", "0", "3", "Sam"):
        with pytest.raises(CommandError, match="no link was made"):
            link(typed, answer=answer)
    assert not Link.objects.exists()
    assert link(typed, answer="2\n")[0] == "sam2"


def test_link_takes_a_username_and_says_whose_it_is(link, two_sams):
    assert link("sam2")[0] == "sam2"
    username, words = link("--username", "Sam")
    assert (username, "sam (Sam): Sam at The Keep" in words) == ("sam", True)


def test_link_knows_someone_by_the_seat_that_they_were_let_into(link):
    seat = SeatFactory(name="Émile", user__is_active=False)
    device = seat.devices.create(user=UserFactory(), code=123)
    assert link("éMILE")[0] == device.user.username
