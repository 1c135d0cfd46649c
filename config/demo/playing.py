"""Rolls with no story, a session at a time, until a campaign has as many as are wanted."""

from collections.abc import Iterator
from contextlib import suppress

from django.db import transaction

from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from config.demo.scenes import Scene, Troupe
from config.demo.stories import Story
from rolls.fights.actions import end_fight
from rolls.fights.order import order_of
from rolls.models import Roll
from rolls.sessions.actions import start_play_session
from skills.rules.refusal import Refusal

SHORTEST_SESSION, LONGEST_SESSION = 40, 5000
USUAL_SESSIONS = 4
MOST_FRUITLESS_SCENES = 200


def play(gm: Seat, story: Story, wanted: int) -> None:
    if gm.campaign.rolls.count() >= wanted:
        return
    troupe = Troupe(gm, story)
    scenes = troupe.scenes()
    if order := order_of(gm.campaign):
        end_fight(gm, order.fight.pk)
    for length in sessions(gm, wanted):
        act(gm, scenes, length)
        troupe.make_camp()


def sessions(gm: Seat, wanted: int) -> Iterator[int]:
    """Start each play session in turn, and say how many rolls it should have."""
    length = min(LONGEST_SESSION, max(SHORTEST_SESSION, -(-wanted // USUAL_SESSIONS)))
    while (left := min(length, wanted - gm.campaign.rolls.count())) > 0:
        start_play_session(gm)
        yield left


def act(gm: Seat, scenes: Iterator[Scene], count: int) -> list[Roll]:
    rolls: list[Roll] = []
    fruitless = 0
    while len(rolls) < count:
        made = _try(gm, next(scenes), count - len(rolls))
        rolls += made
        fruitless = 0 if made else fruitless + 1
        if fruitless > MOST_FRUITLESS_SCENES:
            raise Refusal(f"The characters of {gm.campaign.slug} can no longer make any roll.")
    return rolls


def _try(gm: Seat, scene: Scene, room: int) -> list[Roll]:
    """A scene leaves no trace if the rules refuse it, or if it makes too many rolls."""
    with suppress(Refusal), writing(gm.campaign_id):
        began = gm.campaign.entries.latest("number").number
        scene()
        made = list(gm.campaign.rolls.filter(number__gt=began))
        if len(made) <= room:
            return made
        transaction.set_rollback(True)
    return []
