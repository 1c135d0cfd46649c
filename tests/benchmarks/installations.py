"""Demo data, made once for each size, and servers on throwaway copies of it."""

import hashlib
import json
import math
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.people import BaselineTable, Table
from tests.benchmarks.wire import Wire
from tests.server import ROOT, Server

SYSTEMS = ("x-in-6", "trained")
SMALL = 1000
ACTED_FIRST = 300  # So many rolls of the demo come before `bulk` repeats any.
BOXCARS = (sys.executable, "manage.py")
WITH_BASELINE = (sys.executable, "-m", "tests.benchmarks.baseline")


def megabytes(process):
    """Resident now, or NaN where there is no /proc to ask."""
    try:
        status = Path(f"/proc/{process.pid}/status").read_text()
    except OSError:
        return math.nan
    resident = re.search(r"VmRSS:\s+(\d+)", status)
    return int(resident[1]) * 1024 / 1e6 if resident else math.nan


def run_command(server, *arguments):
    """Its seconds and its most megabytes. `Server.run` would hold its output, and not wait."""
    began, most = time.perf_counter(), 0.0
    with subprocess.Popen(
        [*BOXCARS, *map(str, arguments)],
        cwd=ROOT,
        env=server.environment,
        stdout=subprocess.DEVNULL,
    ) as process:
        while process.poll() is None:
            most = max(most, megabytes(process))
            time.sleep(0.01)
    assert process.returncode == 0, arguments
    return time.perf_counter() - began, most or math.nan


def _schema():
    """Data kept from an earlier run is of no use once a migration has changed."""
    apps = (ROOT / name for name in ("config", "skills", "characters", "rolls"))
    migrations = sorted(file for app in apps for file in app.rglob("migrations/*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, migrations))).hexdigest()[:8]


@dataclass
class Site:
    """A running server, and who can be seated at it."""

    server: Server
    wire: Wire
    casts: dict

    def table(self, slug, kind=Table):
        return kind(self.wire, self.server.port, slug, self.casts[slug])

    def demo(self, system):
        return self.table(f"demo-{system}")

    def baseline(self, system):
        return self.table(f"demo-{system}", BaselineTable).watch()

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.server.data / "boxcars.sqlite3")) as database:
            return database.execute(query, parameters).fetchall()


class Installations:
    def __init__(self, scratch, demos=None, large=100_000):
        self._scratch, self._demos = scratch, demos or scratch
        self.sizes = (SMALL, large)

    @contextmanager
    def empty(self, program=BOXCARS):
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            server = Server(Path(folder), program)
            # Whoever runs this may have their real installation's settings in the environment.
            server.environment |= {"DATABASE_URL": "", "BOXCARS_URL": ""}
            # Raised and not switched off, so that what the counting costs is measured.
            server.environment |= {
                "BOXCARS_WRITES_PER_MINUTE": "1000000",
                "BOXCARS_PAGES_PER_PERSON": "1000",
            }
            try:
                yield server
            finally:
                if server.process:
                    server.kill()

    def demo_data(self, rolls):
        kept = self._demos / f"demo-{rolls}-{_schema()}"
        if not kept.exists():
            with self.empty() as server:
                run_command(server, "demo", "--rolls", min(rolls, ACTED_FIRST))
                lengthen = f"from tests.benchmarks import bulk; bulk.lengthen_demos({rolls})"
                run_command(server, "shell", "--no-imports", "--command", lengthen)
                self._demos.mkdir(parents=True, exist_ok=True)
                shutil.move(server.data, kept)
        return kept

    @contextmanager
    def copy(self, rolls, program=BOXCARS):
        with self.empty(program) as server:
            shutil.copytree(self.demo_data(rolls), server.data)
            yield server

    @contextmanager
    def serving(self, rolls=SMALL, seating="seat_demos()", wire=None):
        with self.copy(rolls, WITH_BASELINE) as server, closing(Wire()) as own_wire:
            casts = server.shell(f"from tests.benchmarks import casting; casting.{seating}")
            server.start()
            yield Site(server, wire or own_wire, json.loads(casts))
            assert "Traceback" not in server.output, server.output

    @contextmanager
    def serving_both_sizes(self):
        small, large = self.sizes
        with self.serving(small) as first, self.serving(large, wire=first.wire) as second:
            yield first, second
