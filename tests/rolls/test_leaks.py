"""Play the same evening twice, with different secrets. Players must receive the same bytes.

That is a stronger claim than that a secret is not printed: no count, gap, odds, filter result or
extra frame may depend on it either.
"""

import json
import re
from datetime import timedelta
from itertools import chain

import pytest
from django.db import transaction
from django.utils import timezone

from characters.actions.health import damage
from characters.actions.items import add_item, add_list
from characters.actions.languages import set_language
from characters.actions.sheet import set_field
from rolls.actions import corrections, points, rulings
from rolls.actions.applying import apply_roll
from rolls.actions.rolling import roll_saved
from rolls.attempts import Attempt
from rolls.awards.actions import give_award
from rolls.awards.shares import Award
from rolls.clock.actions import start_timer
from rolls.fights import actions as fights
from rolls.fights.attacks import Attack, attack
from rolls.fights.order import order_of
from rolls.fragments.page import Page
from rolls.gm_rolls import actions as gm_rolls
from rolls.live.hub import Watcher
from rolls.live.reader import HistoryReader
from rolls.models import Entry
from rolls.notes.actions import withdraw_note, write_note
from rolls.sessions.markdown import table_markdown
from tests.api.scripts import Follower
from tests.rolls.fights.conftest import monsters
from tests.table import client_for

# Random ids, tokens and times differ between any two runs.
CHANCE = re.compile(
    r"\b[0-9a-f]{16}\b|\b\w{64}\b|\b\d{10,}(\.\d+)?|\d{4}-\d\d-\d\d[T ][\d:.+Z]+|\d\d:\d\d(:\d\d)?"
    r'|nonce="[\w-]+"'
)
FILTERS = [
    "",
    *(f"outcome={outcome}" for outcome in ("success", "failure", "void")),
    *(f"visibility={who}" for who in ("everyone", "private", "gm")),
    *(f"kind={kind}" for kind in Entry.Kind.values),
    *(f"skill={skill}" for skill in ("first-aid", "search", "stealth", "spot", "hide", "climb")),
    *(
        f"text={word}"
        for word in ("Assassin", "Butler", "poison", "Drow", "17", "28", "failure", "Venom")
    ),
    *(f"text={word}" for word in ("Goblin", "fight", "traitor", "Turn")),
]


def latest_rolls(entries):
    rolls = (entry if entry["kind"] == "roll" else entry["roll"] for entry in entries)
    return {roll["roll_id"]: roll for roll in rolls if roll}


class Observer:
    """Collects all that one seat can receive: frames as play goes on, and then every page."""

    def __init__(self, table, seat, character):
        self.table, self.seat, self.character = table, seat, character
        self.reader = HistoryReader(table.campaign)
        self.watcher = Watcher(Page(seat, character.pk), "")
        self.frames, self.polls = [], []
        self.script = Follower(seat)
        self.listen()

    def listen(self):
        frames = [*self.reader.read([self.watcher], False), *self.reader.follow_up([self.watcher])]
        self.frames += [frame for _, frame in frames]
        cursor, news = self.script.cursor, self.script.news(limit=2)
        assert (self.script.cursor != cursor) == bool(news)
        self.polls += [news] if news else []

    def through_the_api(self):
        """Every character is asked for by id, as if the hidden ones' ids had been guessed."""
        script, characters = self.script, self.table.campaign.characters.all()
        paths = ["characters", *(f"characters/{character.pk}" for character in characters)]
        queries = ({}, {"limit": 3}, {"cursor": "start", "limit": 200})
        answers = [*map(script.get, paths), *(script.get("history", **each) for each in queries)]
        unknown = script.get("characters/unknown").text
        # Whoever followed along knows each roll as well as someone who reads it all now.
        whole = script.read("history", cursor="start", limit=200)
        assert not whole["more"]
        assert latest_rolls(chain(*self.polls)) == latest_rolls(whole["entries"])
        return [
            *map(json.dumps, self.polls),
            *(answer.text for answer in answers if answer.text != unknown),
        ]

    def everything(self):
        client, url, mine = client_for(self.seat), self.table.url, self.character.pk
        skills = self.table.sheet(self.character).catalogue.skills
        urls = [
            "/",
            *(url(name) for name in ("table", "new-character", "statistics", "campaign-rules")),
            url("sessions"),
            *(url(name, mine) for name in ("edit-sheet", "list-panel")),
            *(url(name, mine) for name in ("sheet", "print-character", "export-character")),
            *(f"{url('skill-panel', mine)}?skill={skill}" for skill in skills),
            *(f"{url('history')}?{query}" for query in FILTERS),
            *(url("export-history", extension) for extension in ("csv", "json")),
        ]
        pages = [client.get(address).getvalue().decode() for address in urls]
        # Then follow each link to a roll, and open each prompt.
        linked = re.findall(r'"(/c/[\w-]+/(?:rolls/\w+|answers/\w+/details)/)"', "".join(pages))
        pages.append(table_markdown(self.table.campaign))
        pages += [client.get(address).text for address in dict.fromkeys(linked)]
        assert linked
        return [CHANCE.sub("…", text) for text in (*self.frames, *pages, *self.through_the_api())]


