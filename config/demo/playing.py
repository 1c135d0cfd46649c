"""Play a campaign on, a session at a time, until it has as many rolls as are wanted."""

from collections.abc import Iterator
from contextlib import suppress

from django.db import transaction

from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from config.demo.repeats import Repeats
from config.demo.scenes import Scene, Troupe
from config.demo.stories import Story
from rolls.actions.table import start_play_session
from rolls.models import Roll
from skills.rules.refusal import Refusal

ACTED = 300  # So many rolls go through the actions before any is repeated.
ACTED_LAST = 8  # And so many end each later session, to keep every part of the history varied.
SHORTEST_SESSION, LONGEST_SESSION = 40, 5000
MOST_FRUITLESS_SCENES = 200


def play(gm: Seat, story: Story, wanted: int) -> None:
    campaign = gm.campaign
    if campaign.rolls.count() >= wanted:
        return
    troupe, repeats = Troupe(gm, story), Repeats(campaign.pk)
    scenes, to_act = troupe.scenes(), ACTED
    length = min(LONGEST_SESSION, max(SHORTEST_SESSION, -(-wanted // len(story.sessions))))
    while (left := min(length, wanted - campaign.rolls.count())) > 0:
        number = campaign.play_sessions.count()
        start_play_session(gm, story.sessions[number] if number < len(story.sessions) else "")
        first = min(left, to_act)
        last = min(left - first, ACTED_LAST)
        to_act -= first
        repeats.learn(_act(gm, scenes, first))
        repeats.roll(left - first - last)
        _act(gm, scenes, last)
        troupe.make_camp()


def _act(gm: Seat, scenes: Iterator[Scene], count: int) -> list[Roll]:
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
        began = gm.campaign.entries.latest("number").at
        scene()
        made = list(gm.campaign.rolls.filter(rolled_at__gt=began))
        if len(made) <= room:
            return made
        transaction.set_rollback(True)
    return []
