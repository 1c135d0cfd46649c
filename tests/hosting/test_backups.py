import shutil
import stat
from pathlib import Path

import pytest
from django.core.management import call_command

from config.models import SecretKey
from config.storage import files
from tests.game import cards, eventually
from tests.hosting.load import Load
from tests.hosting.storage import (
    change_an_entry,
    in_both_journal_modes,
    kept,
    on_every_storage,
    rolls_in,
    sql,
    zero_a_page,
)
from tests.server import Server


def everything_in(file):
    tables = sql(file, "SELECT name FROM sqlite_master WHERE type = 'table'")
    rows = {name: sql(file, f"SELECT * FROM {name}") for (name,) in tables}
    del rows["django_migrations"], rows["sqlite_sequence"]
    # PostgreSQL keeps a JSON object's keys in an order of its own.
    return {
        name: sorted(repr([sorted(v) if str(v)[:1] in "{[" else v for v in row]) for row in table)
        for name, table in rows.items()
    }


@on_every_storage
def test_a_backup_made_during_play_restores_on_a_new_machine(game, tmp_path):
    load, file = Load(game), tmp_path / "backup"
    with load.running():
        load.wait_for(20)
        before = set(load.answered)
        game.server.run("backup", str(file))
        load.wait_for(20)
    load.finish()
    assert before <= rolls_in(file) < set(load.answered)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    new = Server(tmp_path / "new")
    assert "kept" not in new.run("restore", str(file)).stdout
    new.run("verify")
    new.start()
    game.callback(new.kill)
    game.person("player", new.url).roll()  # Still signed in.


@on_every_storage
def test_a_restore_waits_for_the_server_to_stop_and_keeps_what_it_replaces(game, tmp_path):
    server, player, file = game.server, game.person("player"), str(tmp_path / "backup")
    first = player.roll()
    server.run("backup", file)
    second = player.roll()
    line = server.refusal("restore", file)
    assert "running" in line

    server.stop()
    said = server.run("restore", file).stdout
    assert game.saved_rolls() == [first]
    assert str(kept(server, "before-restore")) in said
    assert rolls_in(kept(server, "before-restore")) == {first, second}


@in_both_journal_modes
def test_a_large_database_is_copied_though_play_never_pauses(storage, tmp_path, monkeypatch):
    source, draft, commits = tmp_path / "source", tmp_path / "draft", []
    sql(source, f"PRAGMA journal_mode={storage}")
    sql(source, "CREATE TABLE rolls_roll AS SELECT 0 AS id, zeroblob(10000000)")

    def commit_after_each_step():
        while True:
            commits.append(len(commits) + 1)
            sql(source, f"INSERT INTO rolls_roll (id) VALUES ({commits[-1]})")
            yield commits[-1]

    monkeypatch.setattr(files, "count", commit_after_each_step)
    files.snapshot(source, draft)
    assert len(commits) > 10
    assert rolls_in(draft) == {0, *commits}


def cut_short(file):
    file.write_bytes(file.read_bytes()[:200_000])


def from_another_program(file):
    file.unlink()
    sql(file, "CREATE TABLE recipes (name)")


FROM_THE_FUTURE = "INSERT INTO django_migrations VALUES (9999, 'rolls', '9999_later', '2099-01-01')"
SPOILED = [
    (lambda file: file.unlink(), "Cannot read"),
    (lambda file: file.write_text(""), "not a Boxcars backup"),
    (from_another_program, "not a Boxcars backup"),
    (cut_short, "is damaged"),
    (lambda file: sql(file, "DELETE FROM campaigns_seat"), "is damaged"),
    (zero_a_page, "is damaged"),
    (change_an_entry, "entry 2 of"),
    (lambda file: sql(file, FROM_THE_FUTURE), "newer release"),
]


def test_a_spoiled_backup_gets_one_line_and_changes_nothing(idle_game, tmp_path):
    server, file = idle_game.server, tmp_path / "backup"
    good = server.database.read_bytes()
    for spoil, reason in SPOILED:
        file.write_bytes(good)
        spoil(file)
        line = server.refusal("restore", str(file))
        assert reason in line
        assert server.database.read_bytes() == good
    assert not list(server.data.glob("*.draft"))


@on_every_storage
def test_a_backup_says_where_it_came_from_and_what_it_holds(game, storage, tmp_path):
    game.person("player").roll()
    said = game.server.run("backup", str(tmp_path / "backup")).stdout
    assert (str(game.server.data) if storage else "PostgreSQL database boxcars_") in said
    assert "4 accounts, 2 campaigns and 1 roll, last played on 20" in said


