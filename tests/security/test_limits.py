import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from websockets.exceptions import ConnectionClosed

from characters.campaigns import actions
from characters.campaigns.models import Claim, Invitation, Seat
from config.accounts.models import User
from tests.factories import SeatFactory, UserFactory
from tests.game import eventually
from tests.table import client_for, refused

MEGABYTE = 1024 * 1024


def roll(table, client):
    return client.post(table.url("new-roll"), {"formula": "1d6"})


def test_one_persons_writes_are_paced_and_nobody_elses(x_in_six, settings, clock):
    settings.WRITES_PER_MINUTE = 3
    client = client_for(x_in_six.player)
    assert [roll(x_in_six, client).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert "a minute. Try again in 20 s." in roll(x_in_six, client_for(x_in_six.player)).text
    assert x_in_six.campaign.rolls.count() == 3
    assert client.get(x_in_six.url("table")).status_code == 200
    assert roll(x_in_six, client_for(x_in_six.teammate)).status_code == 200
    clock(20)
    assert [roll(x_in_six, client).status_code for _ in range(2)] == [200, 429]


def test_pacing_costs_no_query(x_in_six, settings, clock):
    client, counts = client_for(x_in_six.player), []
    roll(x_in_six, client)
    for settings.WRITES_PER_MINUTE in (0, 600):
        with CaptureQueriesContext(connection) as queries:
            roll(x_in_six, client)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_table_holds_a_hundred_people_and_a_thousand_seats(x_in_six, client):
    campaign = x_in_six.campaign
    SeatFactory.create_batch(96, campaign=campaign)
    last = actions.add_seat(campaign, UserFactory(), "The hundredth")
    accounts, url = User.objects.count(), Invitation.objects.create(campaign=campaign).url
    assert "This table is full" in client.post(url, {"name": "One more"}).text
    assert User.objects.count() == accounts
    actions.remove_player(x_in_six.gm, last.pk)
    Seat.objects.bulk_create(Seat(campaign=campaign, name=str(n)) for n in range(900))
    with refused("all 1,000 of its seats"):
        actions.add_seat(campaign, UserFactory(), "One more")


def test_twenty_claims_can_wait(x_in_six, client):
    for user in UserFactory.create_batch(20):
        Claim.objects.create(seat=x_in_six.player, user=user)
    url = Invitation.objects.create(campaign=x_in_six.campaign).url
    assert "20 people are waiting" in client.post(f"{url}again/", {"seat": x_in_six.player.pk}).text


def test_one_person_can_run_a_hundred_campaigns(x_in_six):
    user, ruleset = x_in_six.gm.user, x_in_six.campaign.ruleset
    SeatFactory.create_batch(98, user=user, is_gm=True)
    actions.create_campaign(user, "The hundredth", ruleset)
    with refused("already run 100"):
        actions.create_campaign(user, "One more", ruleset)


def objection_to(person):
    try:
        person.watch()
    except ConnectionClosed as closed:
        return closed.rcvd.reason
    return None


def test_sockets_are_limited_for_each_person_and_in_all(idle_game):
    idle_game.server.environment["BOXCARS_PAGES_PER_PERSON"] = "2"
    idle_game.server.tune({"config.limits.MOST_SOCKETS": 3})
    idle_game.server.start()
    player, teammate = idle_game.person("player"), idle_game.person("teammate")
    first, _ = player.watch(), player.watch()
    assert "You have 2 live pages open" in objection_to(player)
    teammate.watch()
    assert "The server has too many" in objection_to(teammate)
    first.connection.close()
    eventually(lambda: not objection_to(player))


def test_a_file_of_five_megabytes_fits_and_a_larger_one_is_told_why_not(game):
    player = game.person("player")
    sheet = player.web.get(f"characters/{player.character}/export/").content

    def upload(size):
        return player.web.post("import-character/", files={"file": sheet.ljust(size)})

    assert upload(5 * MEGABYTE).status_code == 302
    for size, status in ((5 * MEGABYTE + 1, 422), (20 * MEGABYTE, 413)):
        answer = upload(size)
        assert (answer.status_code, "over the limit of 5 MB" in answer.text) == (status, True)


@pytest.mark.parametrize("name", ["BOXCARS_WRITES_PER_MINUTE", "BOXCARS_PAGES_PER_PERSON"])
def test_a_limit_that_is_not_a_number_gets_one_line(idle_server, name):
    idle_server.environment[name] = "lots"
    [line] = idle_server.run("check", check=False).stderr.splitlines()
    assert f"{name} must be a whole number" in line
