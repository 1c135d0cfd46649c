"""Play a story's evenings a week apart, so that the last is still going on."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from characters.campaigns.models import Seat
from characters.campaigns.writes import writing
from config.accounts.models import User
from config.demo.backdating import backdated
from config.demo.founding import found
from config.demo.scripts import lantern_road, salt_barrows
from config.demo.stories import STORIES, Story
from config.demo.table import Table
from rolls.clock.actions import set_clock
from rolls.sessions.actions import start_play_session

SCRIPTS = dict(zip((story.slug for story in STORIES), (salt_barrows, lantern_road), strict=True))


def _beginnings(story: Story) -> list[datetime]:
    """Each but the last is at seven in the evening, by this machine's time zone."""
    *earlier, last = SCRIPTS[story.slug].EVENINGS
    now = datetime.now().astimezone()
    seven = now.replace(hour=19, minute=0)
    past = [seven - timedelta(weeks=ago) for ago in range(len(earlier), 0, -1)]
    return [*past, now - timedelta(minutes=sum(beat.minutes for beat in last.beats))]


def found_weeks_ago(story: Story, people: Mapping[str, User]) -> Seat:
    with backdated(_beginnings(story)[0] - timedelta(days=1)):
        return found(story, people)


def play_evenings(gm: Seat, story: Story) -> None:
    """A campaign in which anything has happened since its founding is left as it is."""
    script, beginnings = SCRIPTS[story.slug], _beginnings(story)
    if gm.campaign.rolls.exists() or gm.campaign.entries.latest("number").at > beginnings[0]:
        return
    with backdated(beginnings[0] - timedelta(hours=3)) as watch, writing(gm.campaign_id):
        for beat in script.PREPARATIONS:
            beat.play(Table(gm, story, watch))
    for evening, begins in zip(script.EVENINGS, beginnings, strict=True):
        with backdated(begins) as watch, writing(gm.campaign_id):
            table = Table(gm, story, watch)
            start_play_session(gm, evening.name)
            set_clock(gm, 0)
            for beat in evening.beats:
                ends = watch.at + timedelta(minutes=beat.minutes)
                watch.pause()
                beat.play(table)
                watch.at = max(watch.at, ends)
