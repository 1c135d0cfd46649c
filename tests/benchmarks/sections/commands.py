"""Commands, once each and with Python's start: long campaigns against ones of 1,000 rolls."""

from time import perf_counter

import httpx

from tests.benchmarks.installations import megabytes, run_command
from tests.benchmarks.report import Row, compared, duration, size
from tests.benchmarks.sections.reading import FLAT
from tests.benchmarks.spreadsheets import NEW_SKILLS, skill_list

# These read a whole history, so they are held to linear time and flat memory.
READERS = ("export", "verify")


def measure(installations, rounds):
    with installations.empty() as server:
        seconds, _ = _start(server)
        yield Row("serve, from an empty folder to the first answer", duration(seconds))
    small, large = (
        _costs(installations, *sizes) for sizes in zip(installations.sizes, NEW_SKILLS, strict=True)
    )
    linear = installations.sizes[1] / installations.sizes[0]
    for name, (seconds, memory) in large.items():
        held = name in READERS
        yield compared(name, seconds, small[name][0], linear if held else None)
        yield compared("  memory", memory, small[name][1], FLAT if held else None, size)


def _start(server):
    with httpx.Client(trust_env=False, timeout=60) as client:
        began = perf_counter()
        server.start()
        client.get(f"{server.url}/health/").raise_for_status()
        cost = perf_counter() - began, megabytes(server.process)
    server.stop()
    return cost


def _costs(installations, rolls, new_skills):
    with installations.copy(rolls) as server:
        backup, skills = server.data.parent / "backup", server.data.parent / "skills.csv"
        workbook = skills.with_name("rules.xlsx")
        skills.write_text(skill_list(new_skills))
        commands = {
            "check": ["check"],
            "link": ["link", "demo-gm"],
            "export": ["export", "demo-x-in-6"],
            "verify": ["verify", "demo-x-in-6"],
            "backup": ["backup", backup],
            "restore": ["restore", backup],
            "import-skills, 1,000 against 10": ["import-skills", "trained", skills],
            "export-skills": ["export-skills", "trained"],
            "export-rules": ["export-rules", "trained", "--output", workbook],
            "import-rules": ["import-rules", "trained", workbook],
        }
        # Data kept from an earlier run may hold older static files, which a start collects again.
        _start(server)
        costs = {"serve, to the first answer": _start(server)}
        return costs | {name: run_command(server, *words) for name, words in commands.items()}
