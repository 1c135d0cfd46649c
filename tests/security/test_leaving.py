"""Deleting accounts, and archiving and erasing campaigns."""

from unittest.mock import patch

import pytest
from django.apps import apps
from django.db import connection

from characters.campaigns import actions
from characters.campaigns.leaving import delete_account
from config.accounts.models import User
from rolls.attempts import Attempt
from rolls.clock.actions import pass_turns, start_timer
from rolls.fights.attacks import Attack, attack
from rolls.history.verify import verify
from rolls.models import Entry
from tests.factories import SeatFactory, UserFactory
from tests.security.scene import Scene
from tests.table import everything_played, fresh, refused

SURE = {"sure": "on"}
CONFIRMED = {"post": "yes"}


def whole_database():
    return repr([list(model._base_manager.values_list()) for model in apps.get_models()])


@pytest.mark.parametrize("by", ["owner", "host"])
def test_a_deleted_account_leaves_the_history_whole_and_its_name_nowhere(scene, admin_client, by):
    table, other = scene.table, Scene().table
    user, client = table.player.user, scene.client("owner")
    actions.rename_seat(table.player, "Beatrix")
    actions.remove_player(other.gm, actions.add_seat(other.campaign, user, "Beatrix").pk)
    page = f"/admin/accounts/user/{user.pk}"
    admin_client.post(f"{page}/change/", {"username": "beatrix", "name": "Beatrix", "is_active": 1})
    assert "Beatrix" in scene.client("gm").get(table.url("history")).text
    hashes = list(scene.campaign.entries.order_by("number").values_list("hash"))

    if by == "owner":
        client.post("/account/delete/", SURE)
    else:
        admin_client.post(f"{page}/delete/", CONFIRMED)

    assert "beatrix" not in whole_database().lower()
    assert list(scene.campaign.entries.order_by("number").values_list("hash"))[:-1] == hashes
    assert not verify(scene.campaign).faults
    assert fresh(scene.maud).owner.name == "Former player 2"
    for name in ("table", "history", "statistics", "people"):
        assert "Beatrix" not in scene.client("gm").get(table.url(name)).text
    assert client.get("/account/").status_code == 302


def test_a_seat_that_was_claimed_keeps_its_name_when_the_old_account_goes(scene):
    table, old = scene.table, scene.table.teammate.user
    actions.remove_player(table.gm, table.teammate.pk)
    claim = table.teammate.claims.create(user=UserFactory())
    actions.approve_claim(table.gm, claim.pk)
    delete_account(old)
    assert (fresh(table.teammate).name, fresh(table.teammate).user) == ("Cal", claim.user)


@pytest.mark.parametrize("going", [0, 1], ids=["the first", "the one let in"])
def test_a_shared_seat_stays_with_its_other_device(scene, client, going):
    seat, accounts = scene.table.teammate, list(scene.table.teammate.sitters)
    client.force_login(User.objects.get(pk=accounts.pop(going)))
    assert "Another device shares your seat" in client.get("/account/delete/").text
    client.post("/account/delete/", SURE)
    assert (fresh(seat).name, list(fresh(seat).sitters)) == ("Cal", accounts)

    delete_account(User.objects.get(pk=accounts[0]))
    assert (fresh(seat).name, fresh(seat).sitters) == ("Former player 3", {})


def test_a_gm_whose_seat_has_another_device_leaves_no_one_in_the_lurch(scene):
    gm = scene.table.gm
    other = gm.devices.create(user=UserFactory(), code=456).user
    delete_account(gm.user)
    assert (fresh(gm).user, fresh(gm).is_gm, fresh(scene.campaign).archived) == (other, True, False)
    with refused("only GM"):
        delete_account(other)


def test_any_device_that_left_a_seat_takes_its_name_off_with_the_account(scene):
    seat, device = scene.table.teammate, User.objects.get(pk=scene.ids["user_id"])
    actions.leave(seat, device)
    delete_account(device)
    assert fresh(seat).name == "Former player 3"


