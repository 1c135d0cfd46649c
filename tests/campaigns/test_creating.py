import pytest
from django.utils.html import escape

from characters.campaigns.models import Campaign
from skills.models import Ruleset
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


def test_any_guest_can_start_a_campaign_and_is_its_gm(client_of):
    user = UserFactory(name="Wren")
    response = client_of(user).post("/", {"name": "The Deep", "ruleset": "trained"})
    assert response.url == "/c/the-deep/"
    seat = user.seats.get()
    assert (seat.name, seat.is_gm, seat.campaign.ruleset.key) == ("Wren", True, "trained")


def test_the_form_sent_twice_makes_one_campaign(gm, client_of):
    assert client_of(gm.user).post("/", {"name": "Keep", "ruleset": "x-in-6"}).url == "/c/keep/"
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize(("name", "slug"), [("Keep", "keep-2"), ("城", "campaign")])
def test_every_campaign_gets_an_address_of_its_own(gm, client_of, name, slug):
    response = client_of(UserFactory()).post("/", {"name": name, "ruleset": "x-in-6"})
    assert response.url == f"/c/{slug}/"


@pytest.mark.parametrize("fields", [{}, {"name": " "}, {"name": "A", "ruleset": "chess"}])
def test_a_bad_form_makes_nothing(client_of, fields):
    assert "errorlist" in client_of(UserFactory()).post("/", fields).text
    assert not Campaign.objects.exists()


def test_home_lists_only_your_own_campaigns(maud, client_of):
    assert "/c/keep/" in client_of(maud.user).get("/").text
    assert "/c/keep/" not in client_of(UserFactory()).get("/").text


def test_a_rulesets_notice_is_shown_where_it_is_chosen(client_of):
    notice = Ruleset.objects.get(key="trained").notice
    assert notice
    assert escape(notice) in client_of(UserFactory()).get("/").text
