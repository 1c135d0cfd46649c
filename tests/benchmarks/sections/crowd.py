"""Many tables of five sockets, at 50 rolls a second between them, in one process."""

import random
import resource
from collections import defaultdict
from contextlib import suppress
from time import perf_counter

from tests.benchmarks.installations import SYSTEMS, megabytes
from tests.benchmarks.people import PUSH_PATIENCE, arrival
from tests.benchmarks.report import bounded, compared, size
from tests.benchmarks.sampling import interleave, p95
from tests.game import cards

TABLES, PLAYERS, RATE = 200, 4, 50
# Longer than the server's heartbeat, so that every table's is among the samples.
SECONDS = 16
OPEN_FILES = 4096


def measure(installations, rounds):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    seating = f"seat_crowd({SYSTEMS}, {min(TABLES, rounds(TABLES))}, {PLAYERS})"
    with installations.serving(seating=seating) as site:
        tables = [site.table(slug) for slug in site.casts]
        for table in tables:
            assert all(player.skills for player in table.players)
        # One of each system, as in the crowd, and never rolling at the same moment.
        first, rest = tables[: len(SYSTEMS)], tables[len(SYSTEMS) :]
        alone = interleave(site.wire, {table: table.watch().roll for table in first}, rounds(150))
        lone = p95([sample for samples in alone.values() for sample in samples])
        for table in rest:
            table.watch().roll()

        chance, memory = random.Random(0), []
        gaps = {"evenly spaced": lambda: 1 / RATE, "at random": lambda: chance.expovariate(RATE)}
        for name, gap in gaps.items():
            schedule = [(gap(), chance.choice(tables)) for _ in range(rounds(RATE * SECONDS))]
            sent = _play(site, schedule, memory)
            seconds, lost, disordered = _check(site, sent)
            work = f"{len(tables)} tables, {len(schedule)} rolls {name}"
            yield compared(f"{work}: p95, against a lone table's", p95(seconds), lone, 3)
            yield bounded("  rolls that were refused or missed a socket", lost, 0)
            yield bounded("  sockets sent rolls out of order", disordered, 0)
        yield bounded("server's memory, at most", max(memory), 200, size)


def _play(site, schedule, memory):
    """Rolls go out on time, whether or not the earlier ones have been answered."""
    sent, due = defaultdict(list), perf_counter()
    for number, (gap, table) in enumerate(schedule):
        due += gap
        if number % RATE == 0:
            memory.append(megabytes(site.server.process))
        site.wire.pause(due - perf_counter())
        sent[table].append(table.start_roll())
    site.wire.until(lambda: all(answer.done_at for each in sent.values() for answer in each))
    site.wire.pause(1)
    memory.append(megabytes(site.server.process))
    return sent


def _check(site, sent):
    saved = site.sql("SELECT id FROM rolls_roll ORDER BY number")
    places, made = {roll: place for place, (roll,) in enumerate(saved)}, {}
    for table, answers in sent.items():
        rolls = {cards(answer.text)[0]: answer for answer in answers if answer.status == 200}
        made[table] = {roll: rolls[roll] for roll in sorted(rolls, key=places.__getitem__)}

    def arrivals(table, roll):
        return [arrival(watcher, f"roll-{roll}") for watcher in table.watchers]

    with suppress(TimeoutError):
        site.wire.until(
            lambda: all(all(arrivals(t, r)) for t in made for r in made[t]), PUSH_PATIENCE
        )
    seconds, disordered = [], 0
    for table, rolls in made.items():
        for roll, answer in rolls.items():
            if all(times := arrivals(table, roll)):
                seconds.append(max(times) - answer.sent_at)
        for watcher in table.watchers:
            # A card is sent again when its roll is settled, so only its first coming counts.
            heard = dict.fromkeys(roll for _, frame in watcher.frames() for roll in cards(frame))
            disordered += [r for r in heard if r in rolls] != [r for r in rolls if r in heard]
    return seconds, sum(map(len, sent.values())) - len(seconds), disordered
