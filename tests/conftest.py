import shutil

import hypothesis
import pytest
from django.apps import apps
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from skills.shipped import load_shipped_rulesets
from tests.game import Game, Seed
from tests.postgres import Cluster
from tests.server import Server
from tests.table import Table

hypothesis.settings.register_profile(
    "quick", derandomize=True, max_examples=100, deadline=None, database=None
)
hypothesis.settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="run the fault tests at full length")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("django_db") or {"db", "transactional_db"} & {
            *item.fixturenames
        }:
            item.add_marker("database")


@pytest.fixture
def full(request):
    return request.config.getoption("full")


@receiver(post_migrate, sender=apps.get_app_config("skills"))
def ship_rulesets(**kwargs):
    """Runs when the test database is made, and again when a transactional test empties it."""
    load_shipped_rulesets()


@pytest.fixture(scope="session")
def prepared_data(tmp_path_factory):
    """A data folder that has been through its first start, which is the slow one."""
    first = Server(tmp_path_factory.mktemp("first-start"))
    first.start()
    first.stop()
    return first.data


@pytest.fixture
def idle_server(prepared_data, tmp_path):
    """An installation with no accounts, for the test to start. It may log no traceback."""
    server = Server(tmp_path)
    shutil.copytree(prepared_data, server.data)
    yield server
    if server.process:
        server.stop()
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def server(idle_server):
    idle_server.start()
    return idle_server


@pytest.fixture(scope="session")
def seed(prepared_data, tmp_path_factory):
    return Seed.sow(prepared_data, tmp_path_factory.mktemp("seed"))


@pytest.fixture(scope="session")
def cluster():
    """A PostgreSQL apart from the one that holds the test database, so that it can be crashed."""
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def idle_game(request, seed, idle_server):
    """A seated table on a server that is not yet started. See `tests.game` for its database."""
    on_postgres = request.node.get_closest_marker("postgres")
    with Game(
        seed, idle_server, request.getfixturevalue("cluster") if on_postgres else None
    ) as game:
        yield game


@pytest.fixture
def game(idle_game):
    idle_game.server.start()
    return idle_game


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def either_database():
    """Runs a test of a `game` once on each database."""


@pytest.fixture
def x_in_six(db):
    return Table.of("x-in-6")


@pytest.fixture
def trained(db):
    return Table.of("trained")


@pytest.fixture
def faces(monkeypatch):
    """`faces(3, 4)` loads the next dice. Drawing one that was not loaded fails the test."""
    loaded = []

    def draw(sides):
        assert len(loaded) >= len(sides), f"No faces were supplied for {list(sides)}"
        return [loaded.pop(0) for _ in sides]

    monkeypatch.setattr("rolls.dice.draw", draw)
    yield lambda *numbers: loaded.extend(numbers)
    assert not loaded, f"These faces were never rolled: {loaded}"
