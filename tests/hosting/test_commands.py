"""What every command does at a terminal, in a pipe and with a file to write."""

import json
import os
import re
import tomllib

import pytest

from tests.server import ROOT


def test_the_version_is_boxcars_own(idle_server):
    release = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    for words in (["--version"], ["version"], ["serve", "--version"]):
        assert idle_server.run(*words).stdout == f"boxcars {release}\n"


def test_help_describes_our_commands_and_no_others(idle_server):
    ours = {file.stem for file in (ROOT / "config/management/commands").glob("[a-z]*.py")}
    for word in ("--help", "help"):
        said = idle_server.run(word).stdout
        assert set(re.findall(r"^  ([a-z-]+) +[A-Z]", said, re.MULTILINE)) == ours
        assert "flush" not in said
    assert "--lan" in idle_server.run("help", "serve").stdout


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_ends_a_command_quietly(idle_game, unbuffered):
    idle_game.server.environment["PYTHONUNBUFFERED"] = unbuffered
    reading, writing = os.pipe()
    os.close(reading)
    idle_game.callback(os.close, writing)
    for words in (["--help"], ["verify"], ["export", idle_game.slug], ["export-skills", "trained"]):
        done = idle_game.server.run(*words, check=False, stdout=writing)
        assert (done.returncode, done.stderr) == (141, "")


def test_a_terminal_without_utf_8_gets_escapes_and_an_export_stays_utf_8(idle_game, tmp_path):
    server = idle_game.server
    server.environment["PYTHONIOENCODING"] = "ascii"
    assert r"\u0416" in server.run("backup", str(tmp_path / "Ж")).stdout
    idle_game.sql("UPDATE campaigns_campaign SET name = 'Ж'")
    exported = server.run("export", idle_game.slug, "--format", "json").stdout
    assert json.loads(exported)["campaign"]["name"] == "Ж"
    assert "encode" in server.refusal("verify", os.fsdecode(b"ch\xe2teau"))


def test_export_writes_the_file_that_it_is_given_in_the_format_of_its_name(idle_game, tmp_path):
    server, export = idle_game.server, ("export", idle_game.slug)
    for kind in ("csv", "json"):
        file = tmp_path / f"history.{kind}"
        assert server.run(*export, "--output", str(file)).stdout == ""
        assert file.read_text() == server.run(*export, "--format", kind).stdout
    assert "Could not write" in server.refusal(*export, "-o", str(tmp_path / "no" / "folder"))
    assert "Choose another name" in server.refusal(*export, "-o", str(server.database))
    server.run("verify")
