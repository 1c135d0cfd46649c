import pytest

from characters.campaigns import actions
from characters.campaigns.models import Seat
from config.accounts.actions import Visitor
from tests.factories import SeatFactory, UserFactory
from tests.table import fresh, refused

PEOPLE = "/c/keep/people/"


@pytest.fixture
def let_in(gm, invitation):
    def approve(seat, user):
        actions.approve_claim(gm, actions.claim_seat(invitation, Visitor(user, ""), seat.pk).pk)
        return user

    return approve


@pytest.fixture
def phone(maud, let_in):
    """The account of Maud's second device."""
    return let_in(maud, UserFactory())


def cut_off(seat, user):
    return f"{PEOPLE}{seat.pk}/devices/{user.pk}/cut-off/"


def test_the_gm_and_the_seat_see_its_devices_and_only_the_gm_can_cut(gm, maud, phone, client_of):
    listed = f"Device {maud.devices.get().code}"
    odo = SeatFactory(campaign=gm.campaign)
    pages = [client_of(user).get(PEOPLE).text for user in (gm.user, maud.user, phone, odo.user)]
    assert [listed in page for page in pages] == [True, True, True, False]
    assert [page.count("/cut-off/") for page in pages] == [2, 0, 0, 0]


@pytest.mark.parametrize("lost", [0, 1], ids=["the first", "the one let in"])
@pytest.mark.parametrize("archived", [False, True])
def test_either_device_can_be_cut_off_and_twice_is_once(gm, maud, phone, client_of, lost, archived):
    if archived:
        actions.archive(gm)
    users = [maud.user, phone]
    cut, kept = users.pop(lost), users[0]
    for _ in range(2):
        assert client_of(gm.user).post(cut_off(maud, cut)).status_code == 302

    assert fresh(maud).user == kept
    assert client_of(kept).get("/c/keep/").status_code == 200
    assert "was cut off" in client_of(cut).get("/c/keep/").text
    assert gm.campaign.entries.filter(event="seat.device-cut-off").count() == 1


def test_a_stale_page_cannot_cut_off_the_last_device(gm, maud, phone):
    actions.cut_off(gm, maud.pk, maud.user_id)
    with refused("only device"):
        actions.cut_off(gm, maud.pk, phone.pk)


def test_a_device_that_was_cut_off_can_be_let_in_again(gm, maud, phone, let_in, client_of):
    actions.cut_off(gm, maud.pk, phone.pk)
    let_in(maud, phone)
    assert client_of(phone).get("/c/keep/").status_code == 200
    assert "cut off" not in client_of(phone).get("/").text


def test_a_device_can_cut_itself_off(maud, phone, client_of):
    client_of(phone).post(f"{PEOPLE}leave/this-device/")
    assert list(fresh(maud).sitters) == [maud.user_id]


def test_a_device_has_its_seat_and_can_take_no_other(gm, maud, phone, invitation, client_of):
    assert client_of(phone).get(invitation.url).url == "/c/keep/"
    assert actions.join(invitation, Visitor(phone, ""), "Odo") == maud
    other = SeatFactory(campaign=gm.campaign)
    with refused("already have a seat"):
        actions.claim_seat(invitation, Visitor(phone, ""), other.pk)


def test_every_device_follows_its_seat_up_and_out(gm, maud, phone, client_of):
    clients = [client_of(maud.user), client_of(phone)]
    actions.set_gm(gm, maud.pk, True)
    assert [client.get("/c/keep/screen/").status_code for client in clients] == [200, 200]
    actions.remove_player(gm, maud.pk)
    assert all("The GM removed you" in client.get("/c/keep/").text for client in clients)


def test_a_seat_that_is_filled_again_does_not_bring_back_its_old_devices(gm, maud, phone, let_in):
    actions.remove_player(gm, maud.pk)
    newcomer = let_in(maud, UserFactory())
    assert [Seat.objects.of(user).count() for user in (maud.user, phone, newcomer)] == [0, 0, 1]


def test_a_seat_has_only_so_many_devices(maud, let_in):
    for user in UserFactory.create_batch(19):
        let_in(maud, user)
    with refused("has 20 devices"):
        let_in(maud, UserFactory())