def x_in_six_evening(table, faces, maud, odo, first):
    """`first` picks between two sets of secrets."""

    def either(one, other):
        return one if first else other

    name = either("Assassin", "Butler")
    hidden = table.npc(name, ranks={"search": either(1, 2)}, max_flesh=either(20, 2))
    health = {"max_flesh": either(30, 1), "flesh": either(10, 1)}
    guard = table.npc("Guard", ranks={"climb": either(3, 5)}, shown=True, **health)
    yield
    set_field(table.gm, maud.pk, "gm_notes", either("She is slowly dying of poison", "Nothing"))
    set_language(table.gm, "language", either("Drow", "Aklo"), "obscure", met=False)
    yield
    if first:
        faces(1, 6, 3, 2)
        corrections.void(table.gm, table.roll(hidden, "climb").pk, "Too soon")
        table.roll(maud, "first-aid", by=table.gm, target=odo.pk, visibility="gm")
        table.roll(odo, "search", by=table.gm, subject="The poison cabinet", visibility="gm")
        table.ask([maud], "swim", roll_now=True, visibility="gm")
        yield
    # Blind: a success in one evening and a failure in the other.
    for skill, subject in (
        ("first-aid", {"target": maud.pk}),
        ("language", {"subject": "Old Elvish"}),
        ("search", {"subject": "The altar"}),
    ):
        faces(either(1, 6))
        table.roll(maud, skill, visibility="gm", **subject)
        yield
    faces(either(1, 6), either(6, 1))
    blind = table.roll(maud, "stealth", mode="sneak", visibility="gm")
    rulings.name_observer(table.gm, blind.pk, either(hidden, guard).pk)
    yield
    # In the open, with the same verdict from different numbers.
    faces(either(2, 4))
    table.roll(guard, "climb", visibility="everyone")
    counter = either("Venom", "Spite")
    add_item(table.gm, guard.pk, "counter", {"name": counter, "value": either(4, 7)})
    faces(either(9, 6), 3, either(2, 5), either(12, 18))
    table.roll(guard, formula=f"d20 + {counter} vs 10; d8[{name}]", visibility="everyone")
    table.roll(guard, formula=f"d20 <= {counter}", visibility="everyone")
    table.roll(guard, formula=f"d20 vs {counter}", visibility="everyone")
    yield
    faces(either(3, 19), 4)
    table.roll(maud, formula="d20 <= DEX", visibility="gm")
    add_item(maud.owner, maud.pk, "counter", {"name": "luck"})
    add_item(table.gm, guard.pk, "counter", {"name": either("LUCK", "Lück")})
    table.ask([maud, guard], formula="d20 + luck")
    yield
    faces(1)
    table.roll(hidden, "swim", visibility="everyone")
    faces(1, either(4, 6))
    sneak = table.roll(odo, "stealth", mode="sneak", subject="the shadow")
    rulings.name_observer(table.gm, sneak.pk, hidden.pk)
    yield
    faces(4, 1)
    table.roll(odo, "sneak-attack", subject="the shadow", formula="d4")
    table.roll(odo, "first-aid", target=guard.pk)
    yield
    corrections.void(table.gm, sneak.pk, "A slip")
    faces(1, 6)
    hiding = table.roll(odo, "stealth", target=hidden.pk, by=table.gm)
    corrections.void(table.gm, hiding.opponent_id, f"The {name} was asleep")
    yield
    # The GM ties typed names to a sheet in one evening only.
    sentry = table.npc("Sentry", max_flesh=9, flesh=5)
    faces(1)
    treated = table.roll(odo, "first-aid", subject="Sentry")
    yield
    if first:
        rulings.tie(table.gm, treated.pk, sentry.pk)
    yield
    damage(table.gm, sentry.pk, 5)
    yield
    attack = table.roll(odo, "sneak-attack", subject="Sentry", formula="2")
    rulings.declare(table.gm, attack.pk, "success", either(sentry.pk, ""))
    yield
    faces(1)
    table.roll(odo, "first-aid", subject="Sentry")
    yield
    table.ask([maud, odo], "stealth", subject=name)
    table.ask([maud, odo], "stealth", target=either(hidden, guard).pk, visibility="gm")
    request = table.ask([maud, odo], "language", subject=either("Drow", "Aklo"), visibility="gm")
    yield
    faces(3)
    table.answer(request, maud)
    yield


