import pytest

from rolls.live import reader
from rolls.live.hub import UNWELCOME, Watcher


@pytest.fixture
def watch(trained):
    """Opens pages, and returns a function that gives each one's next frame."""

    def open_pages(*pages):
        history, watchers = reader.HistoryReader(trained.campaign), [Watcher(p, "") for p in pages]

        def read():
            frames = dict(history.read(watchers, heartbeat=False))
            for watcher, frame in history.follow_up(
                [w for w in watchers if frames.get(w) != UNWELCOME]
            ):
                frames[watcher] = frames.get(watcher, "") + frame
            return [frames.get(watcher) for watcher in watchers]

        read()
        return read

    return open_pages
