"""Making the demo, from an empty folder."""

from tests.benchmarks.installations import run_command
from tests.benchmarks.report import bounded, duration


def measure(installations, rounds):
    for rolls in installations.sizes:
        if not (seconds := installations.demo_seconds.get(rolls)):
            with installations.empty() as server:
                seconds, _ = run_command(server, "demo", "--rolls", rolls)
        yield bounded(f"demo --rolls {rolls}", seconds, 60, duration)