def trained_evening(table, faces, maud, odo, first):
    def either(one, other):
        return one if first else other

    hidden = table.npc(either("Assassin", "Butler"), level=either(2, 8))
    guard = table.npc("Guard", level=either(2, 8), shown=True)
    yield
    if first:
        faces(17, 3, 2, 12)
        table.roll(hidden, "hide", opposed=True, target=maud.pk)
        table.roll(hidden, formula="d20 # poison")
        yield
    for skill, dice in (("spot", (10, 4)), ("climb", (18,))):
        request = table.ask([maud, odo], skill, difficulty=either(17, 28), secret=True)
        yield
        faces(*dice)
        made = table.answer(request, maud)
        yield
    points.keep(table.player, made.pk)
    yield
    faces(either(2, 19), either(1, 8))
    table.roll(odo, "open", difficulty=15, visibility="gm", point=True)
    yield
    faces(either(13, 10))
    table.roll(guard, "climb", visibility="everyone")
    faces(19, either(1, 9), 1)
    hiding = table.roll(maud, "hide", opposed=True)
    rulings.name_observer(table.gm, hiding.pk, hidden.pk)
    yield
    points.keep(table.player, hiding.pk)
    yield
    # Secret verdicts, won in one evening and lost in the other.
    request = table.ask([maud], "spot", opposed=True, subject=hidden.name, secret=True)
    yield
    faces(10, 1, either(1, 20))
    table.answer(request, maud)
    yield
    table.ask([odo], "listen", roll_now=True, automatic=either("success", "failure"), secret=True)
    yield
    faces(5)
    unopposed = table.answer(table.ask([odo], "hide", opposed=True, secret=True), odo)
    rulings.declare(table.gm, unopposed.pk, either("success", "failure"))
    yield
    # Maud is left to defend against a total that is sealed.
    faces(either(2, 19), 10)
    table.roll(hidden, "climb", opposed=True, target=maud.pk, visibility="everyone")
    yield


