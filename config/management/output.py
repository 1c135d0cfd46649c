"""Where a command's export goes."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from django.core.management import CommandError

from config.storage.files import is_sqlite


def add_output_argument(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="a file to write")


def write_output(pieces: Iterable[bytes], file: Path | None) -> None:
    """As bytes, or Windows would change the encoding and double each line's end."""
    if file is None:
        sys.stdout.buffer.writelines(pieces)
        return
    try:
        if is_sqlite(file):
            raise CommandError(f"{file} is a database or a backup. Choose another name.")
        with file.open("wb") as opened:
            opened.writelines(pieces)
    except OSError as error:
        raise CommandError(f"Could not write {file} ({error.strerror}).") from error
