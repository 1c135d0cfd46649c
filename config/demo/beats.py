"""What can happen in an evening, apart from a fight."""

from collections.abc import Mapping
from dataclasses import dataclass

from characters.actions.health import heal
from characters.actions.sheet import choose
from characters.actions.staging import stage
from characters.systems import sheet_of
from characters.usables import usables
from config.demo.table import Beat, Table
from config.names import listed
from rolls.actions.applying import apply_roll
from rolls.actions.corrections import void
from rolls.actions.levels import change_level
from rolls.actions.requests import answer_request, ask
from rolls.actions.rolling import roll
from rolls.actions.table import rest
from rolls.attempts import Attempt
from rolls.awards.actions import give_award
from rolls.awards.shares import Award
from rolls.clock.actions import pass_turns, remove_timer, start_timer
from rolls.gm_rolls import actions as gm_rolls
from rolls.models import Outcome, Visibility
from rolls.notes.actions import write_note
from skills.rules.builds import Move


@dataclass
class Note(Beat):
    text: str
    by: str = ""  # The character whose player writes it, or else the GM does.
    seen_by: str = Visibility.EVERYONE
    minutes = 4

    def play(self, table: Table) -> None:
        write_note(table.player(self.by)[0] if self.by else table.gm, self.text, self.seen_by)


@dataclass
class Try(Beat):
    """A check, and the note that each outcome leads to. Whoever saw the roll reads the note."""

    who: str
    skill: str
    won: str = ""
    lost: str = ""
    at: str = ""  # The area or the language.
    difficulty: int | None = None
    seen_by: str = Visibility.EVERYONE
    mistake: str = ""  # Why the GM voids it.

    def play(self, table: Table) -> None:
        seat, character = table.player(self.who)
        attempt = Attempt(
            skill=self.skill,
            subject=self.at,
            difficulty=self.difficulty,
            visibility=self.seen_by,
        )
        made = table.see_through(roll(seat, character.pk, attempt))
        table.watch.pause()
        if self.mistake:
            void(table.gm, made.pk, self.mistake)
        elif text := self.won if made.outcome == Outcome.SUCCESS else self.lost:
            write_note(table.gm if made.is_blind else seat, text, self.seen_by)


@dataclass
class Ask(Beat):
    """Everyone rolls. The GM's note has {} for those who succeeded, if any did."""

    skill: str
    reason: str
    won: str = ""
    lost: str = ""
    harm: str = ""  # A formula, applied to each who failed.
    difficulty: int | None = None
    minutes = 10

    def play(self, table: Table) -> None:
        gm, attempt = table.gm, Attempt(skill=self.skill, difficulty=self.difficulty)
        request = ask(gm, [each.pk for each in table.party], attempt, reason=self.reason)
        passed, failed = [], []
        for answer in request.answers.filter(excuse=""):
            table.watch.pause()
            made = answer_request(table.seat(answer.character), answer.pk, Attempt())
            if table.see_through(made).outcome == Outcome.SUCCESS:
                passed.append(answer.character.name)
            else:
                failed.append(answer.character_id)
        table.watch.pause()
        if failed and self.harm:
            harm = roll(gm, None, Attempt(formula=self.harm))
            for victim in failed:
                apply_roll(gm, harm.pk, victim, "damage")
        if text := self.won if passed else self.lost:
            write_note(gm, text.format(listed(passed) if passed else ""))


@dataclass
class Consult(Beat):
    """One of the GM's saved rolls, and the GM's own note of what it meant."""

    name: str
    at_least: int
    high: str
    low: str
    minutes = 3

    def play(self, table: Table) -> None:
        result = gm_rolls.roll(table.gm, self.name, Attempt()).result
        table.watch.pause()
        if text := self.high if result and result.total >= self.at_least else self.low:
            write_note(table.gm, text, Visibility.GM)


@dataclass
class Dose(Beat):
    who: str
    patient: str
    minutes = 3

    def play(self, table: Table) -> None:
        sheet = sheet_of(table.named(self.who)[0])
        remedy = next(each for each in usables(sheet) if each.does == "healing")
        seat, patient = table.player(self.patient)
        apply_roll(seat, table.use(remedy, patient).pk)


@dataclass
class Stage(Beat):
    who: str
    cell: str
    to: bool = True
    minutes = 1

    def play(self, table: Table) -> None:
        stage(table.gm, [npc.pk for npc in table.named(self.who)], self.cell, to=self.to)


@dataclass
class Turns(Beat):
    count: int
    minutes = 4

    def play(self, table: Table) -> None:
        pass_turns(table.gm, self.count)


@dataclass
class Light(Beat):
    name: str = "Torch"
    turns: int = 6
    minutes = 1

    def play(self, table: Table) -> None:
        start_timer(table.gm, self.name, self.turns)


@dataclass
class Reward(Beat):
    """Split among the party."""

    why: str
    amounts: Mapping[str, int]

    def play(self, table: Table) -> None:
        party = [each.pk for each in table.party]
        give_award(table.gm, Award(amounts=self.amounts, who=party, split=True, why=self.why))


@dataclass
class Level(Beat):
    who: str
    moves: tuple[Move, ...]

    def play(self, table: Table) -> None:
        seat, character = table.player(self.who)
        change_level(seat, character.pk, character.level + 1, character.level)
        for move in self.moves:
            table.watch.pause()
            choose(seat, character.pk, move)


@dataclass
class Camp(Beat):
    """The days that have passed since the last evening."""

    healing: int
    minutes = 2

    def play(self, table: Table) -> None:
        for timer in table.gm.campaign.timers.all():
            remove_timer(table.gm, timer.pk)
        rest(table.gm)
        for character in table.gm.campaign.characters.party():
            if any(pool.value < pool.maximum for pool in sheet_of(character).pools):
                heal(table.gm, character.pk, self.healing)
