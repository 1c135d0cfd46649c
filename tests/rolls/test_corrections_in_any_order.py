"""Random play and corrections, compared after every move with a plain replay of what stands.

The replay is written here from the rules, and shares no code with the product.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from random import Random

import pytest

from characters.actions import health, items, sheet
from rolls.actions import corrections, points, rulings, table
from rolls.history.verify import verify
from skills.rules.refusal import Refusal

MOVES = 70


@dataclass
class Paper:
    """A sheet as a player would keep it with a pencil. `pools` are in the order of damage."""

    pools: list
    maximums: list
    strength: int = 10
    torches: int | None = 3
    spent: int = 0
    marks: set = field(default_factory=set)

    def set_pool(self, place, value, *, is_injury=True):
        before, self.pools[place] = self.pools[place], max(0, min(value, self.maximums[place]))
        if is_injury and place == len(self.pools) - 1 and self.pools[place] < before:
            self.marks.discard("treated")

    def set_maximum(self, place, most):
        is_unhurt = self.pools[place] == self.maximums[place]
        self.maximums[place] = most
        self.set_pool(place, most if is_unhurt else self.pools[place], is_injury=False)

    def damage(self, amount):
        for place, left in enumerate([*self.pools]):
            self.set_pool(place, left - amount)
            amount = max(0, amount - left)

    def heal(self, amount):
        for place in reversed(range(len(self.pools))):
            room = self.maximums[place] - self.pools[place]
            self.set_pool(place, self.pools[place] + amount)
            amount = max(0, amount - room)

    def treat(self, face):
        """At rank 3, a success heals its face and a failure costs what it missed by."""
        self.set_pool(1, self.pools[1] + (face if face <= 3 else 3 - face), is_injury=False)
        self.marks.add("treated")

    def count_torches(self, by):
        if self.torches is not None:
            self.torches = max(0, self.torches + by)

    def rest(self):
        self.spent = 0
        self.pools[:-1] = self.maximums[:-1]


class Evening:
    def __init__(self, cast, seed, faces):
        self.table, self.chance, self.faces, self.gm = cast, Random(seed), faces, cast.gm
        self.is_trained = cast.campaign.ruleset.system == "trained"
        ranks = {} if self.is_trained else {"first-aid": 3}
        self.cast = [
            cast.character(cast.player, "Mira", ranks=ranks),
            cast.character(cast.teammate, "Osric", ranks=ranks),
        ]
        for character in self.cast:
            items.add_item(self.gm, character.pk, "gear", {"name": "Torch", "value": 3})
        self.torches = [character.items.get().pk for character in self.cast]
        self.standing = []  # How to strike each event out, and what it does to the two papers.

    def play(self, move):
        """A move acts, and returns what it did on paper, with its roll if it has one."""
        before = self.table.last_entry().number
        with suppress(Refusal):
            *rolls, on_paper = move(self.chance.randrange(2))
            if (number := self.table.last_entry().number) > before:
                strike = partial(corrections.undo, self.gm, number)
                strike = partial(corrections.void, self.gm, rolls[0].pk) if rolls else strike
                self.standing.append((strike, on_paper))

    def correct(self):
        strike, _ = self.standing.pop(self.chance.randrange(len(self.standing)))
        strike("A slip")

    def on_paper(self):
        start = [10] if self.is_trained else [4, 4]
        papers = [Paper([*start], [*start]) for _ in self.cast]
        for _, event in self.standing:
            event(papers)
        return papers

    def on_screen(self):
        return [
            Paper(
                [pool.value for pool in now.pools],
                [pool.maximum for pool in now.pools],
                now.character.strength,
                next((item.value for item in now.items["gear"]), None),
                now.character.points_spent,
                {mark.kind for mark in now.marks},
            )
            for now in map(self.table.sheet, self.cast)
        ]

    def damage(self, who):
        health.damage(self.gm, self.cast[who].pk, amount := self.chance.randint(1, 7))
        return [lambda papers: papers[who].damage(amount)]

    def heal(self, who):
        health.heal(self.gm, self.cast[who].pk, amount := self.chance.randint(1, 7))
        return [lambda papers: papers[who].heal(amount)]

    def type_health(self, who):
        pools = self.table.sheet(self.cast[who]).pools
        place, number = self.chance.randrange(len(pools)), self.chance.randint(1, 8)
        field, change = self.chance.choice([("pool", Paper.set_pool), ("max", Paper.set_maximum)])
        sheet.set_field(self.gm, self.cast[who].pk, f"{field}-{pools[place].key}", str(number))
        return [lambda papers: change(papers[who], place, number)]

    def type_strength(self, who):
        typed = self.chance.choice(["+1", "-1", "8", "13"])
        sheet.set_field(self.gm, self.cast[who].pk, "strength", typed)

        def on_paper(papers):
            papers[who].strength = int(typed) + (papers[who].strength if typed[0] in "+-" else 0)

        return [on_paper]

    def use_torches(self, who):
        if (by := self.chance.randint(-2, 2)) == 0:
            items.remove_item(self.gm, self.cast[who].pk, self.torches[who])
            return [lambda papers: setattr(papers[who], "torches", None)]
        items.count_item(self.gm, self.cast[who].pk, self.torches[who], by)
        return [lambda papers: papers[who].count_torches(by)]

    def rest(self, _):
        table.rest(self.gm)
        return [lambda papers: [paper.rest() for paper in papers]]

    def new_encounter(self, _):
        table.new_encounter(self.gm)
        return [lambda papers: [paper.marks.clear() for paper in papers]]

    def first_aid(self, who):
        if "treated" in self.on_screen()[who].marks:
            raise Refusal("Already treated.")
        self.faces(face := self.chance.randint(1, 6))
        visibility = self.chance.choice(["everyone", "gm"])
        details = {"target": self.cast[who].pk, "visibility": visibility}
        roll = self.table.roll(self.cast[1 - who], "first-aid", **details)
        if visibility == "gm":
            rulings.reveal(self.gm, roll.pk)
        return roll, lambda papers: papers[who].treat(face)

    def sneak_up(self, who):
        self.faces(1, 6)
        roll = self.table.roll(
            self.cast[who], "stealth", mode="sneak", target=self.cast[1 - who].pk
        )
        return roll, lambda papers: papers[who].marks.add("surprised")

    def sneak_attack(self, who):
        amount, victim = self.chance.randint(1, 6), 1 - who
        details = {"target": self.cast[victim].pk, "formula": str(amount)}
        roll = self.table.roll(self.cast[who], "sneak-attack", **details)
        if roll.awaits:
            rulings.declare(self.gm, roll.pk, "success")

        def on_paper(papers):
            papers[who].marks.discard("surprised")
            papers[victim].set_pool(1, papers[victim].pools[1] - amount)

        return roll, on_paper

    def spend_a_point(self, who):
        if not self.table.points(self.cast[who]):
            raise Refusal("No points left.")
        self.faces(1, 1)
        roll = points.spend_point(self.gm, self.table.roll(self.cast[who], "track").pk)
        return roll, lambda papers: setattr(papers[who], "spent", min(3, papers[who].spent + 1))


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", ["x_in_six", "trained"])
def test_sheets_are_always_as_if_the_struck_events_had_never_happened(request, faces, system, seed):
    evening = Evening(request.getfixturevalue(system), seed, faces)
    moves = [evening.damage, evening.damage, evening.heal, evening.type_health, evening.rest]
    moves += [evening.type_strength, evening.use_torches]
    if evening.is_trained:
        moves += [evening.spend_a_point] * 3
    else:
        moves += [evening.first_aid, evening.sneak_up, evening.sneak_attack, evening.new_encounter]
    for _ in range(MOVES):
        if len(evening.standing) > 3 and evening.chance.random() < 0.35:
            evening.correct()
        else:
            evening.play(evening.chance.choice(moves))
        assert evening.on_screen() == evening.on_paper()
    while evening.standing:
        evening.correct()
        assert evening.on_screen() == evening.on_paper()
    assert verify(evening.table.campaign).faults == []