def test_a_backup_never_replaces_another_installations(idle_game, tmp_path):
    file, forgotten = tmp_path / "nightly", Server(tmp_path / "forgotten")
    idle_game.server.run("backup", str(file))
    good = file.read_bytes()
    assert "nothing to back up" in forgotten.refusal("backup", str(file))
    forgotten.run("verify")  # This makes an installation with nothing in it.
    line = forgotten.refusal("backup", str(file))
    assert f"another installation than the database in {forgotten.data}" in line
    assert file.read_bytes() == good


def test_a_backup_before_an_upgrade_still_fits_the_earlier_release(idle_game, tmp_path):
    server, file = idle_game.server, tmp_path / "backup"
    server.run("migrate", "sessions", "zero")
    server.run("backup", str(file))
    assert not sql(file, "SELECT * FROM sqlite_master WHERE name = 'django_session'")


@pytest.mark.sqlite
def test_a_backup_on_a_windows_network_path_can_be_replaced(
    transactional_db, tmp_path, monkeypatch
):
    # This is how Windows writes such a path as a URI. SQLite refuses the server's name in it.
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://nas{path}")
    SecretKey.objects.create(value="ours")
    call_command("backup", tmp_path / "nightly")
    first = (tmp_path / "nightly").stat()
    call_command("backup", tmp_path / "nightly")
    assert (tmp_path / "nightly").stat().st_ino != first.st_ino


def test_a_backup_overwrites_nothing_but_a_backup(idle_game, tmp_path):
    server, notes = idle_game.server, tmp_path / "notes.txt"
    notes.write_text("The duke did it.")
    recipes = tmp_path / "recipes.sqlite3"
    sql(recipes, "CREATE TABLE recipes (name)")
    neighbour = shutil.copytree(server.data, tmp_path / "neighbour") / "boxcars.sqlite3"
    for file in (notes, recipes, neighbour, server.database, tmp_path):
        assert "Choose another name" in server.run("backup", str(file), check=False).stderr
    assert notes.read_text() == "The duke did it."
    assert sql(recipes, "SELECT name FROM sqlite_master") == [("recipes",)]


@in_both_journal_modes
def test_a_backup_replaces_an_earlier_one_even_under_the_databases_name(idle_game, tmp_path):
    file = tmp_path / "stick #1?" / "boxcars.sqlite3"
    file.parent.mkdir()
    for _ in range(2):
        idle_game.server.run("backup", str(file))
    assert list(file.parent.iterdir()) == [file]


@in_both_journal_modes
def test_a_start_backs_up_before_it_migrates(idle_game):
    server = idle_game.server
    server.run("migrate", "sessions", "zero")
    server.start()
    file = kept(server, "before-upgrade")
    assert str(file) in server.output
    assert not sql(file, "SELECT * FROM sqlite_master WHERE name = 'django_session'")
    assert sql(file, "SELECT * FROM rolls_entry")
    assert idle_game.sql("SELECT * FROM django_session") == []


def test_a_start_refuses_a_database_from_a_newer_release(idle_game, either_database):
    idle_game.sql(FROM_THE_FUTURE)
    line = idle_game.server.refusal("serve", "--port", "0")
    assert "newer release of Boxcars" in line


@pytest.mark.postgres
def test_sqlite_goes_to_postgres_and_back_with_nothing_changed(idle_server, cluster, tmp_path):
    server, there, back = idle_server, tmp_path / "there", tmp_path / "back"
    server.run("demo", "--rolls", "60")
    views = [("verify",), ("export", "demo-trained", "--format", "json"), ("export", "demo-x-in-6")]
    on_sqlite = [server.run(*view).stdout for view in views]
    server.run("backup", str(there))

    server.environment["DATABASE_URL"] = cluster.new_database()
    server.run("restore", str(there))
    assert [server.run(*view).stdout for view in views] == on_sqlite
    server.run("backup", str(back))
    assert everything_in(back) == everything_in(there)
    # New rows must not be given the ids of those that were carried over.
    server.run("demo", "--rolls", "70")
    server.run("verify")


def test_a_request_is_remembered_for_60_days(game):
    player = game.person("player")
    keys = ("0", "60", "61")
    first = [cards(player.post("rolls/", key, formula="1d6").text) for key in keys]
    game.server.stop()
    for age, [roll] in zip(keys, first, strict=True):
        game.sql(
            f"UPDATE campaigns_receipt SET made = date(made, '-{age} days')"
            f" WHERE answer LIKE '%{roll}'"
        )
    game.server.start()
    eventually(lambda: len(game.sql("SELECT * FROM campaigns_receipt")) == 2)
    again = [cards(player.post("rolls/", key, formula="1d6").text) for key in keys]
    assert [old == new for old, new in zip(first, again, strict=True)] == [True, True, False]
