"""Making the demo, from an empty folder."""

from tests.benchmarks.installations import run_command
from tests.benchmarks.report import Row, duration


def measure(installations, rounds):
    for rolls in (200, 1000):
        with installations.empty() as server:
            seconds, _ = run_command(server, "demo", "--rolls", rolls)
        yield Row(f"demo --rolls {rolls}", duration(seconds))
