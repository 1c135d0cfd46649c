"""Several servers on one PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.game import cards, eventually
from tests.server import Server

pytestmark = pytest.mark.postgres


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


@pytest.fixture
def game(idle_game):
    """Its heartbeat never comes, so whatever arrives was relayed."""
    idle_game.server.tune({"rolls.live.hub.HEARTBEAT_SECONDS": 3600})
    idle_game.server.start()
    return idle_game


@pytest.fixture
def other(game):
    return game.another_server()


def test_rolls_on_both_reach_a_watcher_in_order(game, other):
    screen = game.person("gm").watch("screen")
    screen.until(game.person("player", other.url).roll())
    people = [game.person("player"), game.person("teammate", other.url)]
    at_once(*(lambda person=person: [person.roll() for _ in range(15)] for person in people))
    saved = game.saved_rolls()[1:]
    assert cards(screen.until(saved[-1])) == saved
    game.server.run("verify")


def test_a_request_sent_to_both_rolls_once(game, other):
    twins = [game.person("player", url) for url in (game.server.url, other.url) * 2]
    for key in "abcde":
        rolls = at_once(*(lambda twin=twin, key=key: twin.roll(key=key) for twin in twins))
        assert len(set(rolls)) == 1
    assert len(game.saved_rolls()) == 5


def test_a_point_spent_on_both_is_spent_once(game, other):
    twins = [game.person("player", url) for url in (game.server.url, other.url)]
    roll = twins[0].roll("", skill="appraise", difficulty=99)
    answers = at_once(*(lambda twin=twin: twin.post(f"rolls/{roll}/spend/") for twin in twins))
    assert sorted(answer.status_code for answer in answers) == [200, 422]
    assert game.sql("SELECT sum(points_spent) FROM characters_character") == [(1,)]


def test_campaigns_of_one_name_started_at_once_get_different_addresses(game, other):
    roles, urls = ("gm", "player", "teammate", "outsider"), (game.server.url, other.url) * 2
    people = [(game.person(role, url), url) for role, url in zip(roles, urls, strict=True)]
    form = {"name": "Keep", "ruleset": "trained"}
    answers = at_once(*(lambda p=p, url=url: p.web.post(f"{url}/", data=form) for p, url in people))
    assert len({answer.headers["location"] for answer in answers}) == 4


def test_the_gm_sees_who_is_on_another_process(game, other):
    screen = game.person("gm").watch("screen")
    socket = game.person("player", other.url).watch()
    screen.until("Bea <small>here")
    socket.connection.close()
    screen.until("Bea <small>away")


def test_those_on_a_process_that_died_are_not_shown_as_here(game, other):
    game.person("player", other.url).watch()
    eventually(lambda: "Bea <small>here" in game.person("gm").watch("screen").first)
    other.kill()
    eventually(lambda: "Bea <small>away" in game.person("gm").watch("screen").first)


def test_an_outage_is_owned_up_to_and_the_relay_comes_back(game, other):
    player, health = game.person("player", other.url), f"{other.url}/health/"
    player.roll()
    game.cluster.crash()
    refused = player.post("rolls/", formula="1d6")
    assert (refused.status_code, cards(refused.text)) == (503, [])
    assert "The database is not answering" in refused.text
    assert httpx.get(health, trust_env=False).status_code == 503
    line = other.refusal("link", "anyone")
    assert "Cannot use the database in DATABASE_URL" in line

    game.cluster.start()
    assert httpx.get(health, trust_env=False).status_code == 200
    screen = game.person("gm").watch("screen")
    screen.until(player.roll())
    assert "Traceback" not in other.output


def test_first_starts_at_once_migrate_once_and_share_a_key(cluster, tmp_path):
    servers, url = [Server(tmp_path / name) for name in "abc"], cluster.new_database()
    try:
        for server in servers:
            server.environment["DATABASE_URL"] = url
            server.launch()
        for server in servers:
            server.wait_until_ready()
    finally:
        for server in servers:
            server.kill()
    assert len({(server.data / "secret-key").read_text() for server in servers}) == 1
