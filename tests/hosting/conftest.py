import pytest


@pytest.fixture
def storage():
    """Left alone, a server's SQLite chooses its own journal. See `tests.hosting.storage`."""


@pytest.fixture
def idle_server(idle_server, storage):
    if storage:
        idle_server.use_journal(storage)
    return idle_server
