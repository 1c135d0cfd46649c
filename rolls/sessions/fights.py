"""A play session's fights, and who fell in or out of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from django.utils.text import capfirst

from characters.campaigns.events import Event
from config.names import listed, unnumbered
from rolls.sessions.lines import Line, Links, Words, name_of
from rolls.visibility.evenings import Told
from rolls.visibility.party import Member
from skills.rules.builds import counted


@dataclass
class FightTold:
    """It may have begun in an earlier session, and may go on into a later one."""

    first: Told
    ended: Told | None = None
    rounds: dict[int, int] = field(default_factory=dict)  # By the number of the entry.
    foes: dict[str, str] = field(default_factory=dict)
    unseen: dict[str, str] = field(default_factory=dict)
    fallen: set[str] = field(default_factory=set)

    def round_at(self, number: int) -> int | None:
        if number < self.first.number or (self.ended and self.ended.number < number):
            return None
        return [1, *(each for begun, each in self.rounds.items() if begun <= number)][-1]

    def toll(self, foes: dict[str, str]) -> str:
        """As in "5 × Goblin, of whom 4 fell"."""
        names, fallen = [*foes.values()], [name for pk, name in foes.items() if pk in self.fallen]
        if not fallen:
            return listed(names)
        if len(fallen) == len(names):
            return f"{listed(names)}, who {({1: '', 2: 'both '}).get(len(names), 'all ')}fell"
        are_alike = len(set(map(unnumbered, names))) == 1
        return f"{listed(names)}, of whom {len(fallen) if are_alike else listed(fallen)} fell"


class Fights:
    def __init__(self, party: dict[str, Member], links: Links) -> None:
        self._party, self._links = party, links
        self.fights: dict[str, FightTold] = {}

    def add(self, told: Told) -> None:
        facts = told.facts
        if "fight" not in facts or told.event in (Event.FIGHT_LEFT, Event.INITIATIVE_SET):
            return
        fight = self.fights.setdefault(facts["fight"], FightTold(told))
        foes = {pk: name for pk, name in facts.get("who", ()) if pk not in self._party}
        (fight.unseen if told.is_secret else fight.foes).update(foes)
        fight.fallen.update(pk for pk, _ in facts.get("fallen", ()))
        if "round" in facts:
            fight.rounds[told.number] = facts["round"]
        if told.event == Event.FIGHT_ENDED:
            fight.ended = told

    def lines(self) -> Iterator[Line]:
        for place, fight in enumerate(self.fights.values(), start=1):
            first, rounds = fight.first, [1, *fight.rounds.values()][-1]
            url = self._links.on_from(first.at)
            name = f"fight {place}" if len(self.fights) > 1 else "the fight"
            title = capfirst(name) if fight.ended else f"{capfirst(name)}, unfinished"
            foes = f" against {fight.toll(fight.foes)}" if fight.foes else ""
            text = f"{title}: {counted(rounds, 'round')}{foes}."
            yield Line("fight", [text], url, first.number, first.at)
            if unseen := {pk: foe for pk, foe in fight.unseen.items() if pk not in fight.foes}:
                text = f"Hidden in {name}: {fight.toll(unseen)}."
                yield Line("unseen-foes", [text], url, first.number, first.at, is_secret=True)
        for member in self._party.values():
            yield from self._falls(member)

    def _when(self, number: int) -> str:
        """Among several fights it names its own, whose line may be folded away."""
        for place, fight in enumerate(self.fights.values(), start=1):
            if round_ := fight.round_at(number):
                return f" in round {round_}" + (
                    f" of fight {place}" if len(self.fights) > 1 else ""
                )
        return ""

    def _falls(self, member: Member) -> Iterator[Line]:
        last_up = max((each.number for each in member.standings if not each.is_down), default=0)
        for before, after in pairwise(member.standings):
            if after.is_down and not before.is_down:
                when = self._when(after.number)
                fate = ", and was later healed" if last_up > after.number else ""
                words: Words = [name_of(member), f" went down{when}{fate}."]
                yield Line("fall", words, self._links.up_to(after.at), after.number, after.at)
