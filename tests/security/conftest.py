import pytest

from config.accounts.allowances import turns
from tests.security.scene import Scene


@pytest.fixture
def scene(db):
    return Scene()


@pytest.fixture
def clock(monkeypatch):
    """Stops the clock of the allowances. `clock(5)` moves it on five seconds."""
    passed = []
    monkeypatch.setattr("config.accounts.allowances.monotonic", lambda: sum(passed))
    turns.clear()
    yield passed.append
    turns.clear()
