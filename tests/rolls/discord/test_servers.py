"""Real servers, stopped, killed and doubled."""

import pytest

from tests.game import eventually
from tests.stand_in_discord import HANG, TOKEN, address, error


@pytest.fixture
def connected(idle_game, discord):
    server = idle_game.server
    assert server.environment["BOXCARS_DISCORD_STAND_IN"] == discord.url
    server.tune({"rolls.discord.background.IDLE_SECONDS": 0.2})
    server.start()
    assert idle_game.person("gm").post("discord/", address=address()).status_code == 302
    eventually(discord.texts)
    yield idle_game
    assert TOKEN not in server.output


def roll(person, *numbers):
    for number in numbers:
        person.roll(f"1d6 # try {number}")


def tries(discord):
    return [int(text.split()[3]) for text in discord.texts()[1:]]


def test_what_waited_is_sent_after_a_restart(connected, discord, either_database):
    discord.next_answers["1"] += [error(503)] * 100
    roll(connected.person("player"), 1, 2, 3)
    eventually(lambda: len(discord.requests) > 1)
    connected.server.stop()
    discord.next_answers.clear()
    connected.server.start()
    roll(connected.person("player"), 4)
    eventually(lambda: 4 in tries(discord))
    assert tries(discord) == [1, 2, 3, 4]


def test_a_crash_between_sending_and_recording_repeats_only_that_message(connected, discord):
    discord.next_answers["1"].append(HANG)
    player = connected.person("player")
    roll(player, 1)
    eventually(lambda: tries(discord))
    roll(player, 2)
    connected.server.kill()
    connected.server.start()
    eventually(lambda: 2 in tries(discord))
    assert tries(discord) == [1, 1, 2]


def test_a_stop_waits_for_the_answer_that_is_on_its_way(connected, discord):
    server = connected.server
    server.tune({"rolls.discord.background.GRACE_SECONDS": 60})
    server.stop()
    server.start()
    discord.next_answers["1"].append(HANG)
    roll(connected.person("player"), 1)
    eventually(lambda: tries(discord))
    socket = connected.person("player").watch()
    server.process.terminate()
    socket.to_the_end()
    discord.release()
    server.process.wait()
    assert connected.sql("SELECT count(*) FROM rolls_post WHERE place IS NOT NULL") == [(0,)]


@pytest.mark.postgres
def test_one_process_of_two_sends_and_the_other_takes_over(connected, discord):
    other = connected.another_server()
    people = [connected.person("player"), connected.person("teammate", other.url)]
    for number in range(20):
        roll(people[number % 2], number)
    eventually(lambda: 19 in tries(discord))
    connected.server.stop()
    roll(people[1], 20)
    eventually(lambda: 20 in tries(discord))
    assert tries(discord) == list(range(21))


def test_the_stand_in_must_be_on_this_computer(idle_server):
    idle_server.environment["BOXCARS_DISCORD_STAND_IN"] = "http://example.test:9000"
    assert "must be on this computer" in idle_server.refusal("verify")
