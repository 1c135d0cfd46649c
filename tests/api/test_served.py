"""The API on a real server: the manual's examples, the live feed, and generated requests."""

import gzip
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.api.scripts import refusal
from tests.hosting.freeze import RELEASES
from tests.hosting.test_releases import holds
from tests.server import PATIENCE, ROOT, Server


def token_of(game, name):
    [(username,)] = game.sql(
        "SELECT username FROM accounts_user JOIN campaigns_seat seat"
        f" ON seat.user_id = accounts_user.id WHERE seat.name = '{name}'"
    )
    return game.server.run("token", "--username", username).stdout.splitlines()[-1]


def example(language):
    [code] = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)
    return code


@pytest.fixture
def as_the_manual_says(game):
    settings = {"BOXCARS": game.server.url, "TOKEN": token_of(game, "Bea"), "CAMPAIGN": game.slug}
    return {"env": {"PATH": os.environ["PATH"], **settings}, "text": True}


def test_the_curl_example_rolls_once_and_is_pushed_to_the_gm(game, as_the_manual_says):
    screen = game.person("gm").watch("screen")
    game.server.load_dice(3, 4)
    first, again = (
        json.loads(
            subprocess.check_output(
                ["sh", "-c", example("sh")], timeout=PATIENCE, **as_the_manual_says
            )
        )
        for _ in range(2)
    )
    assert (first["total"], first["note"], again) == (8, "Ambush", first)
    assert game.saved_rolls() == [first["roll_id"]]
    assert "Ambush" in screen.until(f"roll-{first['roll_id']}")


def test_the_python_example_rolls_and_follows_the_table(game, as_the_manual_says):
    game.server.load_dice(10, 2, 5)
    # The alarm ends it if a line never comes.
    code = f"import signal; signal.alarm({PATIENCE})\n{example('python')}"
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **as_the_manual_says) as script:
        try:
            # Untrained at level 5 she has +2, against a difficulty of 15.
            assert script.stdout.readline() == "Maud climbs with a chance of 2/5\n"
            assert script.stdout.readline() == "Maud Climb 12\n"
            game.person("teammate").roll("1d6", visibility="private")
            game.person("teammate").roll("1d8")
            assert script.stdout.readline() == "Osric 1d8 5\n"
        finally:
            script.kill()


def test_the_history_of_the_first_release_can_be_followed(tmp_path):
    server, release, backup = Server(tmp_path), RELEASES / "0.1.0", tmp_path / "backup"
    server.environment.pop("DATABASE_URL", None)
    backup.write_bytes(gzip.decompress((release / "backup.sqlite3.gz").read_bytes()))
    server.run("restore", str(backup))
    bearer = {"Authorization": f"Bearer {server.run('token', 'demo-gm').stdout.strip()}"}
    server.start()
    try:
        address = f"{server.url}/api/v1/campaigns/demo-x-in-6/history"
        entries, answer = [], {"cursor": "start", "more": True}
        while answer["more"]:
            query = {"cursor": answer["cursor"]}
            answer = httpx.get(address, params=query, headers=bearer, trust_env=False).json()
            entries += [entry for entry in answer["entries"] if entry["kind"] != "effect"]
    finally:
        server.stop()
    assert holds(entries, json.loads((release / "history-x-in-6.json").read_text())["entries"])


def test_a_body_that_is_too_large_is_refused_in_json(game):
    address = f"{game.server.url}/api/v1/campaigns/{game.slug}/rolls"
    answer = httpx.post(address, content=bytes(6 * 1024 * 1024), trust_env=False)
    assert refusal(answer) == (413, "too_large")


def test_a_command_that_makes_an_address_does_not_import_the_apis_libraries(idle_server):
    script = "import sys, django.urls; django.urls.reverse('home'); print(*sys.modules)"
    imported = set(idle_server.shell(script).split())
    assert imported & {"config.urls", "ninja", "pydantic"} == {"config.urls"}


@pytest.mark.parametrize("role", ["gm", "player"])
def test_schemathesis_finds_no_fault_and_no_answer_off_the_schema(game, tmp_path, full, role):
    token, maud = token_of(game, {"gm": "Ada", "player": "Bea"}[role]), game.person("player")
    maud.roll(skill="climb", formula="")
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\nslug = "{game.slug}"\nid = "{maud.character}"\n'
    )
    conforming = ("status_code", "content_type", "response_schema")
    checks = ["not_a_server_error", *(f"{what}_conformance" for what in conforming)]
    done = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run"),
            f"{game.server.url}/api/v1/openapi.json",
            *("--header", f"Authorization: Bearer {token}", "--checks", ",".join(checks)),
            *("--phases", "examples,coverage,fuzzing", "--seed", "1"),
            *("--max-examples", "500" if full else "20"),
        ],
        cwd=tmp_path,
        env={},
        capture_output=True,
        text=True,
        timeout=10 * PATIENCE,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Tested: 5" in done.stdout
    assert len(game.saved_rolls()) > 1
