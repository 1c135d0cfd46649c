"""A database that is damaged, empty or gone is named as such, with what to do about it."""

import shutil

import httpx
import pytest

from tests.hosting.storage import change_an_entry, in_both_journal_modes, kept, sql, zero_a_page

pytestmark = in_both_journal_modes


def empty(file):
    file.write_bytes(b"")


def scribble(file):
    file.write_text("scribble " * 100)


def damage_what_verify_never_reads(file):
    zero_a_page(file, "django_session")


def garble_a_text(file):
    sql(file, "UPDATE rolls_entry SET text = text || CAST(x'ff' AS text) WHERE number = 2")


def health(server):
    answer = httpx.get(f"{server.url}/health/", trust_env=False)
    return answer.status_code, answer.text


@pytest.mark.parametrize(
    ("spoil", "commands", "reason"),
    [
        (zero_a_page, ["verify", "export {slug} --format json"], "damaged"),
        (damage_what_verify_never_reads, ["verify"], "damaged"),
        (garble_a_text, ["verify"], "damaged"),
        (scribble, ["serve --port 0"], "not a database"),
        (empty, ["serve --port 0", "verify"], "empty (0 bytes)"),
    ],
)
def test_commands_say_what_is_wrong_and_what_to_do(idle_game, spoil, commands, reason):
    server = idle_game.server
    spoil(server.database)
    for command in commands:
        line = server.refusal(*command.format(slug=idle_game.slug).split())
        assert reason in line
        assert "boxcars restore" in line


def test_a_spoiled_database_never_replaces_a_good_backup(idle_game, tmp_path):
    server, file = idle_game.server, tmp_path / "stick" / "nightly"
    file.parent.mkdir()
    server.run("backup", str(file))
    good = file.read_bytes()
    for spoil in (damage_what_verify_never_reads, change_an_entry, empty):
        server.database.write_bytes(good)
        spoil(server.database)
        assert "boxcars restore" in server.refusal("backup", str(file))
        assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], good)


def test_a_restore_replaces_a_database_that_cannot_be_read(idle_game, seed):
    server = idle_game.server
    scribble(server.database)
    server.run("restore", str(seed.data / "boxcars.sqlite3"))
    assert kept(server, "before-restore").read_text().startswith("scribble")
    server.run("verify")


def delete_the_folder(file):
    # In one step, or a thread of the server's that is just connecting could put files back in it.
    shutil.rmtree(file.parent.rename(file.parent.with_name("deleted")))


def replace_with_a_copy(file):
    shutil.copy(file, file.with_name("copy")).replace(file)


@pytest.mark.parametrize("lose", [delete_the_folder, replace_with_a_copy])
def test_health_and_a_stop_own_up_to_a_database_that_has_gone(server, lose):
    lose(server.database)
    status, text = health(server)
    assert status == 503
    assert "restore a backup" in text
    assert str(server.data) not in text
    assert server.stop() == 1
    assert "boxcars restore" in server.output


def test_a_page_that_meets_damage_says_so(idle_game):
    zero_a_page(idle_game.server.data / "boxcars.sqlite3")
    idle_game.server.start()
    answer = idle_game.person("gm").web.get("history/")
    assert answer.status_code == 503
    assert "database is damaged" in answer.text