def test_deleting_takes_a_tick_and_any_password(db, client):
    user = UserFactory(password="two sixes")
    client.force_login(user)
    for posted in (SURE, SURE | {"current_password": "guess"}, {"current_password": "two sixes"}):
        assert client.post("/account/delete/", posted).status_code == 200
    client.post("/account/delete/", SURE | {"current_password": "two sixes"})
    assert not User.objects.exists()


@pytest.mark.parametrize("remedy", ["another GM", "archive"])
def test_the_last_gm_cannot_leave_players_in_the_lurch(scene, remedy):
    gm = scene.table.gm
    with refused("only GM"):
        delete_account(gm.user)
    if remedy == "archive":
        actions.archive(gm)
    else:
        actions.set_gm(gm, scene.table.player.pk, True)
    delete_account(gm.user)
    assert (fresh(gm).name, fresh(scene.campaign).archived) == ("Former GM 1", remedy == "archive")


def test_a_campaign_played_alone_is_archived_with_its_account(db):
    gm = SeatFactory(is_gm=True)
    delete_account(gm.user)
    assert fresh(gm.campaign).archived


def test_the_host_can_delete_a_last_gm_and_appoint_another(scene, admin_client):
    table, page = scene.table, f"/admin/accounts/user/{scene.table.gm.user_id}/delete/"
    assert scene.campaign.name in admin_client.get(page).text
    admin_client.post(page, CONFIRMED)
    assert fresh(scene.campaign).archived
    posted = {"ruleset": scene.campaign.ruleset_id, "new_gm": table.player.pk}
    admin_client.post(f"/admin/campaigns/campaign/{scene.campaign.pk}/change/", posted)
    scene.client("owner").post(table.url("reopen"))
    assert not fresh(scene.campaign).archived


def test_the_only_host_can_be_neither_deleted_nor_demoted(admin_user, admin_client):
    with refused("only host"):
        delete_account(admin_user)
    page = f"/admin/accounts/user/{admin_user.pk}/change/"
    assert "only host" in admin_client.post(page, {"username": "admin", "is_active": 1}).text
    second = UserFactory(is_staff=True, is_superuser=True)
    delete_account(admin_user)
    assert list(User.objects.hosts()) == [second]


def test_archiving_shuts_the_door_and_can_be_reversed(scene):
    gm, url = scene.client("gm"), scene.table.url
    gm.post(url("archive"))
    home = scene.client("owner").get("/").context
    assert home["overviews"] == []
    assert [each.seat for each in home["archived"]] == [scene.table.player]
    assert not scene.table.teammate.claims.exists()
    gm.post(url("reopen"))
    assert gm.post(url("new-roll"), {"formula": "1d6"}).status_code == 302
    assert scene.client("anonymous").get(scene.invitation.url).status_code == 404
    assert not verify(scene.campaign).faults


@pytest.mark.django_db(transaction=True)
def test_erasing_takes_all_of_one_campaign_and_nothing_else(admin_client):
    Scene()
    before, doomed = everything_played(), Scene()
    doomed.table.outsider.campaign.delete()
    doomed.client("gm").post(doomed.table.url("rest"), {"request_key": "once"})
    doomed.table.roll(doomed.maud, "hide", opposed=True, target=doomed.npc.pk)
    attack(doomed.table.gm, [Attack(doomed.npc.pk, "", doomed.maud.pk)], Attempt())
    start_timer(doomed.table.gm, "Torch", 6)
    pass_turns(doomed.table.gm, 1)
    assert all(rows != before[model] for model, rows in everything_played().items())
    page = f"/admin/campaigns/campaign/{doomed.campaign.pk}/delete/"
    assert f"Rolls: {doomed.campaign.rolls.count()}<" in admin_client.get(page).text

    with patch.object(Entry, "__init__", side_effect=AssertionError("An entry was loaded")):
        assert admin_client.post(page, CONFIRMED).status_code == 302

    assert everything_played() == before
    if connection.vendor == "sqlite":
        assert connection.cursor().execute("PRAGMA foreign_keys").fetchone() == (1,)
