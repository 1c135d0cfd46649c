"""What a real server sends down a real socket."""

import re
from concurrent.futures import ThreadPoolExecutor
from socket import SO_RCVBUF, SOL_SOCKET

import pytest

from rolls.live.hub import TRY_LATER, UNWELCOME
from tests.game import cards, parts


@pytest.fixture
def quick_game(idle_game):
    idle_game.server.tune({"rolls.live.hub.HEARTBEAT_SECONDS": 0.2})
    idle_game.server.start()
    return idle_game


def test_the_first_frame_is_the_whole_page(game):
    player = game.person("player")
    earlier = [player.roll(), player.roll()]
    sheet, screen = player.watch().first, game.person("gm").watch("screen").first
    assert parts(sheet) >= {"feed", "prompts", "own", "party", "sheet"}
    assert parts(screen) >= {"feed", "grid", "queue", "results", "presence"}
    assert cards(sheet) == cards(screen) == earlier[::-1]
    assert "Maud" in sheet
    assert "csrf" not in (sheet + screen).lower()


def test_the_first_frame_leaves_out_what_came_with_the_page(game):
    player = game.person("player")
    has = re.search(r'data-has="([^"]+)"', player.web.get("").text)[1]
    query = f"character={player.character}&has={has}"
    roll = game.person("teammate").roll()
    late = player.watch(query).first
    assert (parts(late), cards(late)) == ({"feed"}, [roll])


def test_rolls_made_at_once_arrive_once_each_in_the_order_of_the_history(game, either_database):
    people = [game.person(role) for role in ("player", "teammate") * 2]
    socket = people[0].watch()
    with ThreadPoolExecutor(len(people)) as pool:
        list(pool.map(lambda person: [person.roll() for _ in range(10)], people))
    saved = game.saved_rolls()
    assert len(saved) == 40
    assert cards(socket.until(saved[-1])) == saved


def test_a_private_roll_sends_other_players_nothing_at_all(game):
    player, gm = game.person("player"), game.person("gm")
    screen, other = gm.watch("screen"), game.person("teammate").watch()
    screen.until(player.roll(visibility="private"))
    public = player.roll()
    assert cards(other.frame()) == [public]


def test_only_those_who_may_open_a_page_can_watch_it(game, either_database):
    gm, player, teammate = map(game.person, ("gm", "player", "teammate"))
    owners = player.watch()
    stranger = game.person("outsider")
    stranger.cookies["sessionid"] = "nobody"
    for person, query in [
        (teammate, "screen"),
        (teammate, f"character={player.character}"),
        (teammate, f"character={gm.character}"),
        (teammate, "character=%00"),
        (game.person("outsider"), ""),
        (stranger, ""),
    ]:
        assert person.connect(query).to_the_end() == ("", UNWELCOME), query
    owners.until(player.roll())


def test_a_removed_player_hears_nothing_more(game):
    player = game.person("player")
    socket = player.watch()
    game.server.shell(
        "from characters.campaigns.actions import *;"
        f"remove_player(Seat.objects.get(pk={game.person('gm').seat}), {player.seat})"
    )
    later = game.person("teammate").roll()
    heard, code = socket.to_the_end()
    assert (later in heard, code) == (False, UNWELCOME)


def test_signing_out_or_losing_the_account_closes_its_sockets(quick_game):
    gm, player, teammate = map(quick_game.person, ("gm", "player", "teammate"))
    sockets = {person: person.watch() for person in (gm, player, teammate)}

    player.web.post(f"{quick_game.server.url}/sign-out/")
    assert sockets[player].to_the_end()[1] == UNWELCOME
    sockets[teammate].until(teammate.roll())
    # As a change of password does.
    quick_game.sql(f"UPDATE accounts_user SET session_salt = 'new' WHERE id = {teammate.user}")
    assert sockets[teammate].to_the_end()[1] == UNWELCOME
    quick_game.sql(f"UPDATE accounts_user SET is_active = false WHERE id = {gm.user}")
    assert sockets[gm].to_the_end()[1] == UNWELCOME


def test_an_edit_to_the_rules_data_reaches_an_open_sheet(quick_game):
    socket = quick_game.person("player").watch()
    quick_game.server.shell(
        "from skills.models import Skill;Skill.objects.filter(key='appraise').update(name='Haggle')"
    )
    assert "sheet" in parts(socket.until("Haggle"))


def test_a_client_that_stops_reading_is_dropped_while_the_table_rolls_on(idle_game):
    idle_game.server.tune({"rolls.live.hub.LONGEST_BACKLOG": 5})
    idle_game.server.narrow_sockets()
    idle_game.server.start()
    gm, teammate = idle_game.person("gm"), idle_game.person("teammate")
    stalled = idle_game.person("player").watch(compression=None, max_queue=1)
    stalled.connection.socket.setsockopt(SOL_SOCKET, SO_RCVBUF, 16_384)
    screen = gm.watch("screen")
    heard = (screen.until(teammate.roll("100d6")) for _ in range(200))
    assert any("Bea <small>away" in frames for frames in heard)
    assert stalled.to_the_end()[1] == TRY_LATER


def test_a_quiet_socket_has_a_heartbeat(quick_game):
    assert quick_game.person("player").watch().connection.recv(60) == " "


def test_the_gm_sees_who_comes_and_goes(game):
    screen = game.person("gm").watch("screen")
    assert "Bea <small>away" in screen.first
    socket = game.person("player").watch()
    screen.until("Bea <small>here")
    socket.connection.close()
    screen.until("Bea <small>away")
