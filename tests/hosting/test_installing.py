"""Installed as a host would install it, with the checkout out of reach."""

import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.game import Game, cards
from tests.server import ROOT, Server

pytestmark = pytest.mark.deployment


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(*arguments, python=sys.executable):
    run(sys.executable, "-m", "pip", "--python", python, *arguments)


def as_wheel(source):
    pip("wheel", "--no-deps", "--wheel-dir", source / "dist", source)
    return str(*(source / "dist").glob("*.whl"))


def as_git_url(source):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        run("git", *author, *arguments, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(params=[as_wheel, as_git_url])
def installed(request, tmp_path):
    source, venv = tmp_path / "source", tmp_path / "venv"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    pins = ["--no-compile", "--constraint", ROOT / "constraints.txt"]
    pip("install", *pins, request.param(source), python=venv / "bin" / "python")
    shutil.rmtree(source)
    server = Server(tmp_path / "home", program=[venv / "bin" / "boxcars"], cwd=tmp_path / "home")
    server.environment.pop("PYTHONPATH", None)
    return server


def test_it_serves_a_styled_working_table_and_admin_site(installed, seed):
    installed.run("demo", "--rolls", "5")  # A first start, with the rules data that it ships.
    with Game(seed, installed) as game:
        installed.start()
        game.callback(installed.stop)
        player, host = game.person("player"), game.person("gm")
        roll = player.roll("", skill="appraise")
        assert cards(host.watch("screen").first) == [roll]
        for page in (player.web.get(""), host.web.get(f"{installed.url}/admin/skills/skill/")):
            assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.raise_for_status().text)
            assert any(asset.endswith(".css") for asset in assets)
            for asset in assets:
                httpx.get(installed.url + asset, trust_env=False).raise_for_status()
    assert "Traceback" not in installed.output

    installed.environment["DATABASE_URL"] = "postgres://localhost/boxcars"
    line = installed.refusal("serve")
    assert "needs the postgres extra" in line
