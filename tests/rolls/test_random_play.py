"""Random legal and illegal moves, with the rules checked after every one."""

from collections import Counter
from random import Random
from unittest.mock import patch

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from characters.actions import creation, health
from rolls.actions import corrections, levels, points, rulings, table
from skills.rules.refusal import Refusal
from tests.table import fresh

WHO = st.integers(0, 1)
RECENT = st.integers(0, 2)
VISIBILITY = st.sampled_from(["everyone", "everyone", "private", "gm"])


class Play(RuleBasedStateMachine):
    def __init__(self, table, cast):
        super().__init__()
        self.table, self.cast, self.rolls = table, cast, []
        self.start = transaction.savepoint_create()
        self.chance = Random(0)
        self.dice = patch("rolls.dice.draw", lambda sides: [*map(self.face, sides)])
        self.dice.start()

    def teardown(self):
        self.dice.stop()
        transaction.savepoint_rollback(self.start)

    def face(self, sides):
        return self.chance.randint(1, sides)

    @initialize(seed=st.integers(0, 999))
    def seed_the_dice(self, seed):
        self.chance.seed(seed)

    def state(self):
        campaign = self.table.campaign
        return [
            campaign.entries.count(),
            list(campaign.characters.order_by("pk").values_list()),
            list(campaign.rolls.order_by("pk").values_list("state", "faces", "void_reason")),
            [list(character.marks.values_list()) for character in self.cast],
        ]

    def attempt(self, action, *args, **details):
        before = self.state()
        try:
            return action(*args, **details)
        except Refusal, PermissionDenied, Http404:
            assert self.state() == before
            return None

    def roll(self, who, skill, **details):
        if made := self.attempt(self.table.roll, self.cast[who], skill, **details):
            self.rolls.insert(0, made)
        return made

    def recent(self, place):
        return self.rolls[place % len(self.rolls)].pk

    @rule(who=WHO, level=st.sampled_from([0, 1, 2, 5, 10, 20, 21]), by_gm=st.booleans())
    def set_level(self, who, level, by_gm):
        character = self.cast[who]
        seat = self.table.gm if by_gm else character.owner
        self.attempt(levels.change_level, seat, character.pk, level, fresh(character).level)

    @rule(event=st.sampled_from([table.rest, table.new_encounter]))
    def move_on(self, event):
        event(self.table.gm)

    @precondition(lambda self: self.rolls)
    @rule(
        place=RECENT,
        ruling=st.sampled_from(
            [(rulings.reveal,), (corrections.void, "A slip"), (rulings.declare, "success")]
        ),
    )
    def rule_on_a_roll(self, place, ruling):
        action, *details = ruling
        self.attempt(action, self.table.gm, self.recent(place), *details)

    @invariant()
    def sheets_are_within_the_rules(self):
        for character in self.cast:
            now = self.table.sheet(character)
            assert 1 <= now.character.level <= 20
            assert not now.build.finished or now.build.problems() == []
            for mark in now.marks:
                assert not self.table.campaign.rolls.get(pk=mark.roll_id).is_void
            self.check_sheet(now)


