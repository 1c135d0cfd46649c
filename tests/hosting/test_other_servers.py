"""Boxcars under a plain ASGI server, and under `make dev`."""

import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress

import httpx

from tests import programs
from tests.game import eventually
from tests.hosting.storage import rolls_in
from tests.server import PATIENCE, ROOT


def is_up(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/health/", trust_env=False).is_success


def start(game, command, port):
    environment = {**game.server.environment, "PATH": f"{sys.prefix}/bin"}
    del environment["DJANGO_SETTINGS_MODULE"]
    process = game.open(subprocess.Popen(command, cwd=ROOT, env=environment))
    game.callback(process.terminate)
    url = f"http://localhost:{port}"
    eventually(lambda: is_up(url) or process.poll() is not None)
    return process, url


def plays_with_scripts_and_sockets(game, url):
    player = game.person("player", url)
    script = re.search(r'src="(/static/js/live\.[^"]+)"', player.web.get("").text)[1]
    assert "WebSocket" in player.web.get(url + script).text
    socket, roll = player.watch(), player.roll()
    socket.until(roll)
    return roll


def test_any_asgi_server_can_import_and_run_it(idle_game):
    game, port = idle_game, programs.free_port()
    for made_again in ("static-digest", "static/staticfiles.json", "secret-key"):
        (game.server.data / made_again).unlink()
    process, url = start(game, ["uvicorn", "config.asgi:application", f"--port={port}"], port)
    roll = plays_with_scripts_and_sockets(game, url)
    assert "already running" in game.server.refusal("serve", "--port", "0")
    process.send_signal(signal.SIGTERM)
    process.wait(PATIENCE)
    assert rolls_in(game.server.database) == {roll}


def test_make_dev_has_debug_pages_and_starts_again_after_an_edit(idle_game, tmp_path):
    game, port, watched = idle_game, programs.free_port(), tmp_path / "watched"
    watched.mkdir()
    make = [
        "make",
        "--dry-run",
        "--no-print-directory",
        "dev",
        f"PORT={port}",
        f"SOURCES={watched}",
    ]
    recipe = subprocess.check_output([*make, f"BIN={sys.prefix}/bin"], cwd=ROOT, text=True)
    _, *command = shlex.split(recipe.replace("\\\n", "").splitlines()[-1])
    _, url = start(game, command, port)
    plays_with_scripts_and_sockets(game, url)
    lost = httpx.get(f"{url}/nowhere/", trust_env=False)
    assert "URLconf" in lost.text
    assert "content-security-policy" not in lost.headers

    socket = game.person("player", url).watch()
    (watched / "page.html").touch()
    socket.to_the_end()
    eventually(lambda: is_up(url))
