"""The lines of a play session's story that come of notes, awards, levels and marks."""

from collections.abc import Iterator

from django.utils.text import capfirst, get_text_list

from characters.campaigns.events import Event
from rolls.said import Said
from rolls.sessions.lines import Line, Links, Name, Words, name_of, together
from rolls.visibility.evenings import Rolled, Told
from rolls.visibility.party import Member, Standing


class Story:
    def __init__(self, party: dict[str, Member], links: Links) -> None:
        self._party, self._links = party, links
        self._lines: list[Line] = []
        self._marks: dict[tuple[Said, str, str, bool], list[Rolled]] = {}

    def add(self, told: Told) -> None:
        if told.is_undone or told.event not in (Event.NOTED, Event.AWARDED):
            return
        is_note, url = told.event == Event.NOTED, self._links.up_to(told.at)
        kind, words = ("note", [told.facts["text"]]) if is_note else ("award", self._award(told))
        aside = told.seat.name if is_note else ""
        self._lines.append(Line(kind, words, url, told.number, told.at, aside, told.is_secret))

    def _award(self, told: Told) -> Words:
        facts = told.facts
        amounts = get_text_list([f"{by:,} {name}" for _, name, by in facts["amounts"]], "and")
        who = dict(facts["who"])
        names = (name_of(self._party[pk]) if pk in self._party else Name(who[pk]) for pk in who)
        is_party = len(who) > 2 and who.keys() >= self._party.keys()
        got = f" shared {amounts}" if facts["split"] else f" got {amounts} each"
        why = f": {facts['why']}" if facts.get("why") else "."
        subject = ["The party"] if is_party else together(names)
        return [*subject, (got if len(who) > 1 else f" got {amounts}") + why]

    def add_roll(self, rolled: Rolled) -> None:
        """Rolls from 0.1.0 have only the words of their effects, so it is those that are read."""
        roll, subject = rolled.roll, rolled.roll.aim.name
        for said in (Said.KNOWS, Said.LOCKED) if roll.character_id in self._party else ():
            if said.label.format(name=subject) in roll.effects:
                is_secret = roll.visibility != "everyone"
                key = (said, roll.title, subject.casefold(), is_secret)
                self._marks.setdefault(key, []).append(rolled)

    def lines(self) -> list[Line]:
        return [*self._lines, *self._mark_lines(), *self._level_lines()]

    def _mark_lines(self) -> Iterator[Line]:
        for (said, skill, _, is_secret), rolls in self._marks.items():
            last, subject = rolls[-1], rolls[0].roll.aim.name
            who = together(dict.fromkeys(Name(r.roll.character, r.roll.colour) for r in rolls))
            if said == Said.KNOWS:
                kind, words = "language", [*who, f" turned out to know {subject}."]
            else:
                until = f" until the next level, after a failed {skill} roll."
                kind, words = "lock", [f"{capfirst(subject)} is locked to ", *who, until]
            url = self._links.up_to(last.roll.at) if rolls[1:] else self._links.roll(last.roll)
            yield Line(kind, words, url, last.number, last.roll.at, is_secret=is_secret)

    def _level_lines(self) -> Iterator[Line]:
        reached: dict[int, list[tuple[Standing, Name]]] = {}
        for member in self._party.values():
            if (level := member.standings[-1].level) > member.standings[0].level:
                standing = next(each for each in member.standings if each.level == level)
                reached.setdefault(level, []).append((standing, name_of(member)))
        for level, risen in reached.items():
            words = [*together(name for _, name in risen), f" reached level {level}."]
            last, _ = max(risen)
            yield Line("level", words, self._links.up_to(last.at), last.number, last.at)