def fighting_evening(table, faces, maud, odo, first):
    """Only the first evening has hidden monsters, private notes and secret searches."""

    def either(one, other):
        return one if first else other

    def pass_turns(many):
        for _ in range(many):
            fights.next_turn(gm, order_of(table.campaign).moment)
            yield

    gm, openly = table.gm, Attempt(visibility="everyone")
    start_timer(gm, "Torch", either(1, 6))
    lurkers = []
    if first:
        write_note(gm, "Odo is the traitor", "gm")
        faces(1, 1, 2, 3)
        table.roll(odo, "search", by=gm, subject="The stair", visibility="gm")
        gm_rolls.roll(gm, "Wandering", openly)
        lurkers = monsters(table, count=2, health="d6", attacks="Bow", shown=False)
        lurkers += monsters(table, "Assassin", attacks="Dagger", shown=False)
        lurkers += monsters(table, "Butler", attacks="Club", shown=False)
    yield
    faces(either(2, 6), either(6, 5))
    secrets = {"stats": {"ac": either(13, 15)}, "others": either("Morale 7", "Venom 2")}
    goblins = monsters(table, count=2, health="d6", attacks="Spear +1 d6", **secrets)
    write_note(gm, "The goblins came up the north stair")
    yield
    # Maud 5, Odo 2 and the goblins 4, with one hidden NPC ahead of them all and one in between.
    faces(5, 2, 4, *either((6, 3), ()))
    fights.start_fight(gm, [each.pk for each in (maud, odo, *goblins, *lurkers)], "kinds")
    yield
    yield from pass_turns(either(1, 0))
    faces(16, 6)
    sword = maud.items.get(name="Sword")
    hit = roll_saved(table.player, maud.pk, sword.pk, Attempt(target=goblins[0].pk))
    yield
    apply_roll(gm, hit.pk)
    yield from pass_turns(1)
    attackers = [goblins[1], *lurkers[:2]]
    faces(15, 3, *either((2, 1, 3, 1), ()))
    attack(gm, [Attack(each.pk, "", odo.pk) for each in attackers], openly)
    yield
    apply_roll(gm, goblins[1].rolls.latest("number").pk)
    damage(gm, goblins[1].pk, either(1, 2))
    yield
    yield from pass_turns(either(2, 1))
    if first:
        damage(gm, lurkers[2].pk, 99)
        withdraw_note(gm, write_note(gm, "The Butler did it", "private").at)
    faces(1)
    monsters(table, "Wolf")
    yield from pass_turns(2)
    fights.end_fight(gm, order_of(table.campaign).fight.pk, [e.pk for e in (*goblins, *lurkers)])
    yield
    give_award(gm, Award(amounts={"xp": 101}, who=[maud.pk, odo.pk], split=True, why="Goblins"))
    yield


class Evening:
    """Time, which passes only with what a player sees, and so alike in both evenings."""

    def __init__(self):
        self.began = self.at = timezone.now() - timedelta(minutes=50)

    def now(self):
        self.at += timedelta(microseconds=1)
        return self.at

    def step(self, number):
        self.at = self.began + timedelta(seconds=20 * number)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("system", "evening"),
    [("x_in_six", x_in_six_evening), ("trained", trained_evening), ("x_in_six", fighting_evening)],
)
def test_nothing_that_a_player_receives_depends_on_a_secret(
    request, faces, monkeypatch, system, evening
):
    clock = Evening()
    monkeypatch.setattr(timezone, "now", clock.now)
    table = request.getfixturevalue(system)
    maud, odo = table.character(table.player, "Maud"), table.character(table.teammate, "Odo")

    add_list(table.player, maud.pk, "gear", "Sword")

    def play(first):
        clock.step(1)
        table.campaign.refresh_from_db()
        with transaction.atomic():
            seats = ((table.player, maud), (table.teammate, odo), (table.gm, maud))
            observers = [Observer(table, *pair) for pair in seats]
            for _ in evening(table, faces, maud, odo, first):
                for observer in observers:
                    observer.listen()
                clock.step(1 + len(observers[0].frames))
            received = [observer.everything() for observer in observers]
            transaction.set_rollback(True)
        return received

    *players, gm = zip(play(first=True), play(first=False), strict=True)
    for one, other in players:
        for text, other_text in zip(one, other, strict=True):
            assert text == other_text
    assert gm[0] != gm[1]
