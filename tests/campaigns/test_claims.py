import pytest
from django.contrib.auth import get_user
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone

from characters.campaigns import actions
from characters.campaigns.claims import CLAIM_LIFE, pending_claims
from characters.campaigns.models import Claim, Seat
from config.accounts.actions import Visitor
from skills.rules.refusal import Refusal
from tests.factories import SeatFactory, UserFactory
from tests.table import fresh

HTMX = {"HX-Request": "true"}


@pytest.fixture
def claim(invitation, maud, client):
    """Made from `client`, a browser that the server had never seen."""
    client.post(invitation.url + "again/", {"seat": maud.pk})
    return Claim.objects.get()


def test_a_claim_gives_nothing_until_it_is_approved(claim, client):
    assert client.get("/c/keep/people/").status_code == 404
    assert str(claim.code) in client.get("/waiting/keep/").text
    assert client.get("/waiting/keep/", headers=HTMX).status_code == 204


def test_approval_shares_the_seat_and_never_the_account(gm, maud, claim, client, client_of):
    old_account = maud.user
    elsewhere = SeatFactory(user=old_account)
    approval = client_of(gm.user).post(f"/c/keep/people/claims/{claim.pk}/approve/", headers=HTMX)

    assert approval.status_code == 204
    assert client.get("/waiting/keep/", headers=HTMX)["HX-Refresh"] == "true"
    assert client.get("/waiting/keep/").url == "/c/keep/"
    assert get_user(client) != old_account
    assert list(Seat.objects.of(get_user(client))) == [maud]
    assert list(Seat.objects.of(old_account)) == [maud, elsewhere]
    for browser in (client, client_of(old_account)):
        assert browser.get("/c/keep/").status_code == 200
        assert "Playing as Maud" in browser.get("/").text


def test_a_request_is_nobodys_act_in_the_history(gm, maud, invitation, client):
    before = gm.campaign.entries.count()
    client.post(invitation.url + "again/", {"seat": maud.pk})
    assert (Claim.objects.count(), gm.campaign.entries.count()) == (1, before)


@pytest.mark.parametrize("then", ["claims", "joins"])
def test_a_wrong_tap_on_a_name_does_not_name_the_account(gm, invitation, claim, client, then):
    assert "maud" not in f"{claim.user.name} {claim.user.username}".lower()
    if then == "joins":
        client.post(invitation.url, {"name": "Odo"})
    else:
        odo = SeatFactory(campaign=gm.campaign, name="Odo")
        client.post(invitation.url + "again/", {"seat": odo.pk})
        actions.approve_claim(gm, Claim.objects.get().pk)
    assert (get_user(client).name, get_user(client).username) == ("Odo", "odo")


def test_an_account_that_has_a_name_keeps_it(gm, maud, invitation):
    user = UserFactory(name="Wren", username="wren")
    actions.approve_claim(gm, actions.claim_seat(invitation, Visitor(user, ""), maud.pk).pk)
    assert (fresh(user).name, fresh(user).username) == ("Wren", "wren")


def test_a_declined_claim_is_told_so(gm, maud, claim, client, client_of):
    client_of(gm.user).post(f"/c/keep/people/claims/{claim.pk}/decline/")
    assert "not let in" in client.get("/waiting/keep/").text
    assert maud.user.seats.exists()


def test_a_gms_seat_cannot_be_claimed(gm, invitation, client):
    assert client.post(invitation.url + "again/", {"seat": gm.pk}).status_code == 422


def test_a_seat_at_another_table_cannot_be_claimed(invitation, client):
    assert client.post(invitation.url + "again/", {"seat": SeatFactory().pk}).status_code == 404


def test_another_tables_gm_cannot_approve(claim):
    with pytest.raises(Refusal):
        actions.approve_claim(SeatFactory(is_gm=True), claim.pk)


def test_a_claim_does_not_outlive_the_seats_promotion(gm, maud, claim):
    actions.set_gm(gm, maud.pk, True)
    with pytest.raises(Refusal):
        actions.approve_claim(gm, claim.pk)


def test_a_claim_lapses(gm, claim):
    Claim.objects.update(made=timezone.now() - CLAIM_LIFE)
    with pytest.raises(Refusal):
        actions.approve_claim(gm, claim.pk)


def test_approving_one_claim_turns_away_its_rivals(gm, maud, invitation, claim):
    Client().post(invitation.url + "again/", {"seat": maud.pk})
    assert len(pending_claims(gm.campaign)) == 2
    actions.approve_claim(gm, claim.pk)
    assert pending_claims(gm.campaign) == []


def test_a_person_has_one_claim_at_a_table(gm, maud, invitation, claim):
    visitor = Visitor(claim.user, "browser")
    assert actions.claim_seat(invitation, visitor, maud.pk) == claim
    other = actions.claim_seat(invitation, visitor, SeatFactory(campaign=gm.campaign).pk)
    assert pending_claims(gm.campaign) == [other]


def test_joining_as_someone_new_withdraws_a_claim(gm, invitation, claim, client):
    client.post(invitation.url, {"name": "Odo"})
    assert pending_claims(gm.campaign) == []


def test_only_a_gm_sees_a_waiting_claim(gm, maud, claim, client_of):
    assert "Approve" in client_of(gm.user).get("/c/keep/people/").text
    assert "Approve" not in client_of(maud.user).get("/c/keep/people/").text


def test_a_claim_can_be_pushed_because_it_holds_no_csrf_token(gm, claim):
    context = {"claim": claim, "campaign": gm.campaign, "csrf_token": "secret"}
    assert "secret" not in render_to_string("campaigns/_claim.html", context)
