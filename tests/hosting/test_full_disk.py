import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from tests.game import cards
from tests.hosting.storage import in_both_journal_modes
from tests.table import client_for

NOT_SAVED = "That was not saved: the server&#x27;s disk is full"


@in_both_journal_modes
def test_a_roll_that_cannot_be_written_is_shown_to_nobody(idle_game):
    game, server = idle_game, idle_game.server
    server.fill_disk(server.database.stat().st_size + 16_384)
    server.start()
    player, screen = game.person("player"), game.person("gm").watch("screen")
    answers = [player.post("rolls/", f"tap-{n}", formula="1d6") for n in range(100)]
    shown = [roll for answer in answers for roll in cards(answer.text)]
    assert (answers[0].status_code, answers[-1].status_code) == (200, 503)
    assert NOT_SAVED in answers[-1].text
    assert game.saved_rolls() == shown
    assert cards(player.web.get("").text)[0] == shown[-1]

    server.free_disk()
    [retried] = cards(player.post("rolls/", "tap-99", formula="1d6").text)
    assert cards(screen.until(retried)) == game.saved_rolls() == [*shown, retried]
    server.run("verify")


@in_both_journal_modes
def test_a_page_opens_even_if_its_session_cannot_be_renewed(idle_game):
    idle_game.server.run("verify")  # This sets the journal mode.
    # WAL cannot start without its index, which a server has had since before the disk filled.
    holding_the_index = idle_game.open(closing(sqlite3.connect(idle_game.server.database)))
    holding_the_index.execute("SELECT * FROM accounts_link").fetchall()
    idle_game.server.fill_disk(4096)
    idle_game.sql("DELETE FROM accounts_link")
    idle_game.sql("UPDATE accounts_user SET password = 'set'")  # So the start issues no link.
    idle_game.server.start()
    assert "Maud" in idle_game.person("player").web.get("").text


@in_both_journal_modes
def test_a_backup_that_does_not_fit_leaves_the_last_one_alone(idle_game, tmp_path):
    server, file = idle_game.server, tmp_path / "kept" / "nightly"
    file.parent.mkdir()
    server.run("backup", str(file))
    before = file.read_bytes()
    server.fill_disk(65_536)
    line = server.refusal("backup", str(file))
    assert "Could not back up" in line
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], before)


@pytest.mark.sqlite
def test_a_full_database_is_named_on_a_page_too(transactional_db, x_in_six):
    client = client_for(x_in_six.gm)
    url, plain_form = f"/c/{x_in_six.campaign.slug}/rolls/", {"HX-Request": ""}
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # SQLite raises this to the present size.
    answers = [client.post(url, {"formula": "1d6"}, headers=plain_form) for _ in range(30)]
    connection.close()
    assert answers[-1].status_code == 503
    assert NOT_SAVED in answers[-1].text
    assert "<h1>" in answers[-1].text
    assert x_in_six.campaign.rolls.count() == sum(a.status_code == 302 for a in answers)
