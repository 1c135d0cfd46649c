"""A roll, from sending it to the last of six watchers, against the baseline."""

from statistics import median

from tests.benchmarks.installations import SYSTEMS
from tests.benchmarks.report import compared
from tests.benchmarks.sampling import LONG_PAUSE, interleave, p95


def measure(installations, rounds):
    with installations.serving() as site:
        for system in SYSTEMS:
            works = {"roll": site.demo(system).watch().roll, "least": site.baseline(system).roll}
            samples = interleave(site.wire, works, rounds(120), LONG_PAUSE)
            rolls, least = samples["roll"], samples["least"]
            yield compared(f"{system}: median", median(rolls), median(least), 2.5)
            yield compared(f"{system}: p95, against the baseline's p95", p95(rolls), p95(least), 2)
