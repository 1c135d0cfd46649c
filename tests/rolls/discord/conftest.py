from dataclasses import dataclass, field

import pytest

from rolls.discord.actions import connect, webhook_of
from rolls.discord.addresses import read_address
from rolls.discord.courier import Courier
from tests.stand_in_discord import StandInDiscord, address
from tests.table import Table


@pytest.fixture(autouse=True)
def discord(settings, monkeypatch):
    """No test here, nor any server that one starts, can call the real one."""
    with StandInDiscord() as discord:
        settings.DISCORD_STAND_IN = discord.url
        monkeypatch.setenv("BOXCARS_DISCORD_STAND_IN", discord.url)
        yield discord
    assert not discord.turned_away


@pytest.fixture
def later(monkeypatch):
    """`later(5)` moves the courier's clock on by five seconds. It stands still otherwise."""
    now = [1000.0]
    monkeypatch.setattr("rolls.discord.courier.monotonic", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


@dataclass
class Channel:
    """A table that has been connected, with its test message cleared away."""

    table: Table
    discord: StandInDiscord
    courier: Courier = field(default_factory=Courier)

    def __post_init__(self):
        connect(self.table.gm, read_address(address()))
        self.deliver()
        self.discord.messages.clear()
        self.discord.requests.clear()

    def deliver(self):
        """Do all that can be done now, and return what the channel then holds."""
        while self.courier.look() | self.courier.finish():
            pass
        return self.discord.texts()

    @property
    def methods(self):
        return [heard.method for heard in self.discord.requests]

    @property
    def last(self):
        return [*self.discord.messages.values()][-1]

    @property
    def webhook(self):
        return webhook_of(self.table.gm)


@pytest.fixture
def channel(x_in_six, discord, later):
    return Channel(x_in_six, discord)


@pytest.fixture
def maud(x_in_six):
    return x_in_six.character(x_in_six.player, "Maud", ranks={"climb": 4})


@pytest.fixture
def odo(x_in_six):
    return x_in_six.character(x_in_six.teammate, "Odo", ranks={"climb": 2})
