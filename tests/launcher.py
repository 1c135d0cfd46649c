"""`boxcars` with loaded dice: faces come from the file named in LOADED_DICE while it has any.

The other variables that it reads are described in tests.server, which sets them.
"""

import json
import os
import pkgutil
import resource
import signal
import socket
import threading
from collections.abc import Sequence
from pathlib import Path

import django

from config import sqlite
from config.cli import main
from rolls import dice

fair_draw = dice.draw
turn = threading.Lock()


def loaded_draw(sides: Sequence[int]) -> list[int]:
    file = Path(os.environ["LOADED_DICE"])
    with turn:
        loaded = file.read_text().split()
        if loaded:
            file.write_text(" ".join(loaded[len(sides) :]))
    faces = [int(face) for face in loaded[: len(sides)]]
    assert all(1 <= face <= most for face, most in zip(faces, sides, strict=False)), (faces, sides)
    return faces + fair_draw(sides[len(faces) :])


def tune(constants):
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    for path, value in constants.items():
        name, _, constant = path.rpartition(".")
        module = pkgutil.resolve_name(name)
        assert hasattr(module, constant), path
        setattr(module, constant, value)


def limit_files(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    signal.signal(signal.SIGUSR1, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, before))


def narrow_sockets():
    create_server = socket.create_server

    def narrow(address):
        listener = create_server(address)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        return listener

    socket.create_server = narrow


if __name__ == "__main__":
    # A shell starts a background job with Ctrl-C ignored, and its children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    if "JOURNAL_MODE" in os.environ:
        sqlite.journal_mode = lambda version: os.environ["JOURNAL_MODE"]
    if "TUNING" in os.environ:
        tune(json.loads(os.environ["TUNING"]))
    if "LARGEST_FILE" in os.environ:
        limit_files(int(os.environ["LARGEST_FILE"]))
    if "NARROW_SOCKETS" in os.environ:
        narrow_sockets()
    dice.draw = loaded_draw
    main()
