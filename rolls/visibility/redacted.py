"""Rolls as one audience knows them. Only rolls.visibility makes these."""

from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from rolls.attempts import Aim
from rolls.effects import effect_of
from rolls.models import Outcome, Roll, Visibility
from skills.rules.catalogue import Effect
from skills.rules.checks import Check, Result

VOID = "void"


class Audience(Enum):
    """Everyone in one audience sees a roll alike, so its card is drawn once for them all."""

    GM = auto()
    PLAYER = auto()  # Plays the character.
    TARGET = auto()  # Plays the character that its damage or healing is waiting for.
    TABLE = auto()
    BLIND = auto()  # Rolled it, and sees only that they did.


@dataclass(frozen=True, kw_only=True)
class SeenRoll:
    """A roll with everything removed that one audience may not know."""

    id: str
    audience: Audience
    rolled_at: datetime
    player: str
    seat_id: int
    character_id: str | None
    character: str
    colour: str
    skill: str
    title: str
    aim: Aim
    visibility: str
    asked: bool
    by_gm: bool
    entered: bool
    void_reason: str
    is_observer: bool = False
    is_mine: bool = False  # What comes next for this character is the viewer's to decide.
    level: int | None = None
    # `check` and `result` come together or not at all. Of an NPC's roll there may be just a total.
    check: Check | None = None
    result: Result | None = None
    total: int | None = None
    totals: tuple[int, ...] = ()  # That total, or each of a formula's several.
    sealed: bool = False  # One side of an opposed check, hidden until both have settled.
    secret_difficulty: bool = False
    state: str = ""
    awaits: str = ""
    outcome: str = ""
    ruled: bool = False
    effects: tuple[str, ...] = ()
    to_apply: int | None = None  # Given only to someone who may apply it.
    points_left: int | None = None  # Given only to someone who is to decide on spending one.

    @property
    def for_gm(self) -> bool:
        return self.audience == Audience.GM

    @property
    def is_own(self) -> bool:
        """The viewer is the player of whoever rolled it."""
        return self.audience in (Audience.PLAYER, Audience.BLIND)

    @property
    def name(self) -> str:
        return self.character or self.player

    @property
    def what(self) -> str:
        """Its title, or else its formula, for a viewer who may read that."""
        return self.title or getattr(self.check, "formula", "")

    @property
    def at(self) -> datetime:
        return self.rolled_at

    @property
    def standing(self) -> str:
        """The outcome, unless the roll is void."""
        return VOID if self.void_reason else self.outcome

    @property
    def arithmetic(self) -> str:
        """The template that shows the sum the way its system does it."""
        return f"rolls/arithmetic/_{self.check.kind}.html" if self.check else ""

    @property
    def does(self) -> str:
        """What its last total is an amount of, if anything."""
        return "damage" if self.aim.effect == Effect.SNEAK_ATTACK else self.aim.does

    @property
    def figure(self) -> int | None:
        """The total that stands in the place of a verdict, where one total says it all."""
        is_one = len(self.totals) == 1 or bool(self.does)
        if self.standing or not is_one or (self.check and self.check.total_is_telling):
            return None
        return self.total

    @property
    def amount(self) -> int | None:
        """The damage or healing, unless it missed or is the figure."""
        is_figure = self.figure is not None and len(self.totals) == 1
        if not (self.does and self.totals) or is_figure or self.standing in (VOID, Outcome.FAILURE):
            return None
        return self.totals[-1]

    @property
    def offers_attack(self) -> bool:
        succeeded = self.outcome == Outcome.SUCCESS and bool(self.effects)
        return succeeded and self.is_mine and bool(self.aim.follow_up)

    @property
    def offers_targets(self) -> bool:
        aim = self.aim
        return (self.is_mine or self.for_gm) and bool(aim.does or aim.is_attack) and not aim.name

    @property
    def verdict(self) -> str:
        is_contest = self.is_observer or (self.aim.opposed and not self.ruled)
        words = ("Won", "Lost") if is_contest else ("Success", "Failure")
        good, bad = ("Hit", "Miss") if self.aim.is_attack else words
        return self.outcome and (good if self.outcome == Outcome.SUCCESS else bad)

    @property
    def use(self) -> str:
        return effect_of(self.aim).use(self.aim)

    @property
    def holds_up_contest(self) -> bool:
        """Until someone else decides on a Skill Point, the totals cannot be compared."""
        return self.aim.opposed and self.state == Roll.State.OPEN and not self.is_mine

    @property
    def is_beaten(self) -> bool:
        """It made its own check, and lost the contest all the same."""
        made = self.result and self.result.success
        return bool(
            made and self.aim.opposed and self.outcome == Outcome.FAILURE and not self.ruled
        )

    @property
    def wins_by_default(self) -> bool:
        """An observer who missed, and won all the same."""
        missed = self.result and self.result.success is False
        return bool(
            missed and self.is_observer and self.outcome == Outcome.SUCCESS and not self.ruled
        )

    @property
    def has_verdict_to_share(self) -> bool:
        return bool(self.outcome) and self.state == Roll.State.SETTLED

    @property
    def may_be_tied(self) -> bool:
        """The GM has yet to say whose sheet a typed patient or victim has."""
        reaches = effect_of(self.aim).reaches_target(self.outcome)
        return self.for_gm and reaches and not self.aim.target

    @property
    def waits_on_viewer(self) -> bool:
        """A player's hit waits on the GM, who plays whatever it is likely to have struck."""
        is_struck = self.for_gm and not self.is_mine and self.does == "damage"
        is_hit = (self.audience == Audience.TARGET or is_struck) and self.to_apply is not None
        return is_hit or self.points_left is not None

    @property
    def has_controls(self) -> bool:
        decides = self.for_gm or self.points_left is not None or self.offers_attack
        decides |= self.offers_targets or self.to_apply is not None
        return decides and not self.void_reason

    @property
    def notes(self) -> list[str]:
        """The small print that matters in play: a limited audience, and anything unusual."""
        blind = self.visibility == Visibility.GM
        held = (
            blind and self.for_gm and (self.aim.effect or (self.aim.retry_limit and self.aim.name))
        )
        notes = [
            ("the roller and the GM", self.visibility == Visibility.PRIVATE),
            ("GM only", blind),
            ("effects wait until it is revealed", held and not self.void_reason),
            ("beaten by the other side", self.is_beaten),
            (f"took {self.aim.minutes} minutes", self.aim.minutes),
            ("said to be a different place", self.aim.elsewhere),
            ("entered from real dice", self.entered),
            ("the GM's ruling", self.ruled),
            ("verdict not shared", self.has_verdict_to_share),
        ]
        return [note for note, applies in notes if applies]

    @property
    def details(self) -> list[str]:
        """The small print that only the history shows."""
        details = [
            (self.player, self.character and not self.is_observer),
            ("asked by the GM", self.asked and not self.by_gm),
            ("observing", self.is_observer),
        ]
        return [detail for detail, applies in details if applies]
