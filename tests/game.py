"""The fixed cast at a trained table on a real server, played over HTTP and sockets.

Its database is PostgreSQL in a test marked `postgres`, and otherwise SQLite.
"""

import json
import re
import secrets
import shutil
import sqlite3
import time
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import httpx
import psycopg
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.server import PATIENCE, Server
from tests.table import Table, client_for

CSRF_TOKEN = "x" * 32


def cards(html):
    return re.findall(r'<article id="roll-(\w+)"', html)


def parts(frame):
    return set(re.findall(r'<div id="([\w-]+)" hx-swap-oob="morph">', frame))


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def seat_the_cast():
    """Runs in the installation's own shell."""
    table = Table.of("trained")
    table.gm.user.is_staff = table.gm.user.is_superuser = True
    table.gm.user.save()
    characters = {
        "gm": table.npc("Lurker").pk,
        "player": table.character(table.player, "Maud", level=5).pk,
        "teammate": table.character(table.teammate, "Osric").pk,
    }
    cast = {
        role: {
            "seat": seat.pk,
            "user": seat.user_id,
            "session": client_for(seat).cookies["sessionid"].value,
            "character": characters.get(role),
        }
        for role in ("gm", "player", "teammate", "outsider")
        for seat in [getattr(table, role)]
    }
    print(json.dumps({"slug": table.campaign.slug, "cast": cast}))


@dataclass
class Seed:
    data: Path
    slug: str
    cast: dict

    @classmethod
    def sow(cls, prepared_data, folder):
        installation = Server(folder)
        shutil.copytree(prepared_data, installation.data)
        script = "from tests.game import seat_the_cast; seat_the_cast()"
        return cls(installation.data, **json.loads(installation.shell(script)))


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def frame(self):
        deadline = time.monotonic() + PATIENCE
        while not (frame := self.connection.recv(deadline - time.monotonic()).strip()):
            assert time.monotonic() < deadline
        return frame

    def until(self, text):
        """Everything that arrives, up to the frame that holds this text."""
        heard = ""
        while text not in heard:
            heard += self.frame()
        return heard

    def to_the_end(self):
        """Everything that arrives, and the code with which the server then closes."""
        heard = ""
        try:
            while True:
                heard += self.frame()
        except ConnectionClosed as closed:
            return heard, closed.rcvd and closed.rcvd.code


class Person:
    def __init__(self, game, url, seat, user, session, character, verify=True):
        self.seat, self.user, self.character = seat, user, character
        self.cookies = {"sessionid": session, "csrftoken": CSRF_TOKEN}
        self.table = f"{url}/c/{game.slug}/"
        self._url, self._open = url, game.open
        headers = {"HX-Request": "true", "X-CSRFToken": CSRF_TOKEN, "Origin": url}
        self.web = self._open(
            httpx.Client(
                base_url=self.table,
                cookies=self.cookies,
                headers=headers,
                verify=verify,
                trust_env=False,
                timeout=PATIENCE,
            )
        )

    def post(self, path, key=None, **fields):
        return self.web.post(path, data={"request_key": key or secrets.token_hex(8), **fields})

    def roll(self, formula="1d6", **fields):
        """Returns the roll's id."""
        answer = self.post("rolls/", formula=formula, character=self.character or "", **fields)
        assert answer.status_code == 200, answer.text
        [roll] = cards(answer.text)
        return roll

    def connect(self, query="", **options):
        cookie = {"Cookie": f"sessionid={self.cookies['sessionid']}"}
        url = f"{self.table.replace('http', 'ws', 1)}live/?{query}"
        options = {"proxy": None, "max_queue": None, "close_timeout": 1, **options}
        return Socket(
            self._open(connect(url, origin=self._url, additional_headers=cookie, **options))
        )

    def watch(self, query=None, **options):
        """A socket for their own sheet, or for `query`, that has been sent its whole page."""
        socket = self.connect(query or f"character={self.character}", **options)
        socket.first = socket.frame()
        return socket


class Game(ExitStack):
    def __init__(self, seed, server, cluster=None):
        super().__init__()
        self.slug, self.server, self.cluster, self._cast = seed.slug, server, cluster, seed.cast
        self.open = self.enter_context
        if cluster:
            server.environment["DATABASE_URL"] = cluster.new_database()
            server.run("restore", str(seed.data / "boxcars.sqlite3"))
            self.callback(lambda: cluster.is_running or cluster.start())
        else:
            shutil.copytree(seed.data, server.data, dirs_exist_ok=True)

    def person(self, role, url=None, **options):
        return Person(self, url or self.server.url, **self._cast[role], **options)

    def another_server(self):
        """A second process on the same database, as if on another machine."""
        other = Server(self.server.data.parent / secrets.token_hex(4))
        shutil.copytree(self.server.data, other.data, ignore=shutil.ignore_patterns("secret-key"))
        other.environment["DATABASE_URL"] = self.server.environment["DATABASE_URL"]
        other.start()
        self.callback(other.kill)
        return other

    def sql(self, statement):
        if url := self.server.environment.get("DATABASE_URL"):
            database = psycopg.connect(url, autocommit=True)
        else:
            file = self.server.data / "boxcars.sqlite3"
            database = sqlite3.connect(file, timeout=PATIENCE, isolation_level=None)
        with closing(database):
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def saved_rolls(self):
        return [roll for (roll,) in self.sql("SELECT id FROM rolls_roll ORDER BY number")]
