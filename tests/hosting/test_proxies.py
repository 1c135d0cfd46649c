"""The hosting page's own recipes, with only their addresses and certificates changed."""

import re
import socket
import ssl
import subprocess

import pytest

from tests import programs
from tests.game import eventually
from tests.server import ROOT

pytestmark = pytest.mark.deployment


def recipe(language, changes):
    page = (ROOT / "docs" / "hosting.md").read_text()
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


def caddy(folder, port, upstream):
    address = f"localhost:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
    site = recipe("caddyfile", {"dice.example.org {": address, "127.0.0.1:8000": upstream})
    (folder / "Caddyfile").write_text(f"{{\nadmin off\nauto_https off\n}}\n{site}")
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


@pytest.mark.parametrize("proxy", [nginx, caddy])
def test_a_table_plays_through_an_https_proxy(idle_game, tmp_path, proxy):
    game, port, tls = idle_game, programs.free_port(), certify(tmp_path)
    game.server.environment["BOXCARS_URL"] = url = f"https://localhost:{port}"
    game.server.start()
    command = proxy(tmp_path, port, f"127.0.0.1:{game.server.port}")
    process = game.open(subprocess.Popen(command, cwd=tmp_path, env={"HOME": str(tmp_path)}))
    game.callback(process.kill)
    eventually(lambda: is_listening(port) or process.poll() is not None)

    player, gm = (game.person(role, url, verify=tls) for role in ("player", "gm"))
    page = player.web.get("").raise_for_status()
    assert "strict-transport-security" in page.headers
    assert all("Secure" in cookie for cookie in page.headers.get_list("set-cookie"))
    gm.post("people/invitation/renew/")
    assert f"{url}/join/" in gm.web.get("people/").text
    gm.watch("screen", ssl=tls).until(player.roll())
    assert "Maud" in gm.web.get("history/export.csv").text
    large = gm.web.post("import-character/", files={"file": bytes(2_000_000)})
    assert large.status_code == 422  # Boxcars' own answer, and not the proxy's limit.
