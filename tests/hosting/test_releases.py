"""What each release stored must open, whole, in this one."""

import gzip
import json

import pytest

from characters.files.arrival import import_character
from characters.files.documents import write_character
from skills.documents import read_ruleset, write_ruleset
from skills.files.shapes import from_json, to_json
from tests.hosting.freeze import RELEASES, RULESETS, history
from tests.server import Server
from tests.table import Table

each_release = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda p: p.name)
each_ruleset = pytest.mark.parametrize("key", RULESETS)


def holds(now, then):
    """A later format may add to a document, and must lose nothing."""
    if isinstance(then, dict):
        return all(name == "version" or holds(now[name], then[name]) for name in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then, strict=False))
    return now == then


def take_health(character):
    """Remove the health from a version 1 file, and return it as the pools that it must become."""
    grit, flesh = (
        {"key": key, "value": character.pop(key), "maximum": character.pop(f"max_{key}")}
        for key in ("grit", "flesh")
    )
    if character["system"] == "x-in-6":
        return [grit, flesh]
    assert [grit["value"], grit["maximum"], flesh["value"], flesh["maximum"]] == [0, 0, 0, 0]
    counter = character["items"].pop(0)
    assert (counter["name"], counter["is_health"]) == ("Hit points", True)
    return [{"key": "hit-points", "value": counter["value"], "maximum": counter["maximum"]}]


@each_release
@pytest.mark.parametrize("way", ["upgrade", "restore"])
def test_an_installation_keeps_its_history(release, way, tmp_path):
    server, backup = Server(tmp_path), tmp_path / "backup"
    server.environment.pop("DATABASE_URL", None)
    backup.write_bytes(gzip.decompress((release / "backup.sqlite3.gz").read_bytes()))
    if way == "restore":
        server.run("restore", str(backup))
    else:
        server.data.mkdir()
        backup.rename(server.database)

    server.run("verify")
    for key in RULESETS:
        then = from_json((release / f"history-{key}.json").read_bytes())
        assert holds(json.loads(history(server, key)), then)
        assert "## The dice" in server.run("recap", f"demo-{key}").stdout
    # Play goes on from there.
    server.run("demo", "--rolls", "60")
    server.run("verify")


@each_release
@each_ruleset
def test_a_ruleset_imports(db, release, key):
    then = from_json((release / f"ruleset-{key}.json").read_bytes()) | {"key": "a", "name": "A"}
    assert holds(from_json(to_json(write_ruleset(read_ruleset(then)))), then)


@each_release
@each_ruleset
def test_a_character_imports(db, release, key):
    table, then = Table.of(key), from_json((release / f"character-{key}.json").read_bytes())
    character = import_character(table.gm, then, player=str(table.player.pk))
    now = from_json(to_json(write_character(table.gm, character)))
    if then["version"] == 1:
        assert now["pools"] == take_health(then)
    # The ruleset's own counters follow what the file held.
    held = len(then["items"])
    assert [item["key"] for item in now["items"][held:]] == list(table.sheet(character).counters)
    assert holds(now | {"items": now["items"][:held]}, then)
