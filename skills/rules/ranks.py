"""An X-in-6 build: a class, and skill points spent on ranks."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from skills.rules.builds import HIT_DIE, Build, Choice, Move, counted, name_of, offered, pick
from skills.rules.catalogue import CharacterClass, Level
from skills.rules.refusal import Refusal
from skills.rules.x_in_six import RANKS, TOP_RANK


@dataclass(frozen=True, kw_only=True)
class Ranks(Build):
    """Each choice of kind "rank" raises one skill by one, on top of what the class table gives."""

    named_lists = {"class": "classes", "rank": "skills", HIT_DIE: "classes"}

    @property
    def character_class(self) -> CharacterClass | None:
        return self.catalogue.classes.get(self.key_of("class"))

    @cached_property
    def _raises(self) -> Counter[str]:
        return Counter(choice.key for choice in self.chosen("rank"))

    def table_line_at(self, level: int) -> Level:
        rules = self.character_class
        return rules.at(level) if rules else super().table_line_at(level)

    @property
    def has_stale_hit_dice(self) -> bool:
        """Whether a draft has changed its class or raised its level since it rolled them."""
        classes = {die.key for die in self.chosen(HIT_DIE)}
        return bool(classes and (classes != {self.key_of("class")} or self.unrolled_levels))

    def free_rank(self, skill: str) -> int:
        return max(RANKS[0], min(TOP_RANK, dict(self.table_line.ranks).get(skill, RANKS[0])))

    def rank(self, skill: str) -> int:
        return min(TOP_RANK, self.free_rank(skill) + self._raises[skill])

    def _surplus(self, skill: str) -> int:
        """Raises that a free rank has since pushed past the top. They cost nothing while it has."""
        return self.free_rank(skill) + self._raises[skill] - self.rank(skill)

    @property
    def points_left(self) -> int:
        earned = self.granted_points
        if rules := self.character_class:
            earned += rules.first_points + rules.later_points * (self.level - 1)
        paid = Counter(choice.key for choice in self.chosen("rank") if not choice.granted)
        return earned - sum(max(0, count - self._surplus(key)) for key, count in paid.items())

    @property
    def unspent(self) -> int:
        return self.points_left

    def remade(self, choice: Choice) -> Choice:
        if choice.kind == HIT_DIE:
            if any(die.level == choice.level for die in self.chosen(HIT_DIE)):
                raise Refusal(f"Level {choice.level} has only one hit die.")
            return replace(choice, granted=False, skill="", name="", note="")
        if choice.kind != "rank":
            return super().remade(choice)
        # Whether the points stretch to it is judged on the whole build, and so is any surplus.
        classless = replace(self, choices=tuple(self.chosen("rank")))
        move = Move(kind="rank", keys=(choice.key,), by=1, by_gm=True)
        return replace(classless._added_by(move), level=choice.level, granted=choice.granted)

    def _moves(self) -> Mapping[str, Callable[[Move], tuple[Choice, ...]]]:
        return {"class": self._choose_class, "rank": self._set_rank}

    def _choose_class(self, move: Move) -> tuple[Choice, ...]:
        chosen = pick(self.catalogue.classes, move.key, "class")
        return self._instead(Choice(kind="class", key=chosen.key))

    def _set_rank(self, move: Move) -> tuple[Choice, ...]:
        steps = move.by or move.rank - self.rank(move.key)
        if (rank := self.rank(move.key) + steps) not in RANKS:
            raise Refusal(f"Ranks run from {RANKS[0]} to {TOP_RANK}.")
        if rank < (free := self.free_rank(move.key)):
            name = name_of(self.catalogue.skills, move.key)
            raise Refusal(f"The class gives {name} {free} free, so it holds no point to take back.")
        if steps < 0:
            dropped = self._surplus(move.key) - steps
            return self._without_last(dropped, lambda choice: choice.key == move.key)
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
        kept = tuple(c for c in self.choices if c.kind != HIT_DIE or c.level <= level)
        build = replace(self, level=level, choices=kept)
        while build.points_left < min(0, self.points_left):
            build = replace(build, choices=build._without_last(1, lambda each: not each.granted))
        return build

    def figures(self) -> dict[str, str]:
        skills, free = self.catalogue.skills, dict(self.table_line.ranks)
        points = {} if self.npc else {"Skill points to spend": str(self.points_left)}
        return points | {
            f"Free {skill.name} rank": str(self.free_rank(skill.key))
            for skill in offered(skills)
            if skill.key in free
        }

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
        lines = self.character_class.levels if self.character_class else ()
        # The history compares choices without their level, on which a free rank depends.
        free = {key for line in lines for key, _ in line.ranks}
        for key, skill in self.catalogue.skills.items():
            rank = f"the class's + {self._raises[key]}" if key in free else self.rank(key)
            gift = f" ({granted[key]} granted)" if granted[key] and not self.npc else ""
            summary[f"{skill.name} rank"] = f"{rank}{gift}"
        dice = self.chosen(HIT_DIE)
        return summary | {f"Level {die.level} hit die": str(die.amount) for die in dice}
