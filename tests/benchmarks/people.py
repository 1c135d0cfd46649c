"""People at a table, who send what their browsers would."""

import random
import re
import secrets
from functools import cached_property
from itertools import cycle
from urllib.parse import urlencode, urljoin

from skills.rules.catalogue import ATTRIBUTES
from tests.benchmarks.wire import Requests, Watcher
from tests.game import CSRF_TOKEN, cards

FORM = "application/x-www-form-urlencoded"
MODIFIERS = (0, 0, 0, 1, -1, 2, -2)
PUSH_PATIENCE = 30


class Person:
    """Paths are relative to the campaign's own, as links on its pages would be."""

    def __init__(self, wire, port, slug, session, character):
        self._wire, self._port, self._home = wire, port, f"/c/{slug}/"
        self.character, self.sheet = character, f"characters/{character}/"
        self.cookies = {"sessionid": session, "csrftoken": CSRF_TOKEN}
        self._cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self._connections = []

    def start(self, method, path, body=b"", headers=None):
        """Send a request, and return its answer before that has arrived."""
        if not any(connection.is_free for connection in self._connections):
            self._connections.append(Requests(self._wire, self._port))
        free = next(connection for connection in self._connections if connection.is_free)
        usual = {"Cookie": self._cookie, "Accept-Encoding": "gzip, deflate, br, zstd"}
        return free.send(method, urljoin(self._home, path), usual | (headers or {}), body)

    def start_post(self, path, body=None, content_type=FORM, **fields):
        headers = {
            "Content-Type": content_type,
            "HX-Request": "true",
            "Origin": f"http://localhost:{self._port}",
            "X-CSRFToken": CSRF_TOKEN,
        }
        fields = {"request_key": secrets.token_hex(8), **fields}
        body = body or urlencode(fields, doseq=True).encode()
        return self.start("POST", path, body, headers)

    def finish(self, answer):
        self._wire.until(lambda: answer.done_at)
        assert answer.status < 400, (answer.status, answer.text[:2000])
        assert "sign-in" not in answer.headers.get("location", ""), "Not signed in"
        return answer

    def get(self, path):
        return self.finish(self.start("GET", path))

    def post(self, path, **fields):
        return self.finish(self.start_post(path, **fields))

    def upload(self, path, text):
        edge = secrets.token_hex(16)
        heading = 'Content-Disposition: form-data; name="file"; filename="file"'
        body = f"--{edge}\r\n{heading}\r\n\r\n{text}\r\n--{edge}--\r\n".encode()
        return self.post(path, body=body, content_type=f"multipart/form-data; boundary={edge}")

    def queries(self, path):
        return int(self.get(f"/queries{urljoin(self._home, path)}").text)

    def watch(self, path):
        query = f"character={self.character}" if self.character else "screen"
        address = f"{urljoin(self._home, path)}?{query}"
        return Watcher(self._wire, self._port, address, self._cookie)

    def score(self, attribute):
        editor = self.get(f"{self.sheet}edit/").text
        return int(re.search(rf'id="field-{attribute}".*? value="(\d+)"', editor)[1])

    @cached_property
    def skills(self):
        """Those that one tap on their sheet rolls."""
        return re.findall(r'form="roll" name="skill" value="([^"]+)"', self.get(self.sheet).text)


class Table:
    """The GM's screen and each player's sheet."""

    def __init__(self, wire, port, slug, cast):
        self.wire, self.slug, self.watchers = wire, slug, []
        self.people = [Person(wire, port, slug, **person) for person in cast]
        self.gm, *self.players = self.people
        self._root = ""
        self._chance, self._turns = random.Random(0), cycle(self.players)
        self._scores = {}

    def watch(self):
        self.watchers = [person.watch(f"{self._root}live/") for person in self.people]
        self.wire.until(lambda: all(w.frames() for w in self.watchers), PUSH_PATIENCE)
        return self

    def start_roll(self):
        player = next(self._turns)
        return player.start_post(
            f"{self._root}rolls/",
            csrfmiddlewaretoken=CSRF_TOKEN,
            character=player.character,
            situational=self._chance.choice(MODIFIERS),
            visibility="everyone",
            skill=self._chance.choice(player.skills),
        )

    def roll(self):
        """Seconds from sending a roll until the last watcher has its card."""
        self._forget()
        answer = self.gm.finish(self.start_roll())
        # Nothing is decoded until everyone has been sent something.
        self.wire.until(lambda: all(w.unread or w.frames() for w in self.watchers), PUSH_PATIENCE)
        [roll] = cards(answer.text)
        return self._last_to_hear(self.watchers, f"roll-{roll}") - answer.sent_at

    def edit_notes(self):
        """Seconds until the answer, and until the push reaches the player's sheet."""
        return self._edit("notes", f"The password is {secrets.token_hex(4)}.", self.watchers[1:2])

    def edit_score(self):
        """The same, for an edit that the sheet's other numbers may depend on."""
        # Chance keeps the sheet from returning to a state that the server has drawn before.
        self._scores = self._scores or {name: self.players[0].score(name) for name in ATTRIBUTES}
        attribute = self._chance.choice(ATTRIBUTES)
        was = self._scores[attribute]
        score = self._scores[attribute] = self._chance.choice(list({*range(3, 19)} - {was}))
        return self._edit(attribute, score, self.watchers[1:2])

    def edit_name(self):
        """The same, for an edit that every watcher is sent."""
        return self._edit("name", f"Maud {secrets.token_hex(3)}", self.watchers)

    def _edit(self, name, value, told):
        self._forget()
        player = self.players[0]
        answer = player.post(f"{player.sheet}fields/{name}/", value=value)
        pushed_at = self._last_to_hear(told, str(value)) if told else answer.done_at
        return answer.seconds, pushed_at - answer.sent_at

    def _last_to_hear(self, watchers, text):
        self.wire.until(lambda: all(arrival(w, text) for w in watchers), PUSH_PATIENCE)
        return max(arrival(watcher, text) for watcher in watchers)

    def _forget(self):
        for watcher in self.watchers:
            watcher.forget()


class BaselineTable(Table):
    """The same people, sending the same rolls to the baseline and watching its socket."""

    def __init__(self, wire, port, slug, cast):
        super().__init__(wire, port, slug, cast)
        self._root = f"/baseline/{slug}/"


def arrival(watcher, text):
    return next((at for at, frame in watcher.frames() if text in frame), None)
