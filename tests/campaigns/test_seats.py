import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from characters.campaigns import actions
from characters.campaigns.urls import people_patterns
from config.accounts.actions import Visitor
from tests.factories import SeatFactory, UserFactory

PEOPLE = "/c/keep/people/"
FOR_PLAYERS_TOO = {"people", "people-news", "rename-seat"}


@pytest.mark.parametrize("route", people_patterns, ids=lambda route: route.name)
def test_every_route_turns_away_those_without_the_authority(route, maud, client, client_of):
    url = reverse(route.name, args=["keep", *[maud.pk] * len(route.pattern.converters)])
    assert client.post(url).url.startswith("/sign-in/")
    assert client_of(SeatFactory(is_gm=True).user).post(url).status_code == 404
    assert client_of(maud.user).post(url).status_code == (
        200 if route.name in FOR_PLAYERS_TOO else 403
    )


def test_a_player_can_be_made_a_gm_and_back(gm, maud, client_of):
    for action, is_gm in [("make-gm", True), ("make-player", False)]:
        client_of(gm.user).post(f"{PEOPLE}{maud.pk}/{action}/")
        maud.refresh_from_db()
        assert maud.is_gm == is_gm


@pytest.mark.parametrize("action", ["make-player", "remove"])
def test_the_last_gm_cannot_go(gm, maud, client_of, action):
    assert "needs a GM" in client_of(gm.user).post(f"{PEOPLE}{gm.pk}/{action}/").text


def test_two_gms_cannot_demote_each_other(gm):
    rival = SeatFactory(campaign=gm.campaign, is_gm=True)
    actions.set_gm(gm, rival.pk, False)
    with pytest.raises(PermissionDenied):
        actions.set_gm(rival, gm.pk, False)


def test_a_removed_player_is_an_outsider_and_their_seat_stays(gm, maud, client_of):
    mauds = client_of(maud.user)
    client_of(gm.user).post(f"{PEOPLE}{maud.pk}/remove/")
    assert mauds.get(PEOPLE).status_code == 404
    maud.refresh_from_db()
    assert (maud.name, maud.user) == ("Maud", None)


@pytest.mark.parametrize("action", ["make-gm", "remove"])
def test_a_seat_at_another_table_is_out_of_reach(gm, client_of, action):
    assert client_of(gm.user).post(f"{PEOPLE}{SeatFactory().pk}/{action}/").status_code == 404


def test_a_player_can_change_their_name_but_not_to_anothers(maud, client_of):
    client = client_of(maud.user)
    assert "already at this table" in client.post(PEOPLE + "name/", {"name": "ada"}).text
    client.post(PEOPLE + "name/", {"name": "MAUD"})
    assert maud.user.seats.get().name == "MAUD"


def test_the_people_page_reloads_only_when_there_is_news(gm, client_of):
    client = client_of(gm.user)
    news = f"{PEOPLE}news/?seen={client.get(PEOPLE).context['edition']}"
    assert client.get(news).status_code == 204
    SeatFactory(campaign=gm.campaign)
    assert client.get(news)["HX-Refresh"] == "true"


def test_every_write_is_announced_by_seat_and_never_by_name(gm, invitation, changes):
    odo = actions.add_seat(gm.campaign, UserFactory(), "Odo")
    actions.rename_seat(odo, "Wren")
    for answer in (actions.decline_claim, actions.approve_claim):
        answer(gm, actions.claim_seat(invitation, Visitor(None, "browser"), odo.pk).pk)
    actions.set_gm(gm, odo.pk, True)
    actions.remove_player(gm, odo.pk)
    actions.renew_invitation(gm)
    actions.revoke_invitation(gm)

    assert [change.data for change in changes] == [{"seat": odo.pk}] * 8 + [{"seat": gm.pk}] * 2
    assert {change.kind for change in changes} == {"seat"}
    text = " ".join(f"{change.summary} {change.lines}" for change in changes)
    assert not any(name in text for name in ("Ada", "Odo", "Wren"))


@pytest.mark.parametrize(
    ("action", "words"), [("make-gm", "Maud is now a GM."), ("remove", "Maud has left the table.")]
)
def test_the_gm_is_told_what_became_of_a_seat(gm, maud, client_of, action, words):
    assert words in client_of(gm.user).post(f"{PEOPLE}{maud.pk}/{action}/", follow=True).text
