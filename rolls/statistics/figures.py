from dataclasses import dataclass

from characters.campaigns.models import Seat
from characters.visibility import known_characters
from rolls.models import PlaySession
from rolls.statistics.fairness import Fairness
from rolls.statistics.luck import Fortune, Luck
from rolls.statistics.points import Points
from rolls.statistics.reading import sightings
from rolls.statistics.usage import Usage


@dataclass(frozen=True)
class Figures:
    fairness: Fairness
    fortunes: list[Fortune]
    usage: Usage
    points: Points


def figures(seat: Seat, session: PlaySession | None = None) -> Figures:
    """Everything on the statistics page, from one pass over what the seat can see."""
    tallies = fairness, luck, usage, points = Fairness(), Luck(), Usage(), Points()
    for sighting in sightings(seat, session):
        for tally in tallies:
            tally.add(sighting)
    rows = known_characters(seat).values_list("pk", "name", "colour")
    known = {pk: (name, colour) for pk, name, colour in rows}
    return Figures(fairness, luck.fortunes(known), usage, points)
