"""People who roll as fast as they can, and repeat any request that got no answer."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count

import httpx
from websockets.exceptions import ConnectionClosed

from tests.game import cards, eventually


class Load:
    def __init__(self, game):
        self._game, self._gm, self._player = game, game.person("gm"), game.person("player")
        self.answered = []  # A roll's id for each request that made one.
        self.pushed, self.spent = set(), set()
        scripts = [self._formulas(game.person(role)) for role in ("teammate", "teammate", "gm")]
        self._scripts = [*scripts, self._spending()]

    @contextmanager
    def running(self):
        """On leaving, each person stops after the request that they are making."""
        stop, socket = threading.Event(), self._gm.watch("screen")
        with ThreadPoolExecutor(len(self._scripts) + 1) as pool:
            self._work = [pool.submit(self._play, script, stop) for script in self._scripts]
            listening = pool.submit(self._listen, socket)
            try:
                yield
            finally:
                stop.set()
                socket.connection.close()
        for each in (*self._work, listening):
            each.result()

    def wait_for(self, rolls):
        goal = len(self.answered) + rolls
        eventually(lambda: len(self.answered) >= goal or any(w.done() for w in self._work))

    def check(self):
        """Call with the server up and nobody rolling."""
        assert {*self.answered} | self.pushed <= {*self._game.saved_rolls()}
        since_rest = self._game.sql(
            "SELECT id, CAST(faces AS text) FROM rolls_roll WHERE skill <> '' AND number > "
            "(SELECT max(number) FROM rolls_entry WHERE event = 'table.rest')"
        )
        with_point = {roll for roll, faces in since_rest if "," in faces}
        [(points,)] = self._game.sql(
            f"SELECT points_spent FROM characters_character WHERE id = '{self._player.character}'"
        )
        assert points == len(with_point)
        assert self.spent & {roll for roll, _ in since_rest} <= with_point

    def finish(self):
        """Have every request answered. Then there must be exactly one roll for each."""
        for script in self._scripts:
            eventually(lambda script=script: next(script))
        self.check()
        assert sorted(self.answered) == sorted(self._game.saved_rolls())
        assert self.spent
        assert self.pushed
        self._game.server.run("verify")

    def _play(self, script, stop):
        while not stop.is_set():
            if not next(script):
                stop.wait(0.05)

    def _listen(self, socket):
        with suppress(ConnectionClosed):
            for frame in socket.connection:
                self.pushed.update(cards(frame))

    def _send(self, person, path, **fields):
        """Yields False for each attempt that gets no answer, and returns the answer."""
        key = secrets.token_hex(8)
        while True:
            with suppress(httpx.TransportError):
                answer = person.post(path, key, **fields)
                if answer.status_code != 503:
                    assert answer.status_code in (200, 204, 422), answer.text
                    return answer
            yield False

    def _roll(self, person, **fields):
        answer = yield from self._send(person, "rolls/", character=person.character, **fields)
        [roll] = cards(answer.text)
        self.answered.append(roll)
        return roll

    def _formulas(self, person):
        for number in count():
            yield from self._roll(person, formula=f"2d6+{number % 100}")
            yield True

    def _spending(self):
        while True:
            yield from self._send(self._gm, "screen/rest/")
            yield True
            for _ in range(3):
                roll = yield from self._roll(self._player, skill="appraise", difficulty=99)
                yield True
                answer = yield from self._send(self._player, f"rolls/{roll}/spend/")
                assert answer.status_code == 200, answer.text
                self.spent.add(roll)
                yield True
