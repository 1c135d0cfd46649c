"""Moments of play, each through the real actions and each leaving nothing to wait on anyone."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, cycle, repeat

from characters.actions.health import damage, heal
from characters.campaigns.models import Seat
from characters.models import Character, Item
from characters.systems import sheet_of
from characters.usables import usables
from config.demo.stories import FORMULAS, VOID_REASONS, Story
from rolls.actions.corrections import void
from rolls.actions.points import keep, spend_point
from rolls.actions.requests import answer_request, ask
from rolls.actions.rolling import roll, roll_saved
from rolls.actions.rulings import declare, reveal
from rolls.actions.table import new_encounter, rest
from rolls.attempts import Attempt, GmTerms
from rolls.dice import pick_one
from rolls.effects.stealth import Mode
from rolls.models import Outcome, Roll, Visibility
from skills.rules.catalogue import Skill
from skills.rules.refusal import Refusal

Scene = Callable[[], object]

_SITUATIONS = (0, 0, 0, 0, 0, 1, 1, -1, -1, 2)


class Troupe:
    """The story's characters who are still in play, and what they get up to."""

    def __init__(self, gm: Seat, story: Story) -> None:
        self.gm, self.story = gm, story
        names = [part.name for part in story.parts]
        cast = gm.campaign.characters.in_play().filter(name__in=names).select_related("owner")
        self.party = [character for character in cast if not character.is_npc]
        self.npcs = [character for character in cast if character.is_npc]
        if not (self.party and self.npcs):
            raise Refusal(f"Too few of the demo's characters are left in {story.slug} to play on.")
        self.sheets = {character: sheet_of(character) for character in cast}
        self.foil = next((npc for npc in self.npcs if npc.shown), self.npcs[0])
        self.catalogue = self.sheets[self.foil].catalogue

    def scenes(self) -> Iterator[Scene]:
        """Without end. Every skill and every kind of roll comes up before any is repeated."""
        rows = [(row, c) for c in self.party for row in self.sheets[c].rows if row.rollable]
        best = {row.skill: c for row, c in sorted(rows, key=lambda pair: pair[0].number)}
        tour = (partial(self.check, character, skill) for skill, character in best.items())
        others: tuple[Scene, ...] = (
            *(self.formula, self.opposed, self.requested, self.private, self.blind, self.spent),
            *(self.saved_formula, self.voided, self.automatic, self.behind_the_screen),
            *(self.initiative, self.revealed),
        )
        checks: Iterator[Scene] = chain(tour, repeat(self.any_check))
        for other in cycle(others):
            yield from (next(checks), next(checks), next(checks), other)

    def seat(self, character: Character) -> Seat:
        seat = character.owner or self.gm
        seat.campaign = self.gm.campaign
        return seat

    def _roll(self, character: Character, attempt: Attempt) -> Roll:
        return self.see_through(roll(self.seat(character), character.pk, attempt))

    def see_through(self, made: Roll) -> Roll:
        """Returns the roll as it then stands."""
        for roll_id in filter(None, (made.pk, made.opponent_id)):
            side = self.gm.campaign.rolls.get(pk=roll_id)
            if side.state == Roll.State.OPEN and side.character:
                decide = spend_point if self._is_worth_a_point(side) else keep
                decide(self.seat(side.character), side.pk)
            elif side.awaits:
                declare(self.gm, side.pk, Outcome.SUCCESS)
        return self.gm.campaign.rolls.get(pk=made.pk)

    @staticmethod
    def _is_worth_a_point(made: Roll) -> bool:
        result, sides = made.result, made.description.point_die
        if result is None or sides is None:
            return False
        if result.target is None or made.secret_difficulty:
            return pick_one((True, False, False, False))
        return result.target - result.total < sides

    def _attempt(self, skill: Skill) -> Attempt:
        # The hardest difficulties are for rare occasions.
        difficulty = pick_one(self.catalogue.difficulties[:3] or (None,))
        return Attempt(skill=skill.key, situational=pick_one(_SITUATIONS), difficulty=difficulty)

    def _plain(self, character: Character) -> Attempt:
        rows = self.sheets[character].rows
        skills = [row.skill for row in rows if row.rollable and not row.skill.effect]
        return self._attempt(pick_one(skills))

    def check(self, character: Character, skill: Skill) -> None:
        attempt = self._attempt(skill)
        if skill.heals:
            patient = pick_one(self.party)
            new_encounter(self.gm)
            *outer, last = sheet_of(patient).pools
            guard = sum(pool.maximum for pool in outer)
            heal(self.gm, patient.pk, guard + last.maximum)
            damage(self.gm, patient.pk, guard + 2)
            attempt = replace(attempt, target=patient.pk)
        elif skill.learns:
            tried = set(character.marks.values_list("name", flat=True))
            untried = [name for name in self.story.languages if name not in tried]
            attempt = replace(attempt, subject=pick_one(untried or [self.story.native_tongue]))
        elif skill.is_always_opposed:
            attempt = Attempt.of(skill=skill.key, target=self.foil.pk, mode=pick_one(list(Mode)))
        elif skill.multiplies_damage:
            attempt = Attempt(skill=skill.key, subject="A sentry", formula="1d6 + 1")
        elif skill.subject and self.story.areas:
            attempt = replace(
                attempt, subject=pick_one(self.story.areas), details={"elsewhere": True}
            )
        elif skill.quick_modifiers:
            attempt = replace(attempt, quick=(pick_one(skill.quick_modifiers)[0],), situational=0)
        self._roll(character, attempt)

    def any_check(self) -> None:
        """People mostly try what they are good at."""
        character = pick_one(self.party)
        rows = [row for row in self.sheets[character].rows if row.rollable]
        self.check(character, max(pick_one(rows), pick_one(rows), key=lambda r: r.number).skill)

    def formula(self) -> None:
        self._roll(pick_one(self.party), Attempt(formula=pick_one(FORMULAS)))

    def saved_formula(self) -> None:
        character = pick_one(self.party)
        sheet = self.sheets[character]
        # What is used up would run out in a long demo.
        weapons = [each.item for each in usables(sheet) if each.item.hit and not each.supply]
        if saved := [*sheet.items[Item.Kind.FORMULA], *weapons]:
            roll_saved(self.seat(character), character.pk, pick_one(saved).pk, Attempt())

    def opposed(self) -> None:
        character = pick_one(self.party)
        rival = pick_one([c for c in (*self.party, self.foil) if c != character])
        rows = [row for row in self.sheets[character].rows if row.rollable]
        contests = [r for r in rows if r.skill.opposed_by or r.skill.is_always_opposed]
        skill = pick_one(contests or rows).skill
        self._roll(character, Attempt(skill=skill.key, opposed=True, target=rival.pk))

    def _ask_everyone(self, attempt: Attempt) -> None:
        request = ask(self.gm, [character.pk for character in self.party], attempt)
        for answer in request.answers.filter(excuse=""):
            self.see_through(answer_request(self.seat(answer.character), answer.pk, Attempt()))

    def requested(self) -> None:
        free = [skill for skill in self.catalogue.skills.values() if skill.free_when_asked]
        attempt = self._attempt(pick_one(free)) if free else self._plain(self.foil)
        self._ask_everyone(replace(attempt, gm=GmTerms(secret=attempt.difficulty is not None)))

    def initiative(self) -> None:
        self._ask_everyone(Attempt(formula=self.sheets[self.foil].initiative))

    def _seen_by(self, visibility: str) -> Roll:
        character = pick_one(self.party)
        return self._roll(character, replace(self._plain(character), visibility=visibility))

    def private(self) -> None:
        self._seen_by(Visibility.PRIVATE)

    def blind(self) -> None:
        self._seen_by(Visibility.GM)

    def revealed(self) -> None:
        reveal(self.gm, self._seen_by(Visibility.GM).pk)

    def voided(self) -> None:
        void(self.gm, self._seen_by(Visibility.EVERYONE).pk, pick_one(VOID_REASONS))

    def spent(self) -> None:
        """With no difficulty named, the roll is sure to stay open for a point."""
        character = pick_one(self.party)
        if self.sheets[character].build.max_points:
            rest(self.gm)
            seat, attempt = self.seat(character), replace(self._plain(character), difficulty=None)
            spend_point(seat, roll(seat, character.pk, attempt).pk)

    def automatic(self) -> None:
        character = pick_one(self.party)
        attempt = Attempt.of(skill=self._plain(character).skill, automatic=Outcome.SUCCESS)
        roll(self.gm, character.pk, attempt)

    def behind_the_screen(self) -> None:
        for npc in self.npcs:
            self._roll(npc, self._plain(npc))

    def make_camp(self) -> None:
        """Leave the party fit to play."""
        new_encounter(self.gm)
        for character in self.party:
            heal(self.gm, character.pk, sheet_of(character).pools[-1].maximum)
        rest(self.gm)
