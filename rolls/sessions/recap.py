"""One play session, told to one reader."""

from datetime import datetime
from operator import attrgetter

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from rolls.models import PlaySession
from rolls.sessions.chart import Chart
from rolls.sessions.fights import Fights
from rolls.sessions.lines import Line, Links, Name, Part, together
from rolls.sessions.luck import Luck
from rolls.sessions.scrutiny import Scrutiny
from rolls.sessions.spoils import Spoils
from rolls.sessions.story import Story
from rolls.visibility.evenings import MOST_READ, Evening, Rolled, Told
from skills.catalogues import catalogue_of


class Attendance:
    """Whoever rolled or wrote something. A character is there if anyone rolled for them."""

    def __init__(self, evening: Evening, links: Links) -> None:
        self._evening, self._links = evening, links
        self._played: dict[int, dict[Name, None]] = {}
        self.characters: set[str | None] = set()
        self.rolls = 0
        self.began: datetime | None = None
        self.ended: datetime | None = None

    def add(self, told: Told) -> None:
        is_play = told.event in (Event.NOTED, Event.AWARDED, Event.FIGHT_STARTED)
        if is_play and not told.is_undone:
            self._played.setdefault(told.seat.pk, {})

    def add_roll(self, rolled: Rolled) -> None:
        roll = rolled.roll
        self.rolls += 1
        self.began, self.ended = self.began or roll.at, roll.at
        self.characters.add(roll.character_id)
        # An observer's roll is made for them, whether they are there or not.
        if not roll.is_observer:
            played = self._played.setdefault(roll.seat_id, {})
            if member := self._evening.party.get(roll.character_id or ""):
                played[Name(member.name, member.colour)] = None

    def lines(self) -> list[Line]:
        seats = (self._evening.seats[pk] for pk in self._played)
        lines = []
        for seat in sorted(seats, key=attrgetter("is_gm", "pk")):
            played = self._played[seat.pk]
            role = [" as GM"] if seat.is_gm else [" as ", *together(played)] if played else []
            lines.append(Line("player", [seat.name, *role], self._links.filtered(player=seat.pk)))
        return lines


class Recap:
    def __init__(self, seat: Seat, session: PlaySession) -> None:
        evening = Evening(seat, session)
        party, links, catalogue = evening.party, Links(evening), catalogue_of(seat.campaign.ruleset)
        attendance, story = Attendance(evening, links), Story(party, links)
        fights, luck = Fights(party, links), Luck(party, links, catalogue)
        spoils = Spoils(party, links, catalogue)
        scrutiny = [Scrutiny(evening, links, catalogue)] if seat.is_gm else []
        of_rolls = [attendance.add_roll, story.add_roll, luck.add_roll]
        of_entries = [attendance.add, story.add, fights.add, spoils.add]
        for each in scrutiny:
            of_rolls.append(each.add_roll)
            of_entries.append(each.add)
        for happening in evening.happenings():
            if isinstance(happening, Rolled):
                for add_roll in of_rolls:
                    add_roll(happening)
            else:
                for add in of_entries:
                    add(happening)

        self.session, self.url = session, links.filtered()
        self.most_read = MOST_READ if evening.is_cut else None
        self.players, self.rolls = attendance.lines(), attendance.rolls
        self.began, self.ended = attendance.began or session.started_at, attendance.ended
        told = sorted([*story.lines(), *fights.lines()], key=attrgetter("number"))
        self.story = Part("story", "What happened", told, room=11)
        self.spoils = Part("spoils", "XP and treasure", [*spoils.lines()], room=4)
        self.luck = Part("luck", "The dice", [*luck.lines()], room=2)
        looks = [line for each in scrutiny for line in each.lines()]
        self.looks = Part("looks", "Worth a look", looks, room=3)
        there = {
            pk: member
            for pk, member in party.items()
            if pk in attendance.characters or len(member.standings) > 1
        }
        self.chart = Chart(there, fights.fights.values(), links)
