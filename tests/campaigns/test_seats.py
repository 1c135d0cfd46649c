import pytest
from django.core.exceptions import PermissionDenied

from characters.campaigns import actions
from characters.campaigns.leaving import delete_account
from config.accounts.actions import Visitor
from tests.factories import SeatFactory, UserFactory
from tests.table import fresh, refused

PEOPLE = "/c/keep/people/"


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


def test_a_removed_player_is_told_so_and_their_seat_stays(gm, maud, invitation, client_of):
    mauds = client_of(maud.user)
    client_of(gm.user).post(f"{PEOPLE}{maud.pk}/remove/")
    assert mauds.get(PEOPLE).status_code == 403
    for page in (PEOPLE, "/", invitation.url):
        assert "The GM removed you from this table" in mauds.get(page).text
    maud.refresh_from_db()
    assert (maud.name, maud.user) == ("Maud", None)


def test_the_name_on_an_empty_seat_is_not_said_to_be_at_the_table(gm, maud, invitation, client):
    actions.remove_player(gm, maud.pk)
    page = client.post(invitation.url, {"name": "Maud"}).text
    assert "Maud is no longer at this table" in page
    assert "Yes, I am Maud" in page


def test_a_player_is_asked_first_and_can_leave(gm, maud, client_of):
    mauds = client_of(maud.user)
    assert "Leave Keep?" in mauds.get(PEOPLE + "leave/").text
    assert fresh(maud).user
    assert "You have left Keep." in mauds.post(PEOPLE + "leave/", follow=True).text
    assert (fresh(maud).user, mauds.get("/").context["departures"]) == (None, [])
    assert "You left this table" in mauds.post(PEOPLE + "leave/").text
    assert "left the table" in client_of(gm.user).get("/c/keep/history/").text


def test_a_gm_can_leave_once_there_is_another(gm, maud, client_of):
    assert "its only GM" in client_of(gm.user).get(PEOPLE + "leave/").text
    with refused("needs a GM"):
        actions.leave(gm, gm.user)
    actions.set_gm(gm, maud.pk, True)
    actions.leave(gm, gm.user)
    assert (fresh(gm).user, fresh(gm).is_gm) == (None, False)


def test_a_player_can_leave_an_archived_table_that_has_no_gm(gm, maud, client_of):
    actions.archive(gm)
    delete_account(gm.user)
    client_of(maud.user).post(PEOPLE + "leave/")
    assert fresh(maud).user is None


def test_a_renamed_campaign_keeps_its_address(gm, maud, client_of):
    for _ in range(2):
        client_of(gm.user).post(PEOPLE + "campaign-name/", {"name": " The  <Tower> "})
    assert (fresh(gm.campaign).name, fresh(gm.campaign).slug) == ("The <Tower>", "keep")
    assert client_of(maud.user).get("/c/keep/history/").text.count("renamed the campaign") == 1


def test_archiving_asks_first(gm, client_of):
    client = client_of(gm.user)
    assert f'href="{PEOPLE}archive/"' in client.get(PEOPLE).text
    assert "Archive Keep?" in client.get(PEOPLE + "archive/").text
    assert not fresh(gm.campaign).archived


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


def test_every_write_is_announced_by_seat_and_never_by_name(gm, invitation):
    odo = actions.add_seat(gm.campaign, UserFactory(), "Odo")
    actions.rename_seat(odo, "Wren")
    for answer in (actions.decline_claim, actions.approve_claim):
        answer(gm, actions.claim_seat(invitation, Visitor(None, "browser"), odo.pk).pk)
    actions.cut_off(gm, odo.pk, odo.user_id)
    actions.set_gm(gm, odo.pk, True)
    actions.remove_player(gm, odo.pk)
    actions.renew_invitation(gm)
    actions.revoke_invitation(gm)

    entries = list(gm.campaign.entries.order_by("number"))[1:]
    assert [entry.seat for entry in entries] == [odo] * 2 + [gm] * 7
    assert [entry.record.facts for entry in entries] == [{}] * 2 + [{"seat": odo.pk}] * 5 + [{}] * 2
    assert {entry.kind for entry in entries} == {"seat"}
    text = " ".join(entry.text for entry in entries)
    assert not any(name in text for name in ("Ada", "Odo", "Wren"))


@pytest.mark.parametrize(
    ("action", "words"), [("make-gm", "Maud is now a GM."), ("remove", "Maud has left the table.")]
)
def test_the_gm_is_told_what_became_of_a_seat(gm, maud, client_of, action, words):
    assert words in client_of(gm.user).post(f"{PEOPLE}{maud.pk}/{action}/", follow=True).text
