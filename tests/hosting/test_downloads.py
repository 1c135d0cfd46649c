"""Stalled clients hold up nobody, and a long download takes little memory."""

import asyncio
import socket
import subprocess
from contextlib import ExitStack
from itertools import count

import pytest
from django.http import StreamingHttpResponse

from config import downloads
from tests.game import eventually

LENGTHEN = """
from copy import copy
from datetime import timedelta
from django.db import transaction
from rolls.models import Entry, Roll
roll, entry = Roll.objects.get(), Entry.objects.get(kind="roll")
with transaction.atomic():
    for start in range(1, {rolls}, 1000):
        pairs = [(n, copy(roll), copy(entry)) for n in range(start, min(start + 1000, {rolls}))]
        for n, r, e in pairs:
            e.pk = None
            r.number = e.number = entry.number + n
            r.pk = e.roll_id = f"{{n:016x}}"
            r.rolled_at = e.at = entry.at + timedelta(microseconds=n)
        Roll.objects.bulk_create(r for _, r, _ in pairs)
        Entry.objects.bulk_create(e for _, _, e in pairs)
"""


def megabytes(server):
    size = subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])
    return int(size) / 1024


def stall(server, text):
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    connection.settimeout(60)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(text.encode())
    return connection


def test_a_long_history_downloads_whole_past_stalled_readers(idle_game, full):
    game = idle_game
    game.server.narrow_sockets()
    game.server.start()
    rolls, gm = 100_000 if full else 3000, game.person("gm")
    gm.roll("40d6")
    game.server.shell(LENGTHEN.format(rolls=rolls))
    request = (
        f"GET /c/{game.slug}/history/export.json HTTP/1.1\r\n"
        f"Host: localhost\r\nCookie: sessionid={gm.cookies['sessionid']}\r\n\r\n"
    )
    before = megabytes(game.server)
    with ExitStack() as stalled:
        for _ in range(6):
            assert stalled.enter_context(stall(game.server, request)).recv(12) == b"HTTP/1.1 200"
        assert gm.web.get("").status_code == 200
        gm.roll()
        with gm.web.stream("GET", "history/export.csv") as download:
            assert sum(1 for _ in download.iter_lines()) == 1 + rolls + 1
        grown = megabytes(game.server) - before
    print(f"{rolls} rolls: memory grew by {grown:.0f} MB")
    assert grown < 150


def test_a_client_that_never_finishes_its_headers_is_hung_up_on(idle_game):
    idle_game.server.tune({"config.server.HEADER_SECONDS": 1})
    idle_game.server.start()
    player = idle_game.person("player")
    watching = player.watch()
    for sent in ("", "GET / HTTP/1.1\r\nHost: loc"):
        with stall(idle_game.server, sent) as connection:
            assert connection.recv(1) == b""
    watching.until(player.roll())


@pytest.mark.parametrize("reader", ["stalls", "leaves"])
def test_an_endless_download_is_made_only_as_far_as_it_is_read(db, monkeypatch, reader):
    monkeypatch.setattr(downloads, "PATIENCE_SECONDS", 0.1 if reader == "stalls" else 60)
    made, sent, closed = count(), [], []

    def pieces():
        try:
            while next(made) < 100:
                yield bytes(downloads.PIECE_BYTES)
        finally:
            closed.append(True)

    def django(environ, start_response):
        start_response("200 OK", [])
        return StreamingHttpResponse(pieces())

    async def download():
        inbox = asyncio.Queue()

        async def send(message):
            if message["type"] == "http.response.body":
                assert message["more_body"]
                sent.append(message)
                gone = {"type": "http.disconnect"}
                await (inbox.put(gone) if reader == "leaves" else asyncio.Future())

        scope = {"type": "http", "method": "GET", "path": "/", "query_string": b""}
        await downloads.threaded(django, 1)({**scope, "http_version": "1.1"}, inbox.get, send)

    asyncio.run(download())
    eventually(lambda: closed)
    assert 1 <= len(sent) <= next(made) <= 2
