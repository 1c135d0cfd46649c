"""An X-in-6 build: a class, and skill points spent on ranks."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from skills.rules.builds import Build, Choice, Move, counted, name_of, offered, pick
from skills.rules.catalogue import CharacterClass
from skills.rules.refusal import Refusal
from skills.rules.x_in_six import RANKS, TOP_RANK


@dataclass(frozen=True, kw_only=True)
class Ranks(Build):
    """Each choice of kind "rank" raises one skill by one."""

    named_lists = {"class": "classes", "rank": "skills"}

    @property
    def character_class(self) -> CharacterClass | None:
        return self.catalogue.classes.get(self.key_of("class"))

    @cached_property
    def _raises(self) -> Counter[str]:
        return Counter(choice.key for choice in self.chosen("rank"))

    def rank(self, skill: str) -> int:
        return RANKS[0] + self._raises[skill]

    @property
    def points_left(self) -> int:
        earned = self.granted_points
        if rules := self.character_class:
            earned += rules.first_points + rules.later_points * (self.level - 1)
        return earned - sum(not choice.granted for choice in self.chosen("rank"))

    @property
    def unspent(self) -> int:
        return self.points_left

    def remade(self, choice: Choice) -> Choice:
        if choice.kind != "rank":
            return super().remade(choice)
        # Whether the points stretch to it is judged on the whole build.
        move = Move(kind="rank", keys=(choice.key,), rank=self.rank(choice.key) + 1, by_gm=True)
        return replace(self._added_by(move), level=choice.level, granted=choice.granted)

    def _moves(self) -> Mapping[str, Callable[[Move], tuple[Choice, ...]]]:
        return {"class": self._choose_class, "rank": self._set_rank}

    def _choose_class(self, move: Move) -> tuple[Choice, ...]:
        chosen = pick(self.catalogue.classes, move.key, "class")
        return self._instead(Choice(kind="class", key=chosen.key))

    def _set_rank(self, move: Move) -> tuple[Choice, ...]:
        steps = move.by or move.rank - self.rank(move.key)
        if (rank := self.rank(move.key) + steps) not in RANKS:
            raise Refusal(f"Ranks run from {RANKS[0]} to {TOP_RANK}.")
        if steps < 0:
            return self._without_last(-steps, lambda choice: choice.key == move.key)
        skill = pick(self.catalogue.skills, move.key, "skill")
        affordable = 0 if self.npc else max(0, self.points_left)
        if steps > affordable and not move.by_gm:
            raise Refusal(
                f"Raising {skill.name} to {rank} takes {counted(steps, 'skill point')}, "
                f"and you have {affordable}. Lower another skill, or ask the GM for more."
            )
        return self.choices + tuple(
            Choice(kind="rank", key=skill.key, level=self.level, granted=step >= affordable)
            for step in range(steps)
        )

    def _without_last(self, count: int, matches: Callable[[Choice], bool]) -> tuple[Choice, ...]:
        places = [i for i, c in enumerate(self.choices) if c.kind == "rank" and matches(c)]
        dropped = places[::-1][:count]
        return tuple(choice for i, choice in enumerate(self.choices) if i not in dropped)

    def at_level(self, level: int) -> Self:
        build = replace(self, level=level)
        overspent = max(0, -build.points_left) - max(0, -self.points_left)
        kept = build._without_last(max(0, overspent), lambda choice: not choice.granted)
        return replace(build, choices=kept)

    def gains(self) -> list[str]:
        points = self.character_class.later_points if self.character_class else 0
        return [f"{counted(points, 'skill point')} to spend"] if points else []

    def missing(self) -> list[str]:
        return [] if self.npc or self.character_class else ["a class"]

    def owed(self) -> list[str]:
        if self.npc or self.points_left <= 0:
            return []
        return [f"{counted(self.points_left, 'skill point')} to spend"]

    def next_moves(self) -> list[Move]:
        if self.missing():
            return [Move(kind="class", keys=(row.key,)) for row in offered(self.catalogue.classes)]
        return [
            Move(kind="rank", keys=(skill.key,), rank=self.rank(skill.key) + 1)
            for skill in offered(self.catalogue.skills)
            if self.owed() and self.rank(skill.key) < TOP_RANK
        ]

    def problems(self) -> list[str]:
        problems = self._unlisted("class", self.catalogue.classes)
        problems += self._unlisted("rank", self.catalogue.skills)
        if self.points_left < 0:
            problems.append(
                f"Ranks cost {counted(-self.points_left, 'skill point')} more than were earned. "
                "Lower a rank, or have the GM grant the difference."
            )
        return problems

    def summary(self) -> dict[str, str]:
        granted = Counter(choice.key for choice in self.chosen("rank") if choice.granted)
        summary = {"Class": name_of(self.catalogue.classes, self.key_of("class"))}
        for key, skill in self.catalogue.skills.items():
            gift = f" ({granted[key]} granted)" if granted[key] and not self.npc else ""
            summary[f"{skill.name} rank"] = f"{self.rank(key)}{gift}"
        return summary