class XInSixPlay(Play):
    @rule(who=WHO, skill=st.sampled_from(["first-aid", "stealth"]), rank=st.integers(0, 7))
    def set_rank(self, who, skill, rank):
        self.attempt(self.table.choose, self.cast[who], "rank", skill, rank=rank)

    @rule(who=WHO, amount=st.integers(1, 9), change=st.sampled_from([health.damage, health.heal]))
    def change_health(self, who, amount, change):
        change(self.table.gm, self.cast[who].pk, amount)

    @rule(who=WHO, skill=st.sampled_from(["language", "search"]), visibility=VISIBILITY)
    def try_a_name(self, who, skill, visibility):
        level = fresh(self.cast[who]).level
        tries = self.cast[who].rolls.filter(skill=skill, void_reason="", is_observer=False)
        barred = any(
            (roll.level >= level and (roll.is_blind or roll.outcome == "failure"))
            or (skill == "language" and roll.outcome == "success" and not roll.is_blind)
            for roll in tries
        )
        made = self.roll(who, skill, subject="North", visibility=visibility)
        assert (made is None) == barred

    @rule(who=WHO, whom=WHO, visibility=VISIBILITY)
    def treat(self, who, whom, visibility):
        patient = self.cast[whom]
        before = self.table.flesh(patient)
        made = self.roll(who, "first-aid", target=patient.pk, visibility=visibility)
        change = made.result.health if made and visibility != "gm" else 0
        assert self.table.flesh(patient) == max(0, min(4, before + change))
        assert self.roll(1 - who, "first-aid", target=patient.pk) is None

    @rule(who=WHO, whom=WHO, visibility=VISIBILITY)
    def sneak_up(self, who, whom, visibility):
        target = self.cast[whom].pk
        self.roll(who, "stealth", mode="sneak", target=target, visibility=visibility)

    @rule(who=WHO)
    def attack(self, who):
        self.roll(who, "sneak-attack", target=self.cast[1 - who].pk, formula="d4")
        assert not self.cast[who].marks.filter(kind="surprised").exists()

    def check_sheet(self, now):
        ranks = [now.build.rank(key) for key in now.catalogue.skills]
        assert all(1 <= rank <= 6 for rank in ranks)
        assert sum(ranks) - 12 <= 4 + 2 * (now.character.level - 1)
        assert 0 <= now.pools[1].value <= 4
        dice = [die.amount for die in now.build.chosen("hit_die")]
        assert len(dice) < now.character.level
        assert 0 <= now.pools[0].value <= now.pools[0].maximum == 4 + sum(dice)


class TrainedPlay(Play):
    @rule(
        keys=st.lists(st.sampled_from(["spot", "open", "awake", "track"]), min_size=1, max_size=4)
    )
    def trade(self, keys):
        self.attempt(self.table.choose, self.cast[1], "trade", *keys)

    @rule()
    def finish(self):
        self.attempt(creation.finish, self.table.teammate, self.cast[1].pk)

    @rule(
        who=WHO,
        move=st.sampled_from(
            [
                ("category", "shadows"),
                ("category", "burglary"),
                ("category", "might"),
                ("social_class", "outcast"),
                ("feat", "increased-skill-points"),
                ("feat", "recover-lost"),
            ]
        ),
    )
    def choose(self, who, move):
        self.attempt(self.table.choose, self.cast[who], *move, skill="spot")

    @rule(
        who=WHO,
        skill=st.sampled_from(["spot", "climb", "open", "awake"]),
        details=st.sampled_from(
            [{}, {"difficulty": 20}, {"opposed": True}, {"visibility": "gm", "point": True}]
        ),
    )
    def make_a_check(self, who, skill, details):
        self.roll(who, skill, target=self.cast[1 - who].pk, **details)

    @precondition(lambda self: self.rolls)
    @rule(place=RECENT)
    def spend(self, place):
        roll = self.table.campaign.rolls.get(pk=self.recent(place))
        before = self.table.points(roll.character)
        made = self.attempt(points.spend_point, roll.character.owner, roll.pk)
        assert (made is not None) == (roll.state == "open" and before > 0)
        assert self.table.points(roll.character) == before - (made is not None)
        assert len(fresh(roll).faces) == len(roll.faces) + (made is not None) <= 2

    def check_sheet(self, now):
        level, choices = now.character.level, now.build.choices
        kinds, keys = Counter(c.kind for c in choices), Counter(c.key for c in choices)
        milestones = min(level // 5, 3)
        most = 3 + milestones + kinds["trade"] + 2 * keys["increased-skill-points"]
        assert now.build.max_points == most
        assert 0 <= now.character.points_spent <= most
        assert kinds["trade"] <= 2
        # A draft keeps what it chose for a later level.
        if now.build.finished:
            assert kinds["category"] <= milestones
            assert kinds["feat"] <= level
        assert len(set(now.build.traded)) == 2 * kinds["trade"]


@pytest.mark.parametrize(
    ("system", "play", "draft"), [("x_in_six", XInSixPlay, False), ("trained", TrainedPlay, True)]
)
def test_random_play_stays_within_the_rules(request, db, system, play, draft):
    table = request.getfixturevalue(system)
    cast = [
        table.character(table.player, "Mira"),
        table.character(table.teammate, "Osric", draft=draft),
    ]
    budget = settings(max_examples=5, stateful_step_count=40, suppress_health_check=[*HealthCheck])
    run_state_machine_as_test(lambda: play(table, cast), settings=budget)
