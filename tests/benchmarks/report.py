"""The table that a run prints."""

import os
import platform
import re
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import django
from django.conf import settings


@dataclass
class Row:
    work: str
    figure: str
    against: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self):
        verdict = {True: "met", False: "MISSED", None: ""}[self.met]
        numbers = f"{self.figure:>11} {self.against:>11} {self.ratio:>8}"
        return f"{self.work:<72} {numbers}  {self.target:<10} {verdict}".rstrip()


HEADINGS = Row("Work", "Figure", "Against", "Ratio", "Target")


def duration(seconds):
    return f"{seconds * 1000:.2f} ms" if seconds < 1 else f"{seconds:.2f} s"


def size(megabytes):
    return f"{megabytes:.0f} MB"


def compared(work, figure, against, most=None, unit=duration):
    ratio = figure / against
    target = (f"≤ {most:g}×", ratio <= most) if most else ()
    return Row(work, unit(figure), unit(against), f"{ratio:.2f}×", *target)


def bounded(work, figure, most, unit=str):
    return Row(work, unit(figure), target=f"≤ {unit(most)}", met=figure <= most)


def machine(database):
    processor = platform.processor() or platform.machine()
    with suppress(OSError, TypeError):
        processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[1]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(settings.DATABASES["default"]["OPTIONS"]["init_command"])
        [(journal,)] = connection.execute("PRAGMA journal_mode")
    return (
        f"{processor}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}, "
        f"load {os.getloadavg()[0]:.1f}\n"
        f"Python {platform.python_version()}, Django {django.__version__}, "
        f"SQLite {sqlite3.sqlite_version}, journal mode {journal}"
    )
