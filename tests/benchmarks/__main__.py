import argparse
import gc
import os
import tempfile
import time
from importlib import import_module
from pathlib import Path

import django

from tests.benchmarks.report import HEADINGS, machine

SECTIONS = (
    "roll",
    "pages",
    "evening",
    "discord",
    "growth",
    "reading",
    "api",
    "crowd",
    "browser",
    "chores",
    "commands",
    "demo",
)


def read_options():
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmarks", description="Measure the real server on loopback."
    )
    parser.add_argument("sections", nargs="*", help=f"default: {' '.join(SECTIONS)}")
    parser.add_argument("--demos", type=Path, metavar="FOLDER", help="keep and reuse demo data")
    parser.add_argument(
        "--large", type=int, default=100_000, metavar="N", help="rolls; default: 100000"
    )
    parser.add_argument(
        "--effort", type=float, default=1, metavar="X", help="multiplies the number of samples"
    )
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")
    return options


def run(options, scratch):
    # The tests' own modules, which the sections use, import the product's models.
    os.environ.update(
        DJANGO_SETTINGS_MODULE="config.settings", BOXCARS_DATA=str(scratch), DATABASE_URL=""
    )
    django.setup()
    from tests.benchmarks.installations import Installations

    sections = [
        import_module(f"tests.benchmarks.sections.{name}") for name in options.sections or SECTIONS
    ]
    gc.freeze()  # A full collection in this process would be timed as the server's.
    installations = Installations(scratch, options.demos, options.large)
    print(machine(scratch / "journal-mode"), HEADINGS, sep="\n\n")
    began, verdicts = time.monotonic(), []
    for section in sections:
        print(f"\n{section.__doc__.splitlines()[0]}", flush=True)
        for row in section.measure(installations, lambda n: max(2, round(n * options.effort))):
            print(row, flush=True)
            verdicts.append(row.met)
    met, missed = verdicts.count(True), verdicts.count(False)
    print(f"\nTargets: {met} met, {missed} missed. The run took {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="boxcars-bench-") as folder:
        run(read_options(), Path(folder))
