"""What an evening's script is made of, and the table that it is played at."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from characters.campaigns.models import Seat
from characters.models import Character
from characters.usables import Usable
from config.demo.backdating import Watch
from config.demo.scenes import Troupe
from config.demo.stories import Story
from rolls.actions.rolling import roll_saved
from rolls.attempts import Attempt
from rolls.models import Roll


class Table(Troupe):
    def __init__(self, gm: Seat, story: Story, watch: Watch) -> None:
        super().__init__(gm, story)
        self.watch = watch

    def named(self, word: str) -> list[Character]:
        """A script calls a character, or all the monsters of a kind, by a part of the name."""
        return list(self.gm.campaign.characters.in_play().filter(name__contains=word))

    def player(self, word: str) -> tuple[Seat, Character]:
        character = self.named(word)[0]
        return self.seat(character), character

    def use(self, usable: Usable, target: Character) -> Roll:
        user = usable.sheet.character
        return roll_saved(self.seat(user), user.pk, usable.item.pk, Attempt(target=target.pk))


class Beat(ABC):
    """One thing that happens, through the same actions as the people at a table would use."""

    minutes: ClassVar[int] = 7  # With the talk that follows it.

    @abstractmethod
    def play(self, table: Table) -> None: ...


class Evening(NamedTuple):
    name: str
    beats: tuple[Beat, ...]
