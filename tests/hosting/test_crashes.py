"""A roll that was shown is on disk, and no roll is made twice. `--full` runs these at length."""

import random
import time

import pytest

from tests.game import eventually
from tests.hosting.load import Load
from tests.hosting.storage import on_every_storage


def play_until_a_random_moment(load):
    load.wait_for(10)
    eventually(lambda: load.spent)
    time.sleep(random.uniform(0, 0.2))


@on_every_storage
def test_killing_the_server_under_load_loses_and_doubles_nothing(game, full):
    load, kills = Load(game), 50 if full else 3
    for _ in range(kills):
        with load.running():
            play_until_a_random_moment(load)
            game.server.kill()
        assert "Traceback" not in game.server.output
        game.server.start()
        load.check()
    load.finish()
    print(f"{kills} kills, {len(load.answered)} rolls, {len(load.spent)} points")


@pytest.mark.postgres
def test_crashing_postgres_under_load_loses_and_doubles_nothing(game, full):
    load, crashes = Load(game), 10 if full else 2
    for _ in range(crashes):
        with load.running():
            play_until_a_random_moment(load)
            game.cluster.crash()
            game.cluster.start()
            load.wait_for(10)
        load.check()
    load.finish()
    print(f"{crashes} crashes, {len(load.answered)} rolls, {len(load.spent)} points")
