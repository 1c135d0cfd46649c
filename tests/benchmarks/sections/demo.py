"""Making the demo, from an empty folder."""

from tests.benchmarks.installations import run_command
from tests.benchmarks.report import Row, duration


def measure(installations, rounds):
    for words in (["demo"], ["demo", "--rolls", "1000"]):
        with installations.empty() as server:
            seconds, _ = run_command(server, *words)
        yield Row(" ".join(words), duration(seconds))
