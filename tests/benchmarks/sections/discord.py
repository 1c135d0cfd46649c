"""Discord, on loopback: a roll while it is healthy or hangs, against none; and delivery."""

import re
import time
from statistics import median
from unittest.mock import patch

from tests.benchmarks.report import Row, compared, duration
from tests.benchmarks.sampling import LONG_PAUSE, interleave, p95
from tests.stand_in_discord import HANG, StandInDiscord, address

PATIENCE = 120
BACKLOGS = (40, 400)


def measure(installations, rounds):
    with (
        StandInDiscord() as discord,
        patch.dict("os.environ", BOXCARS_DISCORD_STAND_IN=discord.url),
        installations.serving() as off,
        installations.serving(wire=off.wire) as healthy,
        installations.serving(wire=off.wire) as hanging,
    ):
        sites = {"off": off, "healthy": healthy, "hanging": hanging}
        tables = {name: site.demo("x-in-6").watch() for name, site in sites.items()}
        discord.next_answers["2"] += [HANG] * 100
        tables["healthy"].gm.post("discord/", address=address("1"))
        tables["hanging"].gm.post("discord/", address=address("2"))
        works = {name: table.roll for name, table in tables.items()}
        samples = interleave(off.wire, works, rounds(120), LONG_PAUSE)
        for name in ("healthy", "hanging"):
            for figure in (median, p95):
                work = f"a roll, with Discord {name}: {figure.__name__}"
                yield compared(work, figure(samples[name]), figure(samples["off"]))
        yield from _delivery(tables["healthy"], discord, rounds)


def _delivery(table, discord, rounds):
    def seconds_until(mark, began):
        while mark not in discord.texts()[-1]:
            assert time.monotonic() < began + PATIENCE
            table.wire.pause(0.005)
        return time.monotonic() - began

    def roll(label):
        player = table.players[0]
        player.post("rolls/", character=player.character, formula=f"2d6 # {label}")

    def one_roll(number):
        table.wire.pause(number * 0.137 % 0.5)  # Each falls at another point between two looks.
        began = time.monotonic()
        roll(f"single {number}")
        return seconds_until(f"single {number}", began)

    yield Row(
        "a roll reaches the channel: median", duration(median(map(one_roll, range(rounds(20)))))
    )
    for size in BACKLOGS:
        discord.next_answers["1"].append((429, {"retry_after": 2 + size / 40}, {}))
        heard = len(discord.requests)
        for number in range(size):
            roll(f"backlog {number + 1} of {size}")
        seconds_until(f"backlog {size} of {size}", time.monotonic())
        seconds = discord.requests[-1].at - discord.requests[heard + 1].at
        yield Row(f"a backlog of {size} rolls is sent, with no rate limit", duration(seconds))
    path, began = (
        re.search(r'hx-post="([^"]+/discord/)"', table.gm.get("sessions/").text)[1],
        time.monotonic(),
    )
    table.gm.post(path)
    yield Row("a recap reaches the channel", duration(seconds_until("latest hash", began)))
    check = re.search(r"history/hash/\?hash=\w+", discord.texts()[-1])[0]
    for time_asked in ("first", "second"):
        yield Row(
            f"a player checks its hash, the {time_asked} time",
            duration(table.players[0].get(check).seconds),
        )
