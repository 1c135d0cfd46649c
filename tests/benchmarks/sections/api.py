"""The API: a long campaign against one of 1,000 rolls, and a roll against a page's (medians)."""

import json
import secrets
from functools import partial
from statistics import median

from tests.benchmarks.installations import SYSTEMS
from tests.benchmarks.report import compared
from tests.benchmarks.sampling import interleave

NPCS = 20


class Script:
    def __init__(self, site, table, person, username):
        self._person, self._root = person, f"/api/v1/campaigns/{table.slug}/"
        token = site.server.run("token", "--username", username).stdout.strip()
        self._bearer = {"Authorization": f"Bearer {token}"}

    def call(self, path, body=None):
        headers = self._bearer | ({"Idempotency-Key": secrets.token_hex(8)} if body else {})
        sent = (
            ("POST", self._root + path, json.dumps(body).encode())
            if body
            else ("GET", self._root + path, b"")
        )
        return self._person.finish(self._person.start(*sent, headers))

    def seconds(self, path, body=None):
        return self.call(path, body).seconds


def measure(installations, rounds):
    with installations.serving_both_sizes() as sites:
        wire = sites[0].wire
        for system in SYSTEMS:
            small, large = (_works(site, site.demo(system)) for site in sites)
            for name in small:
                taken = interleave(wire, {"small": small[name], "large": large[name]}, rounds(20))
                yield compared(
                    f"{system}: {name}", median(taken["large"]), median(taken["small"]), 1.3
                )
            table = sites[0].demo(system)
            page = partial(table.players[0].post, "rolls/", **_climb(table))
            taken = interleave(
                wire, {"api": small["roll"], "page": lambda p=page: p().seconds}, rounds(40)
            )
            yield compared(
                f"{system}: roll, against a page's", median(taken["api"]), median(taken["page"])
            )
        yield _crowded(sites[0], rounds(10))


def _climb(table):
    return {"character": table.players[0].character, "skill": "climb"}


def _works(site, table):
    script = Script(site, table, table.players[0], "demo-1")
    latest = json.loads(script.call("history").text)["cursor"]
    paths = {
        "characters": "characters",
        "one character": f"characters/{table.players[0].character}",
        "history, newest 50": "history",
        "history, first 200": "history?cursor=start&limit=200",
        "history, nothing new": f"history?cursor={latest}",
    }
    reads = {name: partial(script.seconds, path) for name, path in paths.items()}
    return reads | {"roll": partial(script.seconds, "rolls", _climb(table))}


def _crowded(site, rounds):
    table = site.demo("x-in-6")
    listing = partial(Script(site, table, table.gm, "demo-gm").seconds, "characters")

    def with_more(npcs):
        for _ in range(npcs):
            table.gm.post("new-npc/", name=f"Bandit {secrets.token_hex(3)}")
        return median(interleave(site.wire, {"list": listing}, rounds)["list"])

    usual, crowded = with_more(NPCS), with_more(9 * NPCS)
    return compared(f"GM's characters, {10 * NPCS} NPCs against {NPCS}", crowded, usual, 10)
