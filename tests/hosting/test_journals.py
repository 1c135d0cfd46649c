"""After a clean stop the one file is whole. After a crash, its journal is taken into account."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.hosting.load import Load
from tests.hosting.storage import in_both_journal_modes, kept, rolls_in, sql
from tests.server import Server

pytestmark = in_both_journal_modes

# With so small a cache, part of the transaction has reached the disk by the time it dies.
DIE_WHILE_WRITING = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.execute("PRAGMA cache_size = 1")
database.execute("DELETE FROM rolls_roll")
database.execute("UPDATE rolls_entry SET text = hex(randomblob(50000))")
os._exit(0)
"""


@pytest.fixture
def crashed(game):
    """The rolls that were made before a crash, which has left a journal."""
    rolls = {game.person("player").roll() for _ in range(3)}
    game.server.kill()
    subprocess.run([sys.executable, "-c", DIE_WHILE_WRITING, game.server.database], check=True)
    assert any(file.stat().st_size for file in game.server.data.glob("*.sqlite3-*l"))
    return rolls


@pytest.mark.parametrize(
    "how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=signal.strsignal
)
def test_a_stop_with_a_page_open_leaves_every_roll_in_the_one_file(game, storage, how):
    player = game.person("player")
    player.watch()
    rolls = {player.roll() for _ in range(10)}
    assert (game.sql("PRAGMA journal_mode") == [("wal",)]) == (storage == "WAL")
    assert game.server.stop(how) == 0
    assert rolls_in(game.server.database) == rolls


def test_a_stop_in_the_thick_of_play_does_too(game):
    load = Load(game)
    with load.running():
        load.wait_for(20)
        assert game.server.stop() == 0
    assert rolls_in(game.server.database) == set(game.saved_rolls()) >= set(load.answered)


def test_a_stop_that_cannot_fold_the_journal_in_says_so(idle_game):
    game, server = idle_game, idle_game.server
    server.tune({"config.storage.files.PATIENCE_SECONDS": 0.1})
    server.start()
    roll = game.person("player").roll()
    with closing(sqlite3.connect(server.database)) as another_program:
        another_program.execute("BEGIN IMMEDIATE")
        assert server.stop() == 1
    assert "Keep the files beside it" in server.output
    assert game.saved_rolls() == [roll]


def test_a_command_after_a_crash_leaves_the_one_file_whole(game, crashed):
    game.server.run("verify")
    assert rolls_in(game.server.database) == crashed


def test_a_backup_after_a_crash_holds_every_roll(game, crashed, tmp_path):
    game.server.run("backup", str(tmp_path / "backup"))
    assert rolls_in(tmp_path / "backup") == crashed


def test_a_restore_after_a_crash_keeps_every_roll_in_one_file(game, crashed, seed):
    game.server.run("restore", str(seed.data / "boxcars.sqlite3"))
    assert game.saved_rolls() == []
    assert rolls_in(kept(game.server, "before-restore")) == crashed


def test_a_restore_reads_the_journal_beside_its_file_and_changes_neither(game, crashed, tmp_path):
    def as_they_are():
        return {file: file.read_bytes() for file in game.server.data.glob("boxcars.sqlite3*")}

    before, new = as_they_are(), Server(tmp_path / "new")
    new.run("restore", str(game.server.database))
    assert rolls_in(new.database) == crashed
    assert as_they_are() == before
    assert not list(new.data.glob(".*"))


def test_a_backup_is_not_put_under_another_files_journal(game, crashed, tmp_path):
    stick = shutil.copytree(game.server.data, tmp_path / "stick")
    (stick / "secret-key").unlink()
    assert "Choose another name" in game.server.refusal("backup", str(stick / "boxcars.sqlite3"))
    assert len(sql(stick / "boxcars.sqlite3", "SELECT * FROM rolls_roll")) == len(crashed)


def test_a_journal_whose_database_was_moved_away_is_not_thrown_out(game, crashed, tmp_path):
    server = game.server
    moved = server.database.rename(tmp_path / "moved")
    assert "only its journal" in server.refusal("serve", "--port", "0")
    moved.rename(server.database)
    assert set(game.saved_rolls()) == crashed
