"""Run a test on each kind of storage, and look inside the files that it leaves."""

import sqlite3
from contextlib import closing

import pytest

JOURNAL_MODES = ["TRUNCATE", "WAL"]
POSTGRES = pytest.param(None, id="postgres", marks=pytest.mark.postgres)

in_both_journal_modes = pytest.mark.parametrize("storage", JOURNAL_MODES)
on_every_storage = pytest.mark.parametrize("storage", [*JOURNAL_MODES, POSTGRES])


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def rolls_in(file):
    """Those in this one file, as when it is copied without any journal that lies beside it."""
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return {roll for (roll,) in database.execute("SELECT id FROM rolls_roll")}


def kept(server, pattern):
    [file] = (server.data / "backups").glob(f"{pattern}-*")
    return file


def zero_a_page(file, table="rolls_entry"):
    [(page,)] = sql(file, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    [(size,)] = sql(file, "PRAGMA page_size")
    with file.open("rb+") as opened:
        opened.seek((page - 1) * size)
        opened.write(bytes(size))


def change_an_entry(file):
    sql(file, "UPDATE rolls_entry SET text = '{}' WHERE number = 2")
