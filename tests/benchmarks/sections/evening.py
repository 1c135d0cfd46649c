"""The GM's evening: ten times the usual size (the figure) against the usual size (medians)."""

import html
import re
from functools import partial
from statistics import median

from tests.benchmarks.installations import run_command
from tests.benchmarks.people import PUSH_PATIENCE, arrival
from tests.benchmarks.report import compared
from tests.benchmarks.sampling import PAUSE, interleave

MONSTERS, ROLLS = 5, 150
SCALES = (10, 1)
# It survives its wounds, and misses only on a natural 1.
GOBLIN = {"name": "Goblin", "health": "2d8 + 20", "attacks": "Spear +20 d4", "shown": 1}


def measure(installations, rounds):
    with installations.serving() as large, installations.serving(wire=large.wire) as usual:
        evenings = list(map(Evening, (large, usual), SCALES, strict=False))
        for evening in evenings:
            evening.play_a_session()
        for work, count in ((Evening.read, 10), (Evening.recap, 3), (Evening.fight, 10)):
            works = {evening: partial(work, evening) for evening in evenings}
            samples = interleave(large.wire, works, rounds(count))
            for name in samples[evenings[0]][0]:
                figures = (median(each[name] for each in samples[e]) for e in evenings)
                yield compared(name, *figures)


class Evening:
    """Six people are watching. Each piece of work returns its seconds, by name."""

    def __init__(self, site, scale):
        self._site, self._scale = site, scale
        self._table = site.demo("x-in-6").watch()
        self._gm = self._table.gm
        self._party = [player.character for player in self._table.players]

    def play_a_session(self):
        current = self._column("SELECT id FROM rolls_playsession WHERE {here} ORDER BY number")[-1]
        self._gm.post("screen/session/", name="A long night", after=current)
        wanted = self._rolls() + ROLLS * self._scale
        self.fight()
        for _ in range(wanted - self._rolls()):
            self._table.roll()

    def read(self):
        rolls = f"{ROLLS * SCALES[0]:,} rolls against {ROLLS}"
        readers = {"GM": self._gm, "player": self._table.players[0]}
        return {
            f"{role}'s Sessions page, {rolls}": person.get("sessions/").seconds
            for role, person in readers.items()
        }

    def recap(self):
        seconds, _ = run_command(self._site.server, "recap", self._table.slug)
        return {"boxcars recap, with Python's start": seconds}

    def fight(self):
        times, victim = {}, self._party[0]

        def tap(work, path, **fields):
            self._catch_up()
            times[work] = self._gm.post(path, **fields).seconds

        def attack(work, attackers):
            aims = {"weapon": ["Spear"] * len(attackers), "victim": [victim] * len(attackers)}
            tap(work, "fight/rolls/", attacker=attackers, visibility="everyone", **aims)

        adding = f"add monsters, {MONSTERS * SCALES[0]} against {MONSTERS}"
        tap(adding, "monsters/", count=MONSTERS * self._scale, **GOBLIN)
        active = "SELECT id FROM characters_character WHERE {here} AND NOT retired"
        goblins = self._column(f"{active} AND name LIKE 'Goblin%'")
        tap("start a fight", "fight/", who=[*self._party, *goblins], sharing="kinds")
        self._catch_up()
        screen = self._gm.get("screen/")
        times["GM screen, in the fight"] = screen.seconds
        times["Next, until a player has it"] = self._next(screen.text)
        attack("one attack", goblins[:1])
        attack("all attack", goblins)
        hits = "SELECT id FROM rolls_roll WHERE {here} AND npc AND outcome = 'success'"
        [hit] = self._column(f"{hits} ORDER BY number DESC LIMIT 1")
        tap("apply a hit", f"rolls/{hit}/apply/")
        tap("wound a monster", f"characters/{goblins[0]}/health/", amount=3)
        tap("award", "screen/award/", who=self._party, split=1, **{"amount-xp": 101})
        tap("note", "notes/", text="They came down the north stair.", visibility="everyone")
        tap("+ Turn", "screen/clock/pass/", by=1)

        [fight] = self._column("SELECT id FROM rolls_fight WHERE {here}")
        self._gm.post("fight/end/", fight=fight)
        self._gm.post(f"characters/{goblins[0]}/stage/", also=goblins, retired=1)
        self._gm.post(f"characters/{victim}/health/", amount=4, heal=1)
        self._catch_up()
        return times

    def _next(self, screen):
        moment = html.unescape(re.search(r'name="moment" value="([^"]+)"', screen)[1])
        player = self._table.watchers[1]
        player.forget()
        answer = self._gm.post("fight/turn/", moment=moment)
        heard = partial(arrival, player, 'id="order"')
        self._table.wire.until(heard, PUSH_PATIENCE)
        return heard() - answer.sent_at

    def _catch_up(self):
        """Once everyone has a new roll, no push of earlier work is left to slow the next."""
        self._table.roll()
        self._table.wire.pause(PAUSE)

    def _rolls(self):
        return self._column("SELECT count(*) FROM rolls_roll WHERE {here}")[0]

    def _column(self, query):
        here = "campaign_id = (SELECT id FROM campaigns_campaign WHERE slug = ?)"
        return [value for (value,) in self._site.sql(query.format(here=here), self._table.slug)]
