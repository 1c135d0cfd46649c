"""A build is a character's level and the choices made so far. The rest is derived from it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from skills.rules.catalogue import Catalogue, Level, Row
from skills.rules.refusal import Refusal

HIT_DIE = "hit_die"  # Kept among the choices, so that it goes when its level is taken back.


@dataclass(frozen=True, kw_only=True)
class Choice:
    kind: str
    key: str = ""  # A catalogue row.
    level: int = 1  # The level that it came with.
    granted: bool = False  # Given by the GM, so it uses up nothing.
    skill: str = ""  # The second skill of a trade, or the one that a feat recovers.
    name: str = ""  # For a feat that is not in the catalogue.
    note: str = ""
    amount: int = 0  # What a hit die came to. Its key is the class that it was rolled for.
    pool: str = ""  # The one that a hit die after level 1 went into.

    @property
    def token(self) -> str:
        """Names this choice in a move that drops it."""
        return f"{self.kind}:{self.key}:{self.level}:{self.granted:d}"


@dataclass(frozen=True, kw_only=True)
class Move:
    """What someone asks to do to a build. Each kind reads the fields that it needs."""

    kind: str
    keys: tuple[str, ...] = ()
    rank: int = 0
    by: int = 0  # In place of a rank: how far to move it from whatever it is by then.
    level: int = 0  # The level that a choice is meant for, so that it cannot fill a second.
    skill: str = ""
    name: str = ""
    note: str = ""
    by_gm: bool = False

    @property
    def key(self) -> str:
        if len(self.keys) != 1:
            raise Refusal("Choose one from the list.")
        return self.keys[0]

    def need_gm(self) -> None:
        if not self.by_gm:
            raise Refusal("Only the GM can do that. Ask them to change it for you.")


def offered[R: Row](rows: Mapping[str, R]) -> list[R]:
    return [row for row in rows.values() if not row.retired]


def pick[R: Row](rows: Mapping[str, R], key: str, what: str) -> R:
    row = rows.get(key)
    if row is None or row.retired:
        raise Refusal(f"This ruleset has no such {what}. Reload the page to see the current list.")
    return row


def name_of(rows: Mapping[str, Row], key: str) -> str:
    return rows[key].name if key in rows else key


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


@dataclass(frozen=True, kw_only=True)
class Build(ABC):
    # Each kind of choice, and the catalogue's list that it names a row of.
    # A kind rests only on those before it, since a file's choices are made again in this order.
    named_lists: ClassVar[Mapping[str, str]]

    catalogue: Catalogue
    level: int = 1
    choices: tuple[Choice, ...] = ()
    granted_points: int = 0
    finished: bool = False
    npc: bool = False

    def after(self, move: Move) -> Self:
        """The build once the move is made. An illegal move is refused."""
        make = self._moves().get(move.kind)
        if make is None:
            raise Refusal("That choice is not part of this rule system.")
        if any(c.level == move.level and not c.granted for c in self.chosen(move.kind)):
            raise Refusal(f"The {move.kind} for level {move.level} is already chosen.")
        build = replace(self, choices=make(move))
        # A draft may pass through an illegal state, since going back must lose nothing.
        if self.finished and not move.by_gm and len(build.problems()) > len(self.problems()):
            new = [problem for problem in build.problems() if problem not in self.problems()]
            raise Refusal(f"That would break the sheet. {' '.join(new)}")
        return build

    def moved_to(self, level: int) -> Self:
        """A level taken back takes its choices with it, but not from a draft, which may return."""
        taken_back = self.finished and level < self.level
        return self.at_level(level) if taken_back else replace(self, level=level)

    def remade(self, choice: Choice) -> Choice:
        """A choice read from a file, as the rules make it next. One they would not is refused."""
        then = replace(self, level=min(choice.level, self.level))
        made = then._added_by(self._move_for(choice))
        if made.level != choice.level:
            raise Refusal(f"That choice does not come with level {choice.level}.")
        return made

    def tolerates(self, choice: Choice) -> bool:
        """Whether a choice that `remade` refuses is one that `problems` would explain."""
        return False

    def rows_named(self, choice: Choice) -> dict[str, Row | None]:
        """Each key in a choice, with its row if the catalogue has one."""
        listed = getattr(self.catalogue, self.named_lists[choice.kind])
        named = ((choice.key, listed), (choice.skill, self.catalogue.skills))
        return {key: rows.get(key) for key, rows in named if key}

    def _move_for(self, choice: Choice) -> Move:
        return Move(
            kind=f"grant_{choice.kind}" if choice.granted else choice.kind,
            keys=(choice.key,) if choice.key else (),
            skill=choice.skill,
            name=choice.name,
            note=choice.note,
            by_gm=choice.granted,
        )

    def _added_by(self, move: Move) -> Choice:
        choices = self.after(move).choices
        if len(choices) != len(self.choices) + 1:
            raise Refusal("A character has only one of those.")
        return choices[-1]

    def chosen(self, kind: str) -> list[Choice]:
        return [choice for choice in self.choices if choice.kind == kind]

    def key_of(self, kind: str) -> str:
        return next((choice.key for choice in self.chosen(kind)), "")

    def _instead(self, new: Choice) -> tuple[Choice, ...]:
        return (*(choice for choice in self.choices if choice.kind != new.kind), new)

    def _unlisted(self, kind: str, rows: Mapping[str, Row]) -> list[str]:
        keys = dict.fromkeys(choice.key for choice in self.chosen(kind) if choice.key)
        return [f"“{key}” is not in this ruleset." for key in keys if key not in rows]

    def table_line_at(self, level: int) -> Level:
        """What the class table says, which is nothing without a class."""
        return Level(level=level)

    @cached_property
    def table_line(self) -> Level:
        return self.table_line_at(self.level)

    @property
    def later_health(self) -> Counter[str]:
        """What the hit dice after level 1 add up to, by pool."""
        health: Counter[str] = Counter()
        for die in self.chosen(HIT_DIE):
            health[die.pool] += die.amount if 1 < die.level <= self.level else 0
        return health

    @property
    def unrolled_levels(self) -> list[int]:
        """Those reached that have a hit die, where it was not rolled here."""
        rolled = {die.level for die in self.chosen(HIT_DIE)}
        unrolled = (level for level in range(1, self.level + 1) if level not in rolled)
        return [level for level in unrolled if self.table_line_at(level).hit_die]

    @property
    def max_points(self) -> int:
        """How many Skill Points there are to spend on rolls."""
        return 0

    @property
    def unspent(self) -> int:
        """How much of what is owed depends on the catalogue, so that another could take it away."""
        return 0

    @abstractmethod
    def _moves(self) -> Mapping[str, Callable[[Move], tuple[Choice, ...]]]: ...

    @abstractmethod
    def at_level(self, level: int) -> Self:
        """The build at another level, without the choices of any level taken back."""

    @abstractmethod
    def figures(self) -> dict[str, str]:
        """The numbers that depend on the level, by label, for two levels to be compared."""

    @abstractmethod
    def missing(self) -> list[str]:
        """What must be chosen before the character can be finished."""

    @abstractmethod
    def owed(self) -> list[str]:
        """What the character has earned and not yet chosen."""

    @abstractmethod
    def next_moves(self) -> list[Move]:
        """Legal moves towards the first thing missing or owed; none once the build is complete."""

    @abstractmethod
    def problems(self) -> list[str]:
        """What is against the rules, after a change of mind or of the catalogue, and the fix."""

    @abstractmethod
    def summary(self) -> dict[str, str]:
        """Every choice in words, by label, for the history to compare."""
