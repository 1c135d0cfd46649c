"""The manual's own recipes, with only their addresses and certificates changed."""

import re
import socket
import ssl
import subprocess

import pytest

from tests import programs
from tests.game import eventually
from tests.server import ROOT, Server

pytestmark = pytest.mark.deployment


def recipe(language, changes, manual="hosting.md"):
    page = (ROOT / "docs" / manual).read_text()
    [text] = re.findall(f"```{language}\n(.*?)```", page, re.DOTALL)
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def nginx(folder, port, upstream):
    changes = {"listen 443": f"listen 127.0.0.1:{port}", "127.0.0.1:8000": upstream}
    site = recipe("nginx", {**changes, "/etc/letsencrypt/live/dice.example.org": str(folder)})
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "config").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch} {site} }}"
    )
    return [programs.need("nginx"), "-e", "stderr", "-c", folder / "config"]


def caddy(folder, port, upstream, second=None):
    address = f"localhost:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
    proxying = f"reverse_proxy {upstream}"
    if second:
        both = {"127.0.0.1:8001": upstream, "127.0.0.1:8002": second}
        proxying = recipe("caddyfile", both, "postgres.md")
    changes = {
        "log {": "admin off\nauto_https off\nlog {",
        "dice.example.org {": address,
        "reverse_proxy 127.0.0.1:8000": proxying,
    }
    (folder / "Caddyfile").write_text(recipe("caddyfile", changes))
    return [programs.need("caddy"), "run"]


def certify(folder):
    files = ["-out", "fullchain.pem", "-keyout", "privkey.pem"]
    name = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *files, *name]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Front:
    """The public side of a game."""

    def __init__(self, game, folder):
        self._game, self._folder, self._port = game, folder, programs.free_port()
        self.tls, self.log = certify(folder), folder / "proxy.log"
        self.url = game.server.environment["BOXCARS_URL"] = f"https://localhost:{self._port}"
        game.server.start()

    def start(self, proxy, *others):
        upstreams = (f"127.0.0.1:{server.port}" for server in (self._game.server, *others))
        command, log = proxy(self._folder, self._port, *upstreams), self.log.open("w")
        place = {"cwd": self._folder, "env": {"HOME": str(self._folder)}}
        process = self._game.open(subprocess.Popen(command, stderr=self._game.open(log), **place))
        self._game.callback(process.kill)
        eventually(lambda: is_listening(self._port) or process.poll() is not None)

    def person(self, role):
        return self._game.person(role, self.url, verify=self.tls)


@pytest.fixture
def front(idle_game, tmp_path):
    return Front(idle_game, tmp_path)


each_proxy = pytest.mark.parametrize("proxy", [nginx, caddy])


@each_proxy
def test_a_table_plays_through_an_https_proxy(front, proxy):
    front.start(proxy)
    player, gm = front.person("player"), front.person("gm")
    page = player.web.get("").raise_for_status()
    assert "strict-transport-security" in page.headers
    assert all("Secure" in cookie for cookie in page.headers.get_list("set-cookie"))
    gm.post("people/invitation/renew/")
    assert f"{front.url}/join/" in gm.web.get("people/").text
    gm.watch("screen", ssl=front.tls).until(player.roll())
    assert "Maud" in gm.web.get("history/export.csv").text
    large = gm.web.post("import-character/", files={"file": bytes(2_000_000)})
    assert large.status_code == 422  # Boxcars' own answer, and not the proxy's limit.


@each_proxy
def test_no_link_reaches_the_proxys_log_while_boxcars_is_down(idle_game, front, proxy):
    front.start(proxy)
    idle_game.server.stop()
    web = front.person("player").web
    for path in ("/join/s3cret/", "/link/s3cret/", "/sign-in/?next=/join/s3cret/"):
        url = front.url + path
        assert web.get(url, headers={"HX-Current-URL": url}).status_code == 502
    if proxy is caddy:
        eventually(lambda: front.log.read_text().count("connection refused") == 3)
    assert "s3cret" not in front.log.read_text()


def guesses_are_slowed(web, url):
    """Each wrong password claims to come from a new address."""
    form = {"username": "nobody", "password": "wrong"}
    answers = [
        web.post(f"{url}/sign-in/", data=form, headers={"X-Forwarded-For": f"192.0.2.{number}"})
        for number in range(12)
    ]
    return "too many wrong passwords" in answers[-1].text


@each_proxy
def test_a_visitor_cannot_choose_their_address_through_the_proxy(front, proxy):
    front.start(proxy)
    assert guesses_are_slowed(front.person("player").web, front.url)


@pytest.mark.parametrize(("listed", "is_believed"), [("127.0.0.1", True), ("", False)])
def test_only_a_listed_proxy_is_believed_about_addresses(idle_game, listed, is_believed):
    idle_game.server.environment["FORWARDED_ALLOW_IPS"] = listed
    idle_game.server.start()
    web = idle_game.person("player").web
    assert guesses_are_slowed(web, idle_game.server.url) != is_believed


@pytest.mark.postgres
@pytest.mark.parametrize("end", [Server.stop, Server.kill])
def test_caddy_passes_over_a_process_that_has_stopped(idle_game, front, end):
    other = idle_game.another_server()
    front.start(caddy, other)
    player = front.person("player")
    rolls = [player.roll() for _ in range(10)]
    end(other)
    assert {player.web.get("").status_code for _ in range(40)} == {200}
    # The oldest Caddy that the manual names sends a POST only to the first process that it picks.
    eventually(lambda: "health_checker.active" in front.log.read_text())
    rolls += [player.roll() for _ in range(40)]
    front.person("gm").watch("screen", ssl=front.tls).until(last := player.roll())
    assert idle_game.saved_rolls() == [*rolls, last]
