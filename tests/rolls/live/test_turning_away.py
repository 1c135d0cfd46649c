"""A page stops hearing, and is told to go, as soon as its reader may no longer see it."""

import html
import re

import pytest

from rolls.live.hub import OUTDATED, UNWELCOME
from tests.game import Person

GM_PAGES = ("", "history/", "rolls/{roll}/", "statistics/", "history/verify/", "people/")


@pytest.fixture
def game(idle_game):
    """Its heartbeat never comes, so whatever happens did not wait for one."""
    idle_game.server.tune({"rolls.live.hub.HEARTBEAT_SECONDS": 3600})
    idle_game.server.start()
    return idle_game


@pytest.fixture
def site(game, either_database):
    """Where changes are made. On PostgreSQL that is not the process that holds the sockets."""
    return (game.another_server() if game.cluster else game.server).url


def socket_query(person, page):
    """What the script on this page would ask for."""
    text = html.unescape(person.web.get(page).text)
    own = re.search(r'data-socket="[^"?]+\??([^"]*)"', text)[1]
    return own + "&" + re.search(r'data-drawn-for="([^"]+)"', text)[1]


def open_page(person, page):
    socket = person.connect(socket_query(person, page))
    socket.connection.recv(60)
    return socket


def submit(person, address, **fields):
    answer = person.web.post(address, data=fields, headers={"HX-Request": ""})
    assert answer.status_code == 302, answer.text


def assert_turned_away(socket, secret):
    heard, code = socket.to_the_end()
    assert (secret in heard, code) == (False, UNWELCOME)


def test_every_way_of_signing_out_ends_a_page_before_the_next_secret(game, site):
    gm, player = game.person("gm", site), game.person("player")
    submit(gm, f"people/{player.seat}/make-gm/")
    sessions = game.server.shell(
        "from tests.table import Seat, client_for;"
        f"seat = Seat.objects.get(pk={player.seat});"
        "print(*(client_for(seat).cookies['sessionid'].value for _ in range(3)))"
    ).split()

    def ends_a_page(session, end):
        here, there = (
            Person(game, url, player.seat, player.user, session, None)
            for url in (game.server.url, site)
        )
        socket = open_page(here, "")
        end(there)
        assert_turned_away(socket, gm.roll(visibility="gm"))

    [(username,)] = game.sql(f"SELECT username FROM accounts_user WHERE id = {gm.user}")
    link = game.server.link(username).split("/")[-2]
    ends_a_page(sessions[0], lambda browser: submit(browser, f"{site}/sign-out/"))
    ends_a_page(sessions[1], lambda browser: submit(browser, f"{site}/link/{link}/"))
    ends_a_page(
        sessions[2],
        lambda _: submit(game.person("player", site), f"{site}/account/sign-out-elsewhere/"),
    )

    socket, teammate = game.person("teammate").watch(), game.person("teammate").user
    submit(gm, f"{site}/admin/accounts/user/{teammate}/change/", username="shut-out")
    assert_turned_away(socket, gm.roll())


def test_a_request_reaches_the_screen_and_a_cut_ends_only_that_devices_page(game, site):
    gm, player, device = game.person("gm", site), game.person("player"), game.person("outsider")
    screen, first = game.person("gm").watch("screen"), player.watch()
    submit(gm, "people/invitation/renew/")
    [(token,)] = game.sql("SELECT token FROM campaigns_invitation")
    submit(game.person("outsider", site), f"{site}/join/{token}/again/", seat=player.seat)
    claim = re.search(r'id="claim-(\d+)"', screen.until("on a new device"))[1]
    submit(gm, f"people/claims/{claim}/approve/")

    second = device.watch(f"character={player.character}")
    shared = player.roll(visibility="private")
    first.until(shared)
    second.until(shared)

    submit(gm, f"people/{player.seat}/devices/{player.user}/cut-off/")
    device.character = player.character
    later = device.roll(visibility="private")
    assert_turned_away(first, later)
    second.until(later)


@pytest.mark.parametrize("change", ["make-player", "remove"])
def test_a_co_gm_loses_every_page_that_was_open_or_asleep(game, site, change):
    gm, second = game.person("gm", site), game.person("player")
    submit(gm, f"people/{second.seat}/make-gm/")
    pages = [page.format(roll=gm.roll(visibility="gm")) for page in GM_PAGES]
    awake = [open_page(second, page) for page in pages]
    asleep = [socket_query(second, page) for page in pages]

    submit(gm, f"people/{second.seat}/{change}/")
    secret = gm.roll(visibility="gm")
    for socket in [*awake, *map(second.connect, asleep)]:
        assert_turned_away(socket, secret)


def test_a_page_that_was_drawn_for_someone_else_is_turned_away(game):
    query = socket_query(game.person("player"), "history/")
    assert game.person("teammate").connect(query).to_the_end() == ("", UNWELCOME)


def test_pages_follow_archiving_and_reopening(game, site):
    gm, player = game.person("gm", site), game.person("player")
    for change in ("archive", "reopen"):
        awake, asleep = open_page(player, ""), socket_query(player, "history/")
        submit(gm, f"people/{change}/")
        assert awake.to_the_end()[1] == player.connect(asleep).to_the_end()[1] == OUTDATED
