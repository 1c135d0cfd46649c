from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.test import Client
from django.utils import timezone

from characters.campaigns import actions
from characters.campaigns.models import Invitation, Seat
from config.accounts.actions import Visitor
from config.accounts.models import User
from skills.rules.refusal import Refusal
from tests.factories import UserFactory
from tests.rolls.history.reading import words

PEOPLE = "/c/keep/people/"


def test_a_name_is_all_it_takes(invitation, client):
    assert client.post(invitation.url, {"name": "Odo"}).url == "/c/keep/"
    seat = get_user(client).seats.get()
    assert (seat.name, seat.is_gm, seat.user.has_usable_password()) == ("Odo", False, False)


def test_an_invitation_says_who_runs_the_table_and_by_which_rules(gm, maud, invitation, client):
    assert "An invitation to Keep" in (page := words(client.get(invitation.url).text))
    assert "Run by Ada Rules X-in-6" in page

    actions.set_gm(gm, maud.pk, True)
    assert "Run by Ada, Maud Rules" in words(client.get(invitation.url).text)


def test_someone_signed_in_keeps_their_account(invitation, client_of):
    user = UserFactory()
    client_of(user).post(invitation.url, {"name": "Odo"})
    assert user.seats.get().name == "Odo"


def test_a_name_in_use_points_to_the_way_back_and_leaves_no_account(invitation, maud, client):
    assert "Yes, I am Maud" in client.post(invitation.url, {"name": " MAUD "}).text
    assert User.objects.count() == Seat.objects.count() == 2


def test_the_gms_name_is_not_offered_as_a_way_back(invitation, client):
    page = client.post(invitation.url, {"name": "Ada"}).text
    assert "already at this table" in page
    assert "Yes, I am" not in page


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 41])
def test_a_bad_name_takes_no_seat(invitation, client, name):
    assert "errorlist" in client.post(invitation.url, {"name": name}).text


@pytest.mark.parametrize("first_answer_arrived", [True, False])
def test_the_form_sent_twice_makes_one_seat(invitation, first_answer_arrived):
    client = Client(enforce_csrf_checks=True)
    secret = client.get(invitation.url).cookies["csrftoken"].value
    form = {"name": "Odo", "csrfmiddlewaretoken": secret}
    client.post(invitation.url, form)
    if not first_answer_arrived:
        client.cookies.clear()
        client.cookies["csrftoken"] = secret

    assert client.post(invitation.url, form).url == "/c/keep/"
    assert get_user(client) == Seat.objects.get(name="Odo").user


def test_another_browser_cannot_take_a_seat_by_repeating_its_name(invitation, client):
    Client().post(invitation.url, {"name": "Odo"})
    client.post(invitation.url, {"name": "Odo"})
    assert get_user(client).is_anonymous


@pytest.mark.django_db(transaction=True)
def test_racing_copies_of_the_form_make_one_seat(invitation):
    def join(_):
        try:
            return actions.join(invitation, Visitor(None, "one browser"), "Odo").pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(join, range(4)))) == 1
    assert User.objects.filter(name="Odo").count() == 1


def test_another_site_cannot_submit_the_form(invitation):
    client = Client(enforce_csrf_checks=True)
    assert client.post(invitation.url, {"name": "Odo"}).status_code == 403


def test_only_a_gm_can_look_the_invitation_up(gm, maud, invitation, client_of):
    assert invitation.url in client_of(gm.user).get(PEOPLE).text
    assert invitation.token not in client_of(maud.user).get(PEOPLE).text


@pytest.mark.parametrize(
    ("address", "warned"), [("http://localhost:8000", True), ("http://192.0.2.7:8000", False)]
)
def test_an_invitation_that_nobody_could_reach_says_so(gm, client_of, settings, address, warned):
    settings.SITE_URL = address
    assert ("make run LAN=1" in client_of(gm.user).get(PEOPLE).text) == warned


def test_a_revoked_invitation_stays_dead_when_a_new_one_is_made(gm, invitation, client, client_of):
    client_of(gm.user).post(PEOPLE + "invitation/revoke/")
    client_of(gm.user).post(PEOPLE + "invitation/renew/")
    assert client.post(invitation.url, {"name": "Odo"}).status_code == 404
    assert client.post(Invitation.objects.get().url, {"name": "Odo"}).status_code == 302


def test_revoking_stops_a_join_that_is_under_way(gm, invitation):
    actions.revoke_invitation(gm)
    with pytest.raises(Refusal, match="no longer open"):
        actions.join(invitation, Visitor(None, "browser"), "Odo")


def test_an_expired_invitation_serves_only_those_already_seated(invitation, maud, client_of):
    Invitation.objects.update(expires=timezone.now())
    assert Client().get(invitation.url).status_code == 404
    assert client_of(maud.user).get(invitation.url).url == "/c/keep/"


def test_renewing_an_open_invitation_keeps_its_link(gm, invitation):
    actions.renew_invitation(gm)
    assert Invitation.objects.get(token=invitation.token).expires > invitation.expires
