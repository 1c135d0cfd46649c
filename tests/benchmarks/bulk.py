"""The bulk of a long history: rolls that the real actions made, made again with fresh dice.

Only a roll that changes no sheet is repeated. Where it ends up then depends on its faces alone.
"""

from copy import copy

from characters.campaigns.events import Event
from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from characters.ids import random_id
from characters.systems import sheet_of
from config.demo.playing import act, sessions
from config.demo.scenes import Troupe
from config.demo.stories import STORIES
from rolls import dice
from rolls.history.chain import facts_about, mentions_in, sealed
from rolls.models import Entry, Mention, Roll
from rolls.play.settling import close_dice, open_or_close

ACTED_LAST = 8  # So many real rolls end each session, to keep every part of the history varied.


def lengthen_demos(wanted):
    """Runs in the installation's own shell, after `boxcars demo`."""
    for story in STORIES:
        gm = Seat.objects.get(campaign__slug=story.slug, is_gm=True)
        troupe, repeats = Troupe(gm, story), Repeats(gm.campaign)
        scenes = troupe.scenes()
        for length in sessions(gm, wanted):
            repeats.roll(max(0, length - ACTED_LAST))
            act(gm, scenes, min(length, ACTED_LAST))
            troupe.make_camp()


def can_be_repeated(roll):
    aim = roll.aim
    touches_others = aim.effect or aim.subject or aim.opposed or roll.request_id
    return not (touches_others or roll.ruled or roll.is_void or roll.description.sets_scores)


class Repeats:
    def __init__(self, campaign):
        self.campaign = campaign
        self.patterns = [roll for roll in campaign.rolls.all() if can_be_repeated(roll)]
        self.points = {c.pk: sheet_of(c).build.max_points for c in campaign.characters.all()}

    def roll(self, count):
        with writing(self.campaign.pk):
            rolls, entries = [], [self.campaign.entries.latest("number")]
            for _ in range(count):
                rolls.append(self._again(dice.pick_one(self.patterns), entries))
            Roll.objects.bulk_create(rolls)
            Entry.objects.bulk_create(entries[1:])
            Mention.objects.bulk_create(
                each for entry in entries[1:] for each in mentions_in(entry)
            )

    def _again(self, pattern, entries):
        def record(event):
            entries.append(sealed(entries[-1], pattern.seat, event, facts_about(roll)))

        roll, check = copy(pattern), pattern.description.unspent()
        roll.id, roll.outcome = random_id(), ""
        roll.resolve(check, dice.draw(check.sides))
        open_or_close(roll, self.points.get(roll.character_id, 0))
        record(Event.ROLLED)
        roll.number, roll.rolled_at = entries[-1].number, entries[-1].at
        if roll.state == Roll.State.OPEN:
            close_dice(roll)
            record(Event.KEPT)
        return roll
