from datetime import timedelta

import pytest
from django.utils import timezone


@pytest.fixture
def wait(monkeypatch):
    """`wait(hours=7)` moves the server's clock on."""
    waits, now = [], timezone.now
    monkeypatch.setattr(timezone, "now", lambda: now() + sum(waits, timedelta()))
    return lambda **time: waits.append(timedelta(**time))


@pytest.fixture
def maud(x_in_six):
    """Bea's, with 4 Grit and 6 Flesh."""
    health = {"max_grit": 4, "max_flesh": 6}
    return x_in_six.character(x_in_six.player, "Maud", ranks={"climb": 5}, **health)


@pytest.fixture
def odo(x_in_six):
    """Cal's, with 4 Grit and 6 Flesh."""
    return x_in_six.character(x_in_six.teammate, "Odo", max_grit=4, max_flesh=6)
