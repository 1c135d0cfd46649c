import asyncio

import pytest

from rolls.live.hub import FAULT, LONGEST_BACKLOG, TRY_LATER, Hub, Watcher


class Counting:
    count, owed = 0, ()

    def read(self, watchers, heartbeat, recheck):
        self.count += 1
        return [(watcher, str(self.count)) for watcher in watchers]


class Broken:
    owed = ()

    def read(self, watchers, heartbeat, recheck):
        raise ValueError("a fault in a template")


def run(scenario):
    return asyncio.run(asyncio.wait_for(scenario(), 60))


@pytest.fixture(autouse=True)
def no_other_processes(monkeypatch):
    monkeypatch.setattr("rolls.live.relay.tell_others", lambda campaign_id: None)


def test_a_socket_that_falls_behind_is_dropped_and_the_rest_miss_nothing():
    async def scenario():
        hub, slow, quick = Hub(), Watcher(None, ""), Watcher(None, "")
        for watcher in (slow, quick):
            hub.join(1, watcher, Counting)
        for expected in range(1, LONGEST_BACKLOG + 10):
            assert await quick.frames.get() == str(expected)
            hub.wake(1)
        assert (slow.frames.get_nowait(), slow.frames.qsize()) == (TRY_LATER, 0)

    run(scenario)


def test_a_fault_closes_the_sockets_so_that_they_start_afresh(caplog):
    async def scenario():
        watcher = Watcher(None, "")
        Hub().join(1, watcher, Broken)
        return await watcher.frames.get()

    assert run(scenario) == FAULT
    assert "a fault in a template" in caplog.text
