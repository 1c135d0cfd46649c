"""Reading a whole history, long against 1,000 rolls, while another table rolls."""

from dataclasses import dataclass
from statistics import median

from tests.benchmarks.installations import megabytes
from tests.benchmarks.report import bounded, compared, duration, size
from tests.benchmarks.sampling import interleave

READINGS = {
    "statistics": "statistics/",
    "search that finds nothing": "history/?text=zyzzyva",
    "CSV export": "history/export.csv",
    "JSON export": "history/export.json",
    "verify": "history/verify/",
}
# What this benchmark takes "flat memory" and "other tables keep rolling" to mean.
FLAT, LONGEST_ROLL = 1.25, 1.0
BETWEEN_ROLLS = 0.1


@dataclass
class Reading:
    seconds: float
    megabytes: float
    rolls: list[float]


def measure(installations, rounds):
    small_size, large_size = installations.sizes
    with installations.serving_both_sizes() as (small, large):
        others = [site.demo("x-in-6").watch() for site in (small, large)]
        quiet = interleave(small.wire, {other: other.roll for other in others}, rounds(40))
        undisturbed = median(quiet[others[1]])
        for name, path in READINGS.items():
            tries = [_read(small, others[0], path) for _ in range(3)]
            short = sorted(tries, key=lambda reading: reading.seconds)[1]
            long = _read(large, others[1], path)
            yield compared(name, long.seconds, short.seconds, large_size / small_size)
            yield compared("  server's memory", long.megabytes, short.megabytes, FLAT, size)
            meanwhile = f"  median of {len(long.rolls)} rolls meanwhile, against a quiet server"
            yield compared(meanwhile, median(long.rolls), undisturbed)
            yield bounded("  slowest roll meanwhile", max(long.rolls), LONGEST_ROLL, duration)


def _read(site, other, path):
    gm = site.demo("trained").gm
    answer, memory, rolls = gm.start("GET", path), [], []
    while not rolls or not answer.done_at:
        rolls.append(other.roll())
        site.wire.pause(BETWEEN_ROLLS)
        memory.append(megabytes(site.server.process))
    return Reading(gm.finish(answer).seconds, max(memory), rolls)
